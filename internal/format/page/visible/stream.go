package visible

import (
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/safefetch/safefetch/internal/format/page/tree"
)

// Reassemble does the work of the scripts in HTML that is streamed out of order. There
// a slow part first appears as a placeholder, and its content follows in a hidden segment:
//
//	React    <!--$?--><template id="B:0"></template>Wait<!--/$-->  <div hidden id="S:0">…</div><script>$RC("B:0","S:0")</script>
//	Marko 5  <span id=afph0>Wait</span>                            <div id=af0 style=display:none>…</div><script>$af(0)</script>
//	Marko 6  <!--M_!^0-->Wait<!--M_!0-->                           <t hidden M_=0>…</t>
func Reassemble(t *tree.Tree) {
	moves := reactMoves(t.Notes)
	hasMarko := slices.ContainsFunc(t.Notes, movesMarkoSegment)
	if len(moves) == 0 && !hasMarko {
		return
	}
	s := stream{segments: map[string]*html.Node{}, fallbacks: map[string]*html.Node{}}
	for n := t.Body.FirstChild; n != nil; {
		place := moves[tree.Attr(n, "id")]
		if place == "" && hasMarko {
			place = markoPlace(n)
		}
		if place == "" {
			n = tree.Next(n, t.Body)
			continue
		}
		segment := n
		n = tree.After(n, t.Body)
		segment.Parent.RemoveChild(segment)
		s.segments[place] = segment
	}
	s.fill(t.Body, 0)
}

// reactMoves maps the id of each segment to that of its place.
func reactMoves(notes []*html.Node) (moves map[string]string) {
	for _, n := range notes {
		if n.DataAtom == atom.Template && moves == nil && strings.Contains(tree.Attr(n, "id"), ":") {
			moves = map[string]string{}
		}
		switch {
		case moves == nil:
		case n.DataAtom == atom.Script:
			readReactCalls(tree.RawText(n), moves)
		case n.DataAtom == atom.Template && tree.Attr(n, "data-sid") != "": // the form for pages that forbid inline scripts
			moves[tree.Attr(n, "data-sid")] = tree.Attr(n, "data-bid") + tree.Attr(n, "data-pid")
		}
	}
	return moves
}

// readReactCalls reads $RC(place, segment), $RR(place, segment) and $RS(segment, place).
func readReactCalls(code string, moves map[string]string) {
	for call := range strings.SplitSeq(code, "$R") {
		if len(call) < len("C()") || call[1] != '(' {
			continue
		}
		first, rest := cutQuoted(call[len("C("):])
		second, _ := cutQuoted(strings.TrimPrefix(rest, ","))
		if first == "" || second == "" {
			continue
		}
		switch call[0] {
		case 'C', 'R':
			moves[second] = first
		case 'S':
			moves[first] = second
		}
	}
}

// cutQuoted returns the content of the string literal that code starts with, or "", and what follows it.
func cutQuoted(code string) (content, rest string) {
	code = strings.TrimLeft(code, " ")
	if code == "" || code[0] != '"' && code[0] != '\'' {
		return "", ""
	}
	content, rest, _ = strings.Cut(code[1:], code[:1])
	return content, rest
}

// movesMarkoSegment reports whether n is the script that follows one of Marko's segments.
func movesMarkoSegment(n *html.Node) bool {
	if n.DataAtom != atom.Script || n.PrevSibling == nil || markoPlace(n.PrevSibling) == "" {
		return false
	}
	return n.PrevSibling.Data == "t" || strings.Contains(tree.RawText(n), "$af")
}

// markoPlace returns the name of the place that n is for, or "" if n is not one of Marko's segments.
func markoPlace(n *html.Node) string {
	if n.Data == "t" && len(n.Attr) == 2 && n.Attr[0].Key == "hidden" {
		return n.Attr[1].Key + "#" + n.Attr[1].Val
	}
	id := tree.Attr(n, "id")
	isHidden := strings.HasPrefix(tree.Attr(n, "style"), "display:none") || n.PrevSibling != nil && n.PrevSibling.DataAtom == atom.Style
	if n.DataAtom != atom.Div || !strings.HasPrefix(id, "af") || !isHidden {
		return ""
	}
	return id
}

// stream holds the segments that wait to be put in their places, by the place's name.
type stream struct {
	segments map[string]*html.Node
	// fallbacks are the comments that open Marko 6's placeholders.
	fallbacks map[string]*html.Node
}

func (s *stream) fill(parent *html.Node, depth int) {
	for n := parent.FirstChild; n != nil && depth < tree.MaxDepth; n = n.NextSibling {
		place := s.placeAt(n)
		segment := s.segments[place]
		if segment == nil {
			s.fill(n, depth+1)
			continue
		}
		delete(s.segments, place)
		s.removeFallback(n, place)
		tree.MoveChildren(parent, n.NextSibling, segment)
	}
}

// placeAt returns the name of the place that n may be.
func (s *stream) placeAt(n *html.Node) string {
	id := tree.Attr(n, "id")
	switch {
	case n.DataAtom == atom.Template:
		return id
	case strings.HasPrefix(id, "af") && strings.Contains(id, "ph"):
		return strings.Replace(id, "ph", "", 1)
	case n.Type == html.CommentNode:
		prefix, number, _ := strings.Cut(strings.Replace(n.Data, "!", "#", 1), "#")
		number, opens := strings.CutPrefix(number, "^")
		place := strings.ToLower(prefix) + "#" + number // as an attribute's name, the prefix is in lower case
		if !opens {
			return place
		}
		s.fallbacks[place] = n
	}
	return ""
}

// removeFallback removes what the page shows at n until the segment has come.
func (s *stream) removeFallback(n *html.Node, place string) {
	switch opening := s.fallbacks[place]; {
	case opening != nil && opening.Parent == n.Parent:
		for n.PrevSibling != opening && n.PrevSibling != nil {
			n.Parent.RemoveChild(n.PrevSibling)
		}
	case n.DataAtom != atom.Template:
		n.FirstChild, n.LastChild = nil, nil
	case n.PrevSibling != nil && n.PrevSibling.Type == html.CommentNode && strings.Contains(place, "B:"):
		removeReactFallback(n)
	}
}

// removeReactFallback removes what lies between a boundary's template and its <!--/$-->.
func removeReactFallback(template *html.Node) {
	for nested := 0; template.NextSibling != nil; {
		n := template.NextSibling
		switch {
		case n.Type != html.CommentNode:
		case n.Data != "/$":
			nested++
		case nested == 0:
			return
		default:
			nested--
		}
		n.Parent.RemoveChild(n)
	}
}
