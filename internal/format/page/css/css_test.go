package css

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/andybalholm/cascadia"
	"golang.org/x/net/html"
)

const sample = `<main id="m"><h1 class="a b">One</h1><p lang="en">two <a href="/x.pdf">three</a></p><p class="md:b"></p>
<ul><li class="a">1<li>2<ul><li><input checked type="checkbox"><li class="b">4</ul><li data-x="y z">5</ul><h2>six</h2><p>seven</main>`

var selectors = []string{
	"*", "P", "#m > p", "main li", "ul>li li", ".a.b", `.md\:b`, "h1+p", "h1 ~ p", "h1 ~ ul li + li", "h1, h2", "main > * > li",
	"[lang]", `a[href$=".pdf"]`, `[data-x~='z']`, "li:first-child", "li:last-child", "p:last-of-type", "h2:only-of-type", "a:only-child",
	"li:nth-child(2n+1)", "li:nth-child(-n + 2)", ":nth-last-child(2)", "p:nth-of-type(even)", "p:empty", ":root", "li:not(.a, .b)",
	"li:has(input)", "p:contains(\"two\")", "input:checked", "p:not(:first-of-type)",
}

func matching(t testing.TB, source string, match func(*html.Node) bool) (found []int) {
	root, err := html.Parse(strings.NewReader(source))
	if err != nil {
		t.Fatal(err)
	}
	i := 0
	for n := range root.Descendants() {
		if i++; n.Type == html.ElementNode && match(n) {
			found = append(found, i)
		}
	}
	return found
}

func ours(t testing.TB, selector string) []int {
	parsed, err := ParseSelectors(selector)
	if err != nil {
		t.Fatalf("%s: %v", selector, err)
	}
	m := Matcher{Steps: 1 << 20}
	return matching(t, sample, func(n *html.Node) bool { return m.MatchesAny(parsed, n, Now) })
}

func TestSelectorsAgreeWithCascadia(t *testing.T) {
	for _, selector := range selectors {
		got, want := ours(t, selector), matching(t, sample, cascadia.MustCompile(selector).Match)
		if len(want) == 0 || !slices.Equal(got, want) {
			t.Errorf("%s: got %v, want %v", selector, got, want)
		}
	}
}

func TestNewerSelectors(t *testing.T) {
	for selector, same := range map[string]string{
		":is(h1, h2) + p": "h1 + p, h2 + p", ":where(main) h1": "h1", "ul:has(> .a)": "main > ul", ":has(+ h2)": "main > ul",
		"p:has(~ ul)": "p[lang], p:empty",
	} {
		if got, want := ours(t, selector), ours(t, same); !slices.Equal(got, want) {
			t.Errorf("%s: got %v, want %v", selector, got, want)
		}
	}
}

func TestBadSelectors(t *testing.T) {
	for _, selector := range []string{"", "p,", "> p", "p >", "p > > a", "#", "p[", "p:nope", "p::before", "p:not(", "//div",
		"li:nth-child(x)", "[a]p"} {
		if _, err := ParseSelectors(selector); err == nil {
			t.Errorf("%q was taken", selector)
		}
	}
}

func TestDescendantsDoNotBacktrack(t *testing.T) {
	selector, err := ParseSelector("p" + strings.Repeat(" div", 20))
	if err != nil {
		t.Fatal(err)
	}
	m := Matcher{Steps: 400 * 400}
	found := matching(t, strings.Repeat("<div>", 400), func(n *html.Node) bool { return m.Matches(&selector, n, Now) })
	if len(found) > 0 || m.Steps < 0 {
		t.Errorf("found %v with %d steps left", found, m.Steps)
	}
}

func TestMedia(t *testing.T) {
	for query, want := range map[string]Media{
		"":                                      {AllScreens, AllScreens},
		"only screen":                           {AllScreens, AllScreens},
		"print":                                 {},
		"not print":                             {AllScreens, AllScreens},
		"print, (max-width: 40em)":              {0b11, 0b11},
		"(min-width:768px) and (width<=1024px)": {0b1100, 0b1100},
		"(prefers-color-scheme: dark)":          {0, AllScreens},
	} {
		if got := ParseMedia(query); got != want {
			t.Errorf("%q: got %b, want %b", query, got, want)
		}
	}
}

