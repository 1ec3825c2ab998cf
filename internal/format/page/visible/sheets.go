package visible

import (
	"strings"

	"github.com/cespare/xxhash/v2"
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/safefetch/safefetch/internal/format/page/css"
	"github.com/safefetch/safefetch/internal/format/page/tree"
)

// rule is one selector of a style rule, with what its declarations say.
type rule struct {
	// text is the selector, which is parsed when an element is first tried against it.
	text              string
	parsed, invalid   bool
	selector          css.Selector
	normal, important css.Style
	media             css.Media
	scope             scope
	// source is the declarations, which are read again for each element if they use variables.
	source   string
	resolved resolution
	// rank orders rules by layer, then specificity, then position.
	rank uint64
}

const specificityShift, unlayeredRank = 24, 1 << 60

func (r *rule) isValid() bool {
	if !r.parsed {
		var err error
		r.selector, err = css.ParseSelector(r.text)
		r.parsed, r.invalid = true, err != nil
		r.rank += uint64(r.selector.Specificity) << specificityShift
	}
	return !r.invalid
}

// scope tells the document's own rules from those of a shadow root. It is a hash of the
// root's sheets, so that a thousand instances of one component share their rules.
type scope uint64

const documentScope scope = 0

func (c *cascade) scopeOf(shadowRoot *html.Node) scope { return c.scopes[shadowRoot] | 1 }

// ruleKey is what two rules share if the later wholly overrides the earlier, as when
// every card of a list brings its own <style>.card{color:…}</style>. Only the later is kept.
type ruleKey struct {
	// variables is the declarations, if they define or use any.
	selector, variables string
	normal, important   css.Effects
	scope               scope
	media               css.Media
	layered             bool
}

// maxSelectorBytes bounds the memory of the rules that may match something. A
// rule counts as its selector and ruleBytes more.
const maxSelectorBytes, ruleBytes = 1 << 20, 8

// sheetReader collects the rules that may match something and say something about visibility.
type sheetReader struct {
	*pruner
	// position counts the rules read, and selectorBytes the size of those kept.
	position, selectorBytes int
}

// readSheets reads the page's style elements, and files their rules.
func (p *pruner) readSheets(notes []*html.Node) {
	var sheets []*html.Node
	for _, n := range notes {
		if n.DataAtom != atom.Style {
			continue
		}
		if kind := tree.Attr(n, "type"); kind == "" || strings.EqualFold(kind, "text/css") {
			sheets = append(sheets, n)
		}
	}
	p.scopes = map[*html.Node]scope{}
	for _, sheet := range sheets {
		if root := shadowRootOf(sheet); root != nil {
			p.scopes[root] = scope(keyOf(keyOf(uint64(p.scopes[root]), tree.Attr(sheet, "media")), tree.RawText(sheet)))
		}
	}
	reader := sheetReader{pruner: p}
	for _, sheet := range sheets {
		in := documentScope
		if root := shadowRootOf(sheet); root != nil {
			in = p.scopeOf(root)
		}
		for source := range css.Rules(tree.RawText(sheet), css.ParseMedia(tree.Attr(sheet, "media"))) {
			// A nested rule repeats its parent's selectors, so they can outgrow the page.
			if !p.matcher.Spend(3 * len(source.Selectors)) {
				return
			}
			reader.read(source, in)
		}
	}
	p.fileRules()
}

func shadowRootOf(n *html.Node) *html.Node {
	for n != nil && n.DataAtom != atom.Template {
		n = n.Parent
	}
	return n
}

// keyOf hashes a name together with an earlier hash.
func keyOf(earlier uint64, name string) uint64 {
	const oddMultiplier = 0x9E3779B97F4A7C15
	return earlier*oddMultiplier + xxhash.Sum64String(name)
}

func (s *sheetReader) read(source css.Rule, in scope) {
	if source.Media.Maybe == 0 || source.Declarations == "" {
		return
	}
	r := rule{media: source.Media, scope: in, source: source.Declarations}
	parsed := false
	for text := range css.Split(source.Selectors) {
		if !s.page.names.mayMatch(text) {
			continue
		}
		if !parsed {
			r.normal, r.important = css.ParseStyle(source.Declarations, nil)
			parsed = true
			if r.normal.Set|r.important.Set == 0 {
				return
			}
		}
		r.text = text
		s.keep(r, source.Layered)
	}
}

func (s *sheetReader) keep(r rule, layered bool) {
	s.position++
	r.rank = uint64(s.position)
	if !layered {
		r.rank += unlayeredRank
	}
	key := ruleKey{selector: r.text, normal: r.normal.Set, important: r.important.Set, scope: r.scope, media: r.media, layered: layered}
	if r.normal.Has(css.DefinesVariable | css.UsesVariable) {
		key.variables = r.source
		s.matcher.Spend(len(r.source) / 64) // it is hashed for each selector of a list
	}
	if place, isRepeat := s.places[key]; isRepeat {
		s.rules[place] = r
		return
	}
	s.selectorBytes += len(r.text) + ruleBytes
	if s.selectorBytes > maxSelectorBytes {
		s.matcher.Steps = -1
		return
	}
	s.places[key] = len(s.rules)
	s.rules = append(s.rules, r)
}

// fileRules puts each rule in the indexes that it belongs in.
func (p *pruner) fileRules() {
	for i := 0; i < len(p.rules) && p.matcher.Spend(1); i++ {
		r := &p.rules[i]
		if r.normal.Has(css.DefinesVariable) {
			p.variables.defining.add(r)
		}
		if (r.normal.Set|r.important.Set)&^(css.DefinesVariable|css.Struck) != 0 {
			p.all.add(r)
		}
		p.fileDecoration(r)
		if r.media.Surely == 0 {
			continue
		}
		if p.canHide(r.normal) || p.canHide(r.important) || r.normal.Has(css.UsesVariable) && p.variablesCanHide(r) {
			p.hiding.add(r)
		} else {
			r.normal.On &^= css.UsesVariable // so they are never resolved
		}
	}
}

// canHide reports whether some declarations could hide an element's text, alone or with others.
func (p *pruner) canHide(s css.Style) bool {
	setsColour := s.Text != css.Unknown || s.Background != css.Unknown
	return s.Has(css.Hiding) || s.Text == css.Transparent || s.Text.Blends(s.Background) || setsColour && !p.page.hasUnknownStyles
}
