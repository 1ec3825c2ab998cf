package discussion

import (
	"cmp"
	"iter"
	"slices"
	"strconv"

	"github.com/safefetch/safefetch/internal/format/page/tree"
)

// post is one record, and what was read from it.
type post struct {
	span
	// inner are the posts directly within it, and answers the one that it replies to, or nil.
	inner   []*post
	answers *post
	depth   int
	// These are entries, or 0 if the post has none.
	authorAt, dateAt, subject, body int
	// remark is a second text, such as a reviewer's under the lines of code that were taken for the body.
	remark int

	author, date, day, score string
	accepted                 bool
}

// isText reports whether entry i is one of those that the poster is known to have written.
func (p *post) isText(i int) bool { return i == p.body || i == p.subject || i == p.remark }

// entries yields the entries of a post but for those of the posts within it.
func (p *post) entries() iter.Seq[int] {
	return func(yield func(int) bool) {
		inner := p.inner
		for i := p.first; i < p.end; i++ {
			if len(inner) > 0 && i >= inner[0].first {
				i, inner = max(i, inner[0].end)-1, inner[1:]
			} else if !yield(i) {
				return
			}
		}
	}
}

// nest puts the posts in page order, and each under the one that holds it.
func nest(posts []*post) {
	slices.SortStableFunc(posts, func(a, b *post) int { return cmp.Compare(a.first, b.first) })
	spans := make([]span, len(posts))
	for i, p := range posts {
		spans[i] = p.span
	}
	for i, outer := range enclosing(spans) {
		if outer >= 0 {
			posts[i].answers, posts[outer].inner = posts[outer], append(posts[outer].inner, posts[i])
		}
	}
}

// threadByIndent links the replies of a flat list that states how deep each one is.
func (x *index) threadByIndent(posts []*post) {
	type level struct {
		post   *post
		indent int
	}
	var open []level
	for _, p := range posts {
		indent, stated := x.indentOf(p)
		if !stated || p.answers != nil {
			continue
		}
		for len(open) > 0 && open[len(open)-1].indent >= indent {
			open = open[:len(open)-1]
		}
		if len(open) > 0 {
			p.answers = open[len(open)-1].post
		}
		open = append(open, level{p, indent})
	}
}

func (x *index) indentOf(p *post) (indent int, stated bool) {
	const reach = 8
	for _, e := range x.entries[p.first:min(p.first+reach, p.end)] {
		for _, key := range [...]string{"indent", "depth", "data-depth", "data-level", "data-indent"} {
			if value := tree.Attr(e.node, key); value != "" {
				indent, err := strconv.Atoi(value)
				return indent, err == nil
			}
		}
	}
	return 0, false
}
