// Package syntax recognises the few pieces of Markdown that are needed to find
// one's way in a document without parsing it: headings, fences and link targets.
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

// HeadingText returns the first line of a heading, without its # marks and link targets.
func HeadingText(block string) string {
	if end := strings.IndexAny(block, "\r\n"); end >= 0 {
		block = block[:end]
	}
	text := strings.TrimSpace(block)
	if level := HeadingLevel(text); level > 0 {
		text = text[level:]
		if open := strings.TrimRight(text, "#"); strings.HasSuffix(open, " ") {
			text = open
		}
	}
	return strings.TrimSpace(withoutTargets(text))
}

func withoutTargets(text string) string {
	if !strings.Contains(text, "](") {
		return text
	}
	var opens []int
	dropped := make([]bool, len(text))
	for i := 0; i < len(text); i++ {
		switch {
		case text[i] == '\\':
			i++
		case text[i] == '[':
			opens = append(opens, i)
		case text[i] == ']' && len(opens) > 0:
			open := opens[len(opens)-1]
			opens = opens[:len(opens)-1]
			if size := TargetLen(text[i:]); size > 0 {
				dropped[open] = true
				if open > 0 && text[open-1] == '!' {
					dropped[open-1] = true
				}
				for j := range size {
					dropped[i+j] = true
				}
				i += size - 1
			}
		}
	}
	kept := make([]byte, 0, len(text))
	for i := range len(text) {
		if !dropped[i] {
			kept = append(kept, text[i])
		}
	}
	return string(kept)
}

// TargetLen returns the length of the "](target)" that s starts with, or 0.
func TargetLen(s string) int {
	if !strings.HasPrefix(s, "](") {
		return 0
	}
	for i, depth := 2, 1; i < len(s); i++ {
		switch s[i] {
		case '\\':
			i++
		case '\n':
			return 0
		case '(':
			if s[i-1] == ']' { // another target begins, so no text is scanned twice
				return 0
			}
			depth++
		case ')':
			if depth--; depth == 0 {
				return i + 1
			}
		}
	}
	return 0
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
