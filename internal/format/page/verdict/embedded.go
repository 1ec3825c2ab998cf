package verdict

import (
	"encoding/json"
	"iter"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/safefetch/safefetch/internal/format/page/tree"
)

const (
	// maxEmbeddedBytes is how much of a page's scripts is read, and maxFields how many of their fields are looked for in the page.
	maxEmbeddedBytes, maxFields = 4 << 20, 200
	// maxShownBytes is how much of the page's text they are looked for in.
	maxShownBytes = 128 << 10
	// minParagraph is the length from which a field is a paragraph, and not a label or a message of the app's.
	minParagraph = 200
	// sampleBytes is how much of a field is looked for.
	sampleBytes = 40
	// maxEscapeRatio is how much longer JSON can make a text: \u0026 for "&".
	maxEscapeRatio = 6
	// recordBytes is how far from an article's body its title is looked for.
	recordBytes   = 3000
	maxTitleBytes = 500
)

// field is a string of prose in a script's data.
type field struct {
	// code is the script, in which the string runs from start to end.
	code       string
	start, end int
	text       string
	// chars counts its prose, and isShown says that the page shows it.
	chars   int
	isShown bool
}

// unshownProse returns the longest field of the page's scripts that the page does not show, and the length of all other such fields.
func unshownProse(t *tree.Tree) (longest field, others int) {
	for f := range proseFields(t, isBodyField) {
		if f.isShown {
			continue
		}
		if f.chars > longest.chars {
			longest, f = f, longest
		}
		others += f.chars
	}
	return longest, others
}

// EmbeddedArticle returns the HTML of an article that a page has only as data for its scripts, or "":
// {"title": "Tides", "html": "<p>…</p>"}. It must be most of the prose there that the page lacks, and
// stand beside the page's title. Where that is less sure, it is for a browser to say what is shown.
func EmbeddedArticle(t *tree.Tree, title string) string {
	longest, others := unshownProse(t)
	if longest.chars < max(minBodyChars, bodyRatio*others) || !strings.Contains(longest.text, "</p>") || !longest.isBeside(title) {
		return ""
	}
	return longest.text
}

// isBeside reports whether a title is a string of the script near f, as it would be in one record with it.
func (f field) isBeside(title string) bool {
	for s := range stringsIn(f.code) {
		isNear := s.start > f.start-recordBytes && s.start < f.end+recordBytes
		if isNear && len(s.literal) > len(title) && len(s.literal) <= maxEscapeRatio*len(title) && unquote(s.literal) == title {
			return true
		}
	}
	return false
}

// lacksPosts reports whether the page's scripts hold posts that it does not show: {"body": "Fixed in the next
// release."}. Without a place for them, they must stand beside one that it does show, as a thread's first post is.
func lacksPosts(t *tree.Tree, hasPlace bool) bool {
	shown, unshown := hasPlace, false
	for f := range proseFields(t, func(name, _ string) bool { return isPostName(name) }) {
		shown, unshown = shown || f.isShown && isWritten(f), unshown || !f.isShown
		if shown && unshown {
			return true
		}
	}
	return false
}

// isWritten reports whether a field is some paragraphs of HTML or text, and not a product's one-line blurb.
func isWritten(f field) bool {
	return strings.Contains(f.text, "</p>") || strings.Contains(f.text, "\n")
}

func isPostName(name string) bool {
	switch strings.ToLower(strings.ReplaceAll(name, "_", "")) {
	case "body", "bodyhtml", "bodytext", "bodymarkdown", "comment", "commenttext", "commentbody", "cooked":
		return true
	}
	return false
}

func isBodyField(name, literal string) bool {
	if len(literal) < minParagraph {
		return false
	}
	for word := range tree.NameParts(name) {
		switch word {
		case "body", "content", "html", "text", "markdown", "md", "mdx", "rendered", "value", "paragraph", "paragraphs",
			"children", "cooked":
			return true
		}
	}
	return false
}

