// Package syntax recognises the few pieces of Markdown, JSON and HTML that are needed to find
// one's way in a text without parsing it: headings, fences, links, members and tags.
package syntax

import "strings"

// unindent drops the three spaces that may precede a heading or a fence.
func unindent(line string) string {
	for range 3 {
		line = strings.TrimPrefix(line, " ")
	}
	return line
}

// HeadingLevel returns the level of a line such as "## Text", or 0.
func HeadingLevel(line string) int {
	line = unindent(line)
	rest := strings.TrimLeft(line, "#")
	if level := len(line) - len(rest); level <= 6 && (rest == "" || strings.IndexByte(" \t\r\n", rest[0]) >= 0) {
		return level
	}
	return 0
}

// UnderlineLevel returns 1 for a line of "=", 2 for a line of "-", and else 0.
func UnderlineLevel(line string) int {
	line = strings.TrimRight(unindent(line), " \t\r\n")
	if line == "" || strings.Trim(line, line[:1]) != "" {
		return 0
	}
	return strings.IndexByte("=-", line[0]) + 1
}

// HeadingText returns where the text of a heading's line starts and ends, without its # marks.
func HeadingText(line string) (start, end int) {
	if end := strings.IndexAny(line, "\r\n"); end >= 0 {
		line = line[:end]
	}
	text := strings.TrimSpace(line)
	start = strings.Index(line, text)
	if level := HeadingLevel(text); level > 0 {
		text, start = text[level:], start+level
		if open := strings.TrimRight(text, "#"); strings.HasSuffix(open, " ") {
			text = open
		}
	}
	return start, start + len(text)
}

// Fence returns the run of backticks or tildes with which line opens a code block, or "".
func Fence(line string) string {
	line = unindent(line)
	if !strings.HasPrefix(line, "```") && !strings.HasPrefix(line, "~~~") {
		return ""
	}
	info := strings.TrimLeft(line, line[:1])
	if line[0] == '`' && strings.Contains(info, "`") {
		return ""
	}
	return line[:len(line)-len(info)]
}

// Closes reports whether line ends the code block that fence opened.
func Closes(line, fence string) bool {
	line = unindent(line)
	return strings.HasPrefix(line, fence) && strings.TrimSpace(strings.TrimLeft(line, fence[:1])) == ""
}
