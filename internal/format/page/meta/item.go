package meta

import (
	"cmp"
	"iter"
	"strings"

	"github.com/tdewolff/parse/v2"
	lexer "github.com/tdewolff/parse/v2/json"
	"golang.org/x/net/html"

	"github.com/safefetch/safefetch/internal/format/page/tree"
)

// item is a schema.org thing or one value of its properties, whether JSON-LD or microdata states it.
type item struct {
	// property is the name under which the item stands in its parent. Each member of a list has the list's.
	property string
	value    string
	parts    []*item
}

// maxItems is how many things and values of one script or scope are read.
const maxItems = 20_000

// all yields the values of a property.
func (it *item) all(property string) iter.Seq[*item] {
	return func(yield func(*item) bool) {
		for _, part := range it.parts {
			if strings.EqualFold(part.property, property) && !yield(part) {
				return
			}
		}
	}
}

// get returns the first value of a property, or an empty item.
func (it *item) get(property string) *item {
	for part := range it.all(property) {
		return part
	}
	return &item{}
}

// is reports whether the thing's type starts with kind, as ProductGroup does with Product.
func (it *item) is(kind string) bool {
	for t := range it.all("@type") {
		if strings.HasPrefix(strings.ToLower(lastTerm(t.value)), strings.ToLower(kind)) {
			return true
		}
	}
	return false
}

// lastTerm returns "InStock" for "https://schema.org/InStock".
func lastTerm(address string) string {
	address = strings.TrimRight(address, "/ ")
	return address[strings.LastIndexAny(address, "/:#")+1:]
}

// linkedItems reads a JSON-LD script up to its first fault. Its things are the parts of the result.
func linkedItems(script string) *item {
	type frame struct {
		owner *item
		key   string
	}
	parser, root := newLinkedParser(script), new(item)
	open := []frame{{owner: root}}
	for read := 0; read < maxItems && len(open) < maxThingDepth; read++ {
		top, state := &open[len(open)-1], parser.State()
		grammar, token := parser.Next()
		part := &item{property: top.key}
		switch grammar {
		case lexer.StartArrayGrammar:
			open = append(open, *top)
		case lexer.StartObjectGrammar:
			top.owner.parts = append(top.owner.parts, part)
			open = append(open, frame{owner: part})
		case lexer.EndObjectGrammar, lexer.EndArrayGrammar:
			open = open[:len(open)-1]
			if len(open) <= 1 {
				return root
			}
		case lexer.StringGrammar:
			if state == lexer.ObjectKeyState {
				top.key = strings.Trim(string(token), `"`)
			} else if len(token) <= maxField {
				part.value, top.owner.parts = unquote(string(token)), append(top.owner.parts, part)
			}
		case lexer.NumberGrammar:
			part.value, top.owner.parts = string(token), append(top.owner.parts, part)
		case lexer.ErrorGrammar:
			return root
		}
	}
	return root
}

func newLinkedParser(script string) *lexer.Parser {
	script = script[:min(len(script), maxScript)]
	script = script[max(strings.IndexAny(script, "{["), 0):]
	return lexer.NewParser(parse.NewInputBytes(append(make([]byte, 0, len(script)+1), script...)))
}

// microdataItem reads the thing that an element with itemscope describes, and counts the nodes that it visits off budget.
func microdataItem(scope *html.Node, budget *int) *item {
	it := &item{parts: []*item{{property: "@type", value: tree.Attr(scope, "itemtype")}}}
	for n := scope.FirstChild; n != nil && *budget > 0; *budget-- {
		property, _, _ := strings.Cut(tree.Attr(n, "itemprop"), " ")
		if tree.HasAttr(n, "itemscope") {
			if property != "" {
				part := microdataItem(n, budget)
				part.property, it.parts = property, append(it.parts, part)
			}
			n = tree.After(n, scope)
			continue
		}
		if property != "" {
			value := cmp.Or(tree.Attr(n, "content"), tree.Attr(n, "href"), tree.Text(n, maxByline))
			it.parts = append(it.parts, &item{property: property, value: value})
		}
		n = tree.Next(n, scope)
	}
	return it
}