func TestRules(t *testing.T) {
	const sheet = `@charset "x"; /* a{ */ a{content:"}"} @font-face{src:url(a;b)} @media print{b{}} @keyframes k{to{top:0}}
		@media screen{@layer x{c,d{e:f}}} g{h:i`
	var got []string
	for rule := range Rules(sheet, ParseMedia("")) {
		got = append(got, rule.Selectors+"="+rule.Declarations)
	}
	if want := []string{`a=content:"}"`, "c,d=e:f", "g=h:i"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestNestedRules(t *testing.T) {
	var got []string
	for rule := range Rules(`a,b{x:y;c,&.d{@media screen{e:f}@media print{g:h}}z:w} i{j{k:l}}`, ParseMedia("")) {
		if rule.Declarations != "" {
			got = append(got, rule.Selectors+"="+rule.Declarations)
		}
	}
	if want := []string{"a,b=x:y;", "a c,b c,a.d,b.d=e:f", "a,b=z:w", "i j=k:l"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	for rule := range Rules("a{"+strings.Repeat(strings.Repeat("&", 50)+"{", 20), ParseMedia("")) {
		if len(rule.Selectors) > maxNested {
			t.Errorf("a nested selector grew to %d bytes", len(rule.Selectors))
		}
	}
}

func TestArithmetic(t *testing.T) {
	for value, want := range map[string]string{
		"calc(1px + 2px * 3)": "7px", "calc((1em - 3em) / 4)": "-0.5em", "clamp(1%, 9%, 5%)": "5%",
		"scale(calc(2 - 2)) rotate(max(1deg, 2deg))": "scale(0) rotate(2deg)",
		"calc(100% - 1px)":                           "", "calc(1px * 1px)": "", "calc(1 / 0)": "", "calc(1 +": "", "minmax(0, 1)": "",
	} {
		if got := fold(value); got != cmp.Or(want, value) {
			t.Errorf("%s = %s", value, got)
		}
	}
}

func FuzzSheet(f *testing.F) {
	for _, selector := range selectors {
		f.Add("@media (min-width:1px){" + selector + "{display:none!important;color:rgba(0,0,0,50%);clip:rect(0 0 0 0);&:hover{top:-1in}}}")
	}
	f.Fuzz(func(t *testing.T, sheet string) {
		for rule := range Rules(sheet, ParseMedia("")) {
			if rule.Media.Surely&^rule.Media.Maybe != 0 {
				t.Errorf("media %b is sure where it is impossible", rule.Media)
			}
			if normal, important := ParseStyle(rule.Declarations,
				func(name string) string { return rule.Selectors }); normal.On&^normal.Set != 0 || important.On&^important.Set != 0 {
				t.Error("a property is on but not set")
			}
			parsed, _ := ParseSelectors(rule.Selectors)
			m := Matcher{Steps: 1 << 20}
			matching(t, sample, func(n *html.Node) bool {
				always, now, ever := m.MatchesAny(parsed, n, Always), m.MatchesAny(parsed, n, Now), m.MatchesAny(parsed, n, Ever)
				if m.Steps >= 0 && (always && !now || now && !ever) {
					t.Errorf("%q on %s: always %t, now %t, ever %t", rule.Selectors, n.Data, always, now, ever)
				}
				isStandard := !strings.Contains(rule.Selectors, "!=") // the library's own operator
				if key, _ := Key(rule.Selectors); ever && m.Steps >= 0 && len(parsed) == 1 && isStandard && key != "" && !isNamed(n, key) {
					t.Errorf("%q matches a %s that lacks its key %q", rule.Selectors, n.Data, key)
				}
				return false
			})
		}
	})
}

func isNamed(n *html.Node, name string) bool {
	return n.Data == name || slices.ContainsFunc(n.Attr, func(a html.Attribute) bool {
		return a.Key == name || slices.Contains(strings.Fields(a.Val), name)
	})
}

func TestKey(t *testing.T) {
	for selector, want := range map[string]string{
		"main > P.a#b:not(.c) ": "b", ".a .b.active::before": "b", "#a LI": "li", ".a>*": "", ".a :is(.b, .c)": "", ".a+.open": "open",
		`a[href$=" .b"]`: "a", "[Data-X].open": "data-x", ".a [open]": "open", `.md\:x/* .b */`: "md:x", ".a/**/~ b:hover": "b", "\\": "",
	} {
		if got, isAttribute := Key(selector); got != want || isAttribute != (want == "data-x" || selector == ".a [open]") {
			t.Errorf("%s: got %q, %t", selector, got, isAttribute)
		}
	}
}

// Long searches are remembered from one element to the next, which must not change what they find.
func TestRememberedSearchesAgreeWithCascadia(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var page strings.Builder
	for range 1500 {
		page.WriteString([]string{"<div>", "</div>", "<hr>", "<br class=a>", "<p></p>", "text", "<i></i>"}[min(random.IntN(120),
			4+random.IntN(3))])
	}
	for _, selector := range []string{"hr ~ p", "hr ~ .a ~ i", "hr ~ div > p", "p:not(hr ~ *)", "div:has(hr) p", "div:has(.a) > i ~ p"} {
		parsed, err := ParseSelector(selector)
		if err != nil {
			t.Fatal(err)
		}
		m := Matcher{Steps: 1 << 30}
		got := matching(t, page.String(), func(n *html.Node) bool { return m.Matches(&parsed, n, Now) })
		if want := matching(t, page.String(), cascadia.MustCompile(selector).Match); len(want) == 0 || !slices.Equal(got, want) {
			t.Errorf("%s: got %d elements, want %d", selector, len(got), len(want))
		}
	}
}