// proseFields yields the wanted strings of the page's scripts that hold prose, each once.
func proseFields(t *tree.Tree, wanted func(name, literal string) bool) iter.Seq[field] {
	return func(yield func(field) bool) {
		shown := sync.OnceValue(func() string { return letters(tree.Text(t.Body, maxShownBytes)) })
		bytesLeft, seen := maxEmbeddedBytes, map[string]bool{}
		for _, script := range t.Notes {
			if script.DataAtom != atom.Script {
				continue
			}
			code := tree.RawText(script)
			code = code[:min(len(code), bytesLeft)]
			bytesLeft -= len(code)
			for s := range stringsIn(code) {
				if len(s.literal) < tree.MinProseBytes || !wanted(s.name, s.literal) {
					continue
				}
				f := field{code: code, start: s.start, end: s.start + len(s.literal), text: unquote(s.literal)}
				var sample string
				f.chars, sample = measure(f.text)
				if f.chars == 0 || seen[sample] {
					continue
				}
				seen[sample], f.isShown = true, strings.Contains(shown(), sample)
				if !yield(f) || len(seen) == maxFields {
					return
				}
			}
		}
	}
}

// unquote returns the text of a JSON string, or "" if it is none.
func unquote(literal string) (text string) {
	if json.Unmarshal([]byte(literal), &text) != nil {
		return ""
	}
	return text
}

// measure returns the length of the prose in text or HTML, and the letters of a sample of it.
func measure(text string) (chars int, sample string) {
	for run := range proseRuns(text) {
		chars += tree.Chars(run)
		if len(run) > len(sample) {
			sample = run
		}
	}
	sample = letters(html.UnescapeString(sample))
	return chars, sample[:min(len(sample), sampleBytes)]
}

// letters leaves out all that may differ between a text's source and its display.
func letters(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) {
			return r
		}
		return -1
	}, text)
}

// scriptString is a string in JSON or in a script's data, with its quotes, its offset and the last
// name before it: body and "a" for {"body": "a"}, {body: "a"} or {"body": ["a"]}.
type scriptString struct {
	name, literal string
	start         int
}

// stringsIn yields the strings in double quotes that are not themselves names.
func stringsIn(code string) iter.Seq[scriptString] {
	return func(yield func(scriptString) bool) {
		var s scriptString
		for end := 0; ; {
			between, _, found := strings.Cut(code[end:], `"`)
			if before, isValue := strings.CutSuffix(strings.TrimRight(between, " ["), ":"); isValue && before != "" {
				s.name = before[strings.LastIndexAny(before, "{, ")+1:]
			}
			s.start = end + len(between)
			end = endOfString(code, s.start)
			if !found || end < 0 {
				return
			}
			s.literal = code[s.start:end]
			if strings.HasPrefix(code[end:], ":") {
				s.name = code[s.start+1 : end-1]
			} else if !yield(s) {
				return
			}
		}
	}
}

// endOfString returns the offset after the quote that closes the one at start, or -1.
func endOfString(code string, start int) int {
	for end := start + 1; end < len(code); end++ {
		length := strings.IndexByte(code[end:], '"')
		if length < 0 {
			break
		}
		end += length
		if backslashes := end - len(strings.TrimRight(code[:end], `\`)); backslashes%2 == 0 {
			return end + 1
		}
	}
	return -1
}

// proseRuns yields the stretches of sentences in text, Markdown or HTML, without tags and link targets.
func proseRuns(source string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for piece := range strings.SplitSeq(source, "<") {
			if _, text, afterTag := strings.Cut(piece, ">"); afterTag {
				piece = text
			}
			for run := range strings.FieldsFuncSeq(piece, func(r rune) bool { return r == '[' || r == ']' || r == '\n' }) {
				if tree.IsProse(run) && !yield(run) {
					return
				}
			}
		}
	}
}
