package page

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"golang.org/x/net/html"

	"github.com/safefetch/safefetch/internal/document"
	"github.com/safefetch/safefetch/internal/format/page/content"
	"github.com/safefetch/safefetch/internal/format/page/markup"
	"github.com/safefetch/safefetch/internal/format/page/tree"
)

const (
	// Of the parts that the main content lacks, the largest maxOmittedParts are named.
	// One under minOmittedPart characters is about as long as its notice.
	maxOmittedParts, minOmittedPart = 3, 200
	// partNameBytes is about how much of a part's heading or first words names it.
	partNameBytes = 40
)

// views writes a prepared page as documents.
type views struct {
	*Prepared
	opts Options
	base string
}

// write converts roots, and adds what the page says about itself. beforeText may be nil.
func (v *views) write(
	ctx context.Context, w *document.Writer, roots []*html.Node, beforeText func(*html.Node),
) (*document.Document, error) {
	w.CountHidden(v.counts.Hidden)
	if err := markup.Write(ctx, w, roots, v.options(beforeText)); err != nil {
		return nil, err
	}
	doc, err := w.Document()
	if err != nil {
		return nil, err
	}
	doc.Notice = v.notice
	doc.Title, doc.Author, doc.Published = document.Line(v.meta.Title), document.Line(v.meta.Author), v.meta.Published
	doc.NextURL = v.nextURL()
	return doc, nil
}

func (v *views) options(beforeText func(*html.Node)) markup.Options {
	return markup.Options{Base: v.base, URL: v.opts.URL, Links: v.opts.Links, BeforeText: beforeText}
}

// nextURL returns the address of the page that continues this one, or "".
func (v *views) nextURL() string {
	next := document.ResolveURL(v.base, v.meta.Next)
	if v.meta.Next == "" || !isAbsolute(next) || isSamePage(next, v.opts.URL) {
		return ""
	}
	return next
}

// main writes the main content, and prunes the tree to it.
func (v *views) main(ctx context.Context) (*document.Document, error) {
	choice, err := v.opts.Model.Decide(ctx, v.Body, v.About, v.Records)
	if err != nil {
		return nil, err
	}
	whole, parts, err := v.omissions(ctx, choice)
	if err != nil {
		return nil, err
	}
	choice.Prune()
	doc, err := v.write(ctx, document.NewWriter(), []*html.Node{v.Body}, nil)
	if err != nil {
		return nil, err
	}
	doc.OmittedChars, doc.OmittedParts, doc.Whole = choice.OmittedChars, parts, whole
	return doc, nil
}

// omissions says what a choice leaves out: its largest parts and, if the caller asked for it,
// the full view with each block marked that the choice lacks. Only these need the full view written.
func (v *views) omissions(ctx context.Context, choice *content.Choice) (whole *document.Document, named []document.Part, err error) {
	parts, wantsWhole := largest(choice.Parts), v.opts.Whole && choice.OmittedChars > 0
	if len(parts) == 0 && !wantsWhole {
		return nil, nil, nil
	}
	w, offsets := document.NewWriter(), slices.Repeat([]int{-1}, len(parts))
	locate := func(text *html.Node) {
		for i := range parts {
			if text == parts[i].First {
				w.Locate(&offsets[i])
			}
		}
	}
	if wantsWhole {
		dropped := textsUnder(choice.Dropped)
		whole, err = v.write(ctx, w, []*html.Node{v.Body}, func(text *html.Node) {
			if dropped[text] {
				w.MarkOmitted()
			}
			locate(text)
		})
	} else { // Only the offsets are wanted, so what follows the last part need not be written.
		options := v.options(locate)
		options.IsEnough = func() bool { return !slices.Contains(offsets, -1) }
		err = markup.Write(ctx, w, []*html.Node{v.Body}, options)
		w.Discard()
	}
	for i, part := range parts {
		if offsets[i] >= 0 {
			named = append(named, document.Part{Name: v.nameOf(part), Chars: part.Chars, Offset: offsets[i]})
		}
	}
	return whole, named, err
}

// largest returns the parts that are worth naming, the largest first.
func largest(parts []content.Part) []content.Part {
	parts = slices.DeleteFunc(slices.Clone(parts), func(part content.Part) bool { return part.Chars < minOmittedPart })
	slices.SortStableFunc(parts, func(a, b content.Part) int { return cmp.Compare(b.Chars, a.Chars) })
	return parts[:min(len(parts), maxOmittedParts)]
}

func textsUnder(roots []*html.Node) map[*html.Node]bool {
	texts := map[*html.Node]bool{}
	for _, root := range roots {
		for n := root; n != nil; n = tree.Next(n, root) {
			if n.Type == html.TextNode {
				texts[n] = true
			}
		}
	}
	return texts
}

// nameOf returns a part's heading or first words.
func (v *views) nameOf(part content.Part) string {
	name := cmp.Or(wordsFrom(part.First, part.Title), wordsFrom(part.First, v.Body)) // its first block may be a zero-width space
	// A script without spaces has no word's end to stop at.
	return strings.ToValidUTF8(name[:min(len(name), 2*partNameBytes)], "")
}

// wordsFrom returns about partNameBytes of the text under root, from first on.
func wordsFrom(first, root *html.Node) (words string) {
	for n := first; n != nil && len(words) < partNameBytes; n = tree.Next(n, root) {
		if n.Type == html.TextNode {
			words = document.Line(words + " " + tree.Text(n, partNameBytes-len(words)))
		}
	}
	return words
}
