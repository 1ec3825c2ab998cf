package content_test

import (
	"fmt"
	"strings"
	"testing"

	"golang.org/x/net/html"

	"github.com/safefetch/safefetch/internal/format/page/content"
	"github.com/safefetch/safefetch/internal/format/page/tree"
)

const (
	opening = "<p>The ferry company counted its passengers every day for a year, and found that the early crossing is now full about twice a week, which is far more often than anyone had planned for.</p>"
	closing = "<p>Another count will follow next spring, once the new boat has been delivered, and the board expects to settle the timetable only after both sets of figures have been published.</p>"
	menu    = `<a href="/">Home</a> <a href="/fares">Fares</a> <a href="/login">Sign in</a>`
	legal   = `<a href="/privacy">Privacy policy</a> All rights reserved.`
)

// prune leaves the main content under body, and returns how many characters were omitted.
func prune(t testing.TB, body *html.Node, about content.About) int {
	t.Helper()
	var shipped *content.Model
	choice, err := shipped.Decide(t.Context(), body, about, content.Records{})
	if err != nil {
		t.Fatal(err)
	}
	choice.Prune()
	return choice.OmittedChars
}

// choose returns the HTML that is left of a page, and how many characters were omitted.
func choose(t testing.TB, page string) (string, int) {
	t.Helper()
	parsed, err := tree.ParseWithin(t.Context(), new(tree.Budget), []byte(page))
	if err != nil {
		t.Fatal(err)
	}
	defer parsed.Release()
	omitted := prune(t, parsed.Body, content.About{Title: "Ferry count"})
	var left strings.Builder
	if err := html.Render(&left, parsed.Body); err != nil {
		t.Fatal(err)
	}
	return left.String(), omitted
}

func repeat(n int, format string) string {
	var all strings.Builder
	for i := range n {
		all.WriteString(strings.ReplaceAll(format, "#", fmt.Sprint(i)))
	}
	return all.String()
}

// busySite wraps an article in as much furniture as a content management system would.
func busySite(article string) string {
	var boxes strings.Builder
	for _, name := range strings.Fields("popular recent tags archive weather jobs events partners offers videos polls letters") {
		fmt.Fprintf(&boxes, `<div class="%s widget"><h3>%[1]s</h3><ul>%s</ul></div>`, name, repeat(4, `<li><a href="/news/#">Elsewhere `+name+` #</a></li>`))
	}
	return `<div class="page"><header class="site-header"><nav>` + menu + `</nav></header><div class="columns"><div class="entry-content">` + article +
		`</div><div class="sidebar">` + boxes.String() + `</div></div><footer class="site-footer">` + legal + `</footer></div>`
}

var frames = map[string]func(article string) string{
	"landmarks": func(a string) string {
		return "<nav>" + menu + "</nav><main><article>" + a + "</article></main><footer>" + legal + "</footer>"
	},
	"no main": func(a string) string { return "<nav>" + menu + "</nav>" + a + "<footer>" + legal + "</footer>" },
	"header": func(a string) string {
		return "<header>" + menu + "</header><article>" + a + "</article><div>" + legal + "</div>"
	},
	"named divs": func(a string) string {
		return `<div id="menu">` + menu + `</div><div id="text">` + a + `</div><div class="footer">` + legal + "</div>"
	},
	"one form": func(a string) string {
		return "<form><nav>" + menu + "</nav><div>" + a + "</div><footer>" + legal + "</footer></form>"
	},
	"busy site": busySite,
}

