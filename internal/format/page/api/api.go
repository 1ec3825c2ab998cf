// Package api finds the records of an API reference, which look like menus and buttons to the
// choice of main content: the operations of an HTTP API, and the summaries of a Java class.
package api

import (
	"cmp"
	"context"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/safefetch/safefetch/internal/format/page/tree"
)

// Found is what Rewrite made of a page. It is zero if the page is no API reference.
type Found struct {
	// Kept are the records, and Furniture the buttons and repeated lines within them.
	Kept, Furniture []*html.Node
	// IsPartial says that the page draws only the operations on screen, as Swagger UI does for a large API.
	IsPartial bool
}

// stride is how many nodes are read between looks at the context.
const stride = 4096

// Rewrite puts each operation in the visible tree under body under a heading with its method and
// path, and makes tables of Javadoc's grids. It removes no text. It fails only with the context's error.
func Rewrite(ctx context.Context, body *html.Node) (Found, error) {
	var (
		found     Found
		endpoints []endpoint
		grids     []*html.Node
		// titleBox is where Swagger UI links to the definition, which has all that its closed operations hide.
		heading, titleBox *html.Node
	)
	level := 1
	for n, read := body, 1; n != nil; read++ {
		if read%stride == 0 && ctx.Err() != nil {
			return Found{}, ctx.Err()
		}
		switch n.DataAtom {
		case atom.Hgroup:
			titleBox = cmp.Or(titleBox, n)
		case atom.Div:
			class := tree.Attr(n, "class")
			found.IsPartial = found.IsPartial || class == "operations-virtual"
			if !isSummaryGrid(class) {
				break
			}
			grids = append(grids, n)
			fallthrough
		case atom.Nav, atom.Aside, atom.Pre, atom.P, atom.Table, atom.Select, atom.Svg:
			n = tree.After(n, body)
			continue
		case atom.H1, atom.H2, atom.H3, atom.H4, atom.H5, atom.H6:
			heading, level = n, tree.HeadingLevel(n)
			n = tree.After(n, body)
			continue
		}
		if n.Type == html.TextNode && isMethod(strings.TrimSpace(n.Data)) {
			if e, ok := readEndpoint(n, body); ok {
				e.under, e.level = heading, level
				endpoints = append(endpoints, e)
			}
		}
		n = tree.Next(n, body)
	}
	found.addOperations(ctx, endpoints, body)
	if titleBox != nil && len(endpoints) > 0 {
		found.Kept = append(found.Kept, titleBox)
	}
	found.addSummaries(grids)
	return found, ctx.Err()
}
