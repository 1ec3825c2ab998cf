package visible

import (
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/safefetch/safefetch/internal/format/page/tree"
)

// Reassemble does the work of the scripts in HTML that React streams. There a
// slow part first appears as <template id="B:0"> and a fallback; its content
// follows in <div hidden id="S:0">, and a call of $RC swaps the two.
func Reassemble(t *tree.Tree) {
	targets := streamedMoves(t.Notes)
	if len(targets) == 0 {
		return
	}
	segments := map[string]*html.Node{}
	for n := t.Body; n != nil; {
		id := tree.Attr(n, "id")
		target, moves := targets[id]
		if !moves || n == t.Body {
			n = tree.Next(n, t.Body)
			continue
		}
		segment := n
		n = tree.After(n, t.Body)
		segment.Parent.RemoveChild(segment)
		segments[target] = segment
	}
	fill(t.Body, segments, 0)
}

// streamedMoves maps the id of each segment to that of its place.
func streamedMoves(notes []*html.Node) (targets map[string]string) {
	for _, n := range notes {
		if n.DataAtom == atom.Template && targets == nil && strings.Contains(tree.Attr(n, "id"), ":") {
			targets = map[string]string{}
		}
		if n.DataAtom != atom.Script || targets == nil {
			continue
		}
		for call := range strings.SplitSeq(tree.RawText(n), "$R") {
			if len(call) < 3 || call[1] != '(' {
				continue
			}
			first, rest := cutQuoted(call[2:])
			second, _ := cutQuoted(strings.TrimPrefix(rest, ","))
			if first == "" || second == "" {
				continue
			}
			switch call[0] {
			case 'C', 'R':
				targets[second] = first
			case 'S':
				targets[first] = second
			}
		}
	}
	return targets
}

// cutQuoted returns the content of the string literal that code starts with, or "", and what follows it.
func cutQuoted(code string) (content, rest string) {
	if code = strings.TrimLeft(code, " "); code == "" || code[0] != '"' && code[0] != '\'' {
		return "", ""
	}
	content, rest, _ = strings.Cut(code[1:], code[:1])
	return content, rest
}

func fill(parent *html.Node, segments map[string]*html.Node, depth int) {
	for n := parent.FirstChild; n != nil && depth < tree.MaxDepth; n = n.NextSibling {
		id := tree.Attr(n, "id")
		if n.DataAtom != atom.Template || segments[id] == nil {
			fill(n, segments, depth+1)
			continue
		}
		if opening := n.PrevSibling; opening != nil && opening.Type == html.CommentNode && strings.Contains(id, "B:") {
			removeFallback(n)
		}
		tree.MoveChildren(parent, n.NextSibling, segments[id])
		delete(segments, id)
	}
}

// removeFallback removes what lies between a boundary's template and its <!--/$-->.
func removeFallback(template *html.Node) {
	for nested := 0; template.NextSibling != nil; {
		n := template.NextSibling
		if n.Type == html.CommentNode {
			if n.Data != "/$" {
				nested++
			} else if nested--; nested < 0 {
				return
			}
		}
		n.Parent.RemoveChild(n)
	}
}