func TestWhatStandsInAnArticleStays(t *testing.T) {
	inserts := []string{
		"<p>Fish &amp; chips</p>",
		"<pre>ferry --count</pre>",
		"<table><tbody><tr><th>Pier</th><th>Fare</th></tr><tr><td><a href=\"/north\">North</a></td><td>4</td></tr></tbody></table>",
		"<table><tbody><tr><th>Stops</th><td><p>North</p><p>South</p><p>East</p><p>West</p></td></tr><tr><th>Fare</th><td>4</td></tr></tbody></table>",
		"<ol><li>Close the gate<ul><li>Check the seal</li></ul></li><li>Log it</li></ol>",
		"<dl><dt>Knot</dt><dd>One sea mile an hour</dd></dl>",
		"<details><summary>Why daily?</summary><p>Weeks hide the peaks.</p></details>",
		`<div class="admonition warning"><p class="admonition-title">Warning</p><p>Never board late.</p></div>`,
		`<aside class="note"><p>Dogs travel free.</p></aside>`,
		`<div role="tabpanel"><p>Linux</p><pre>ferry --linux</pre></div><div role="tabpanel"><p>Windows</p><pre>ferry.exe</pre></div>`,
		`<section class="footnotes"><ol><li id="fn1">Counted at the gate.</li></ol></section>`,
		"<blockquote><p>We were surprised.</p><footer>The captain</footer></blockquote>",
		`<figure><img src="boat.jpg" alt="The boat"/><figcaption>The old boat</figcaption></figure>`,
		`<a id="fares"></a><h2>Fares</h2><p><img src="chart.png"/></p>`,
		`<section id="comment-header-format"><h2>Comment format</h2><p>Each count carries a comment from the purser, and the header of the file names the boat that made the crossing.</p></section>`,
		`<div class="social-share sidebar"><p>The share of passengers who travel for social reasons has doubled since the bridge was closed to walkers.</p></div>`,
		`<ul><li><a href="/2025.csv">Counts for 2025</a></li><li><a href="/2026.csv">Counts for 2026</a></li></ul>`,
		"<p>Паром считал пассажиров каждый день.</p><p>渡轮公司每天统计乘客人数。</p><p>บริษัทเรือข้ามฟากนับผู้โดยสารทุกวัน</p>",
		repeat(200, "<h2>Crossing #</h2>"+opening),
		repeat(150, "<p>渡轮公司全年每天统计一次乘客人数，记录显示早班船每周两次满员。</p>"),
	}
	for name, frame := range frames {
		for _, insert := range inserts {
			article := "<h1>Ferry count</h1>" + opening + insert + closing
			left, omitted := choose(t, frame(article))
			if !strings.Contains(left, article) {
				t.Errorf("%s: lost part of %.90q: %.300q", name, insert, strings.NewReplacer(opening, "¶", closing, "¶").Replace(left))
			}
			for _, chrome := range []string{"Sign in", "Privacy policy", "Elsewhere"} {
				if strings.Contains(left, chrome) || omitted < 40 {
					t.Errorf("%s with %.60q: %q stayed, and %d characters went", name, insert, chrome, omitted)
				}
			}
		}
	}
}

func TestUnusualPagesComeBackWhole(t *testing.T) {
	for name, page := range map[string]string{
		"nothing":      "",
		"one word":     "OK",
		"status":       "<h1>All systems normal</h1><p>No incidents today.</p>",
		"sign-in":      "<h1>Sign in</h1><form><label>Email</label><input><p>Forgot your password?</p><button>Log in</button></form>",
		"index in pre": `<h1>Index of /pub</h1><hr><pre><a href="../">../</a>` + repeat(40, "\n<a href=\"v#.tgz\">v#.tgz</a> 02-Jan-2026 10:00 4096") + "</pre><hr>",
		"index in table": `<h1>Index of /pub</h1><table><tr><th><a href="?C=N">Name</a><th><a href="?C=S">Size</a><tr><td><a href="/">Parent Directory</a><td>-` +
			repeat(40, `<tr><td><a href="v#.tgz">v#.tgz</a><td>#K`) + "</table><address>Apache Server at example.org Port 80</address>",
		"index in list":  "<h1>Directory listing for /</h1><ul>" + repeat(30, `<li><a href="f#.txt">f#.txt</a>`) + "</ul>",
		"only links":     repeat(30, `<a href="/p#">package-#</a><br>`),
		"only a nav":     "<h1>Site map</h1><nav><ul>" + repeat(30, `<li><a href="/p#">Page #</a>`) + "</ul></nav>",
		"links and text": "<h1>Downloads</h1>" + opening + "<ul>" + repeat(5, `<li><a href="/v#.zip">Version #</a>`) + "</ul>",
		"bare table":     "<table>" + repeat(300, "<tr><td>#<td>4.#<td>ok") + "</table>",
		"poem":           "<h2>Slack water</h2>" + repeat(12, "<div>the tide goes out #</div>"),
		"privacy policy": "<h1>Privacy policy</h1><p>We use cookies to improve your experience. By using this site you accept our terms.</p><p>Contact us to unsubscribe.</p>",
		"chrome's names": `<div class="sidebar footer">` + opening + closing + "</div>",
		"in an aside":    "<aside><h1>Ferry count</h1>" + opening + closing + "</aside>",
		"long manual":    repeat(30_000, `<h2>Part #</h2><p>See <a href="p#">part #</a>.</p>`),
	} {
		if left, omitted := choose(t, page); omitted != 0 {
			t.Errorf("%s: %d characters went, leaving %.200q", name, omitted, left)
		}
	}
}

func TestLongManualLosesOnlyItsFrame(t *testing.T) {
	for _, parts := range []int{1000, 10_000} {
		manual := "<h1>Ferry count</h1>" + repeat(parts, `<h2>count#</h2><div><a href="/src/#">Source</a></div><div>Added in v#</div>`+opening)
		left, _ := choose(t, busySite(manual))
		if !strings.Contains(left, manual) || strings.Contains(left, "Sign in") || strings.Contains(left, "Privacy policy") {
			t.Errorf("%d parts: %d of %d bytes are left: %.300q", parts, len(left), len(manual), left)
		}
	}
}

func TestRemovingABlockDoesNotJoinItsNeighbours(t *testing.T) {
	left, _ := choose(t, "<main>The boat leaves at noon<nav>"+menu+"</nav>Tickets are sold on board</main>")
	if want := "noon<div></div>Tickets"; !strings.Contains(left, want) {
		t.Errorf("got %q, want it to hold %q", left, want)
	}
}

func visibleChars(body *html.Node) (all string) {
	var text strings.Builder
	for n := range body.Descendants() {
		if n.Type == html.TextNode {
			text.WriteString(strings.Join(strings.Fields(n.Data), ""))
		}
	}
	return text.String()
}

func FuzzChoose(f *testing.F) {
	for _, frame := range frames {
		f.Add(frame("<h1>Ferry</h1>"+opening+"<table><tr><td>1<td><img></table>a<br><br><b>潮<li>位</b>"), "Ferry")
	}
	f.Add("<h1>Oar</h1><p class=price><s>$9</s> <b>$5<div></div></b><table><td>In stock</table><button>Add to cart</button>", "Oar")
	f.Add("<h1>Oars</h1>"+repeat(4, "<div class=c><a href=/#><img><h3>Oak oar #</h3><p>$5</p></a>Oak oar #</div>"), "Oars")
	f.Fuzz(func(t *testing.T, page, title string) {
		var results [2]string
		for i := range results {
			parsed, err := tree.ParseWithin(t.Context(), new(tree.Budget), []byte(strings.ToValidUTF8(page, "")))
			if err != nil {
				t.Skip()
			}
			before := visibleChars(parsed.Body)
			omitted := prune(t, parsed.Body, content.About{Title: title, Description: title, SchemaTypes: []string{title}})
			after := visibleChars(parsed.Body)
			parsed.Release()
			results[i] = after

			for _, r := range strings.ReplaceAll(after, "·", "") {
				if !strings.ContainsRune(before, r) {
					t.Fatalf("%q is not made of %q", after, before)
				}
			}
			lost := tree.Chars(before) - tree.Chars(after)
			if omitted < lost || omitted > len(page)*3 {
				t.Fatalf("%d characters went, but %d were reported", lost, omitted)
			}
			if tree.Chars(after) == 0 && tree.Chars(before) > 0 {
				t.Fatalf("nothing is left of %q", before)
			}
		}
		if results[0] != results[1] {
			t.Fatalf("first %q, then %q", results[0], results[1])
		}
	})
}

func TestWhatClosesAnArticleStays(t *testing.T) {
	for name, frame := range frames {
		for _, ending := range []string{
			`<div class="admonition warning"><p class="admonition-title">Warning</p><p>LAST</p></div>`,
			`<aside class="note"><p>LAST</p></aside>`,
			`<section class="footnotes"><ol><li>LAST, page 4 <a href="#r">↩</a></li></ol></section>`,
			"<blockquote>LAST</blockquote>",
			`<div><h2>Checks</h2></div><div><ul class="tasks"><li class="task">Check the gate first.<li class="task">Do not skip LAST.</ul></div>`,
			`<figure><img src="a.png"><figcaption>LAST</figcaption></figure>`,
		} {
			if left, _ := choose(t, frame("<h1>Ferry count</h1>"+opening+closing+ending)); !strings.Contains(left, "LAST") {
				t.Errorf("%s: %s is dropped", name, ending)
			}
		}
	}
}
