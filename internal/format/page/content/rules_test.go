package content

import (
	"slices"
	"strings"
	"testing"

	"github.com/safefetch/safefetch/internal/format/page/content/score"
	"github.com/safefetch/safefetch/internal/format/page/meta"
	"github.com/safefetch/safefetch/internal/format/page/tree"
)

// sentence stands for "¶" in the cases.
const sentence = "the early boat is full on two days of every week, and the late one on none."

// each repeats markup, with "#" replaced by each of the words in turn.
func each(markup, words string) (all string) {
	for word := range strings.FieldsSeq(words) {
		all += strings.ReplaceAll(markup, "#", word)
	}
	return all
}

// ruleCases start from a choice in which just the blocks with a "+" are kept, whatever the model would say.
// The others have a chance of just over a quarter. Each wants the text that is kept after its one rule.
var ruleCases = []struct {
	rule       string
	kind       score.Kind
	page, want string
}{
	{"simple page", score.Article, "<nav>Home</nav><h1>Ferry</h1><p>No delays<footer>Terms</footer>", "Ferry No delays"},
	{"gaps", score.Article, "<p>+¶<pre>row</pre><form>Sign up</form><p>+¶", "+¶ row +¶"},
	{"ending", score.Article, "<p>+¶<ol><li><a href=/>Log</a></ol><ul class=more><li><a href=/>Next</a></ul>", "+¶ Log"},
	{"ending", score.Article, "<p>+¶<ul class=tasks><li>Grease the gate first</ul>", "+¶ Grease the gate first"},
	{"reference", score.Documentation, "<p>+¶<div>row()</div><form>Search</form><p>+¶", "+¶ row() +¶"},
	{"adverts", score.Listing, "<h1>+Ferry</h1><div><p>+Oars<p>Sponsored</div>" + each("<p>+#", "A B C D E F"), "+Ferry +A +B +C +D +E +F"},
	{"adverts", score.Documentation, "<h1>+Ferry</h1><dl><dt>+logging<dd>+On</dl><table><tr><td><p>+promoted<td>+Yes</table>" + each("<p>+#", "A B C D E F"),
		"+Ferry +logging +On +promoted +Yes +A +B +C +D +E +F"},
	{"reference", score.Documentation, "<div><p>+¶<p>+¶</div><div><h2>Members</h2><p><a href=/row>row</a>()</div><nav>Top</nav>",
		"+¶ +¶ Members row ()"},
	{"announced", score.Article, "<p>+The tables are here:<ul><li><a href=/a>North</a><li><a href=/b>South</a></ul><p>Top", "+The tables are here: North South"},
	{"announced", score.Article, "<dl><dt>+Return type<dd>Boat</dl><p>+Then moor:<h2>Popular</h2>", "+Return type Boat +Then moor:"},
	{"whole rows", score.Article, "<table><tr><td>+lilo<td>Lilo<td><button>Copy</button><tr><td>grub<td>GRUB</table>", "+lilo Lilo"},
	{"whole rows", score.Article, "<table><tr><td>Home<td>+¶</table>", "+¶"},
	{"cited notes", score.Article, "<p>+¶<sup><a href=#a>1</a></sup> <a href=#b>[Doe21]</a> <a href=#d>Top</a>" +
		"<p id=a>In May.<p id=b>Tides.<p id=c>Uncited.<p id=d>Home", "+¶ 1 [Doe21] Top In May. Tides."},
	{"structures", score.Article, "<table><tr><td><h2>+Members</h2><tr><td>+int<td>row<tr><td>void<td>moor</table>",
		"+Members +int row void moor"},
	{"headline", score.Article, "<h1>Ferry</h1><p>Share<p>+¶", "Ferry +¶"},
	{"key facts", score.Article, "<h1>+Ferry</h1><p>Tags: boats<p>Share<dl><dt>Pay<dd>Weekly<dt>Port<dd>North</dl><p>+¶",
		"+Ferry Pay Weekly Port North +¶"},
	{"key facts", score.Article, "<h1>+Ferry</h1><p><a href=/1.pdf>View PDF</a><p><a href=/>Cite</a><p>+¶", "+Ferry View PDF +¶"},
	{"offer", score.Product, "<h1>Ferry</h1><p>$5<p>In stock<p><select><option>Red <option>Blue</select><p><button>Add to cart</button>",
		"Ferry $5 In stock Red Blue"},
	{"details", score.Product, "<h1>Ferry</h1><p>$5<p>Weight: 2 kg<footer><p>Phone: none</footer>", "Weight: 2 kg"},
	{"reviews", score.Product, "<h1>Ferry</h1><p>$5" + strings.Repeat("<p>-", 99) + each("<div class=review><p># ¶<p>.</div>", "A B C D"),
		"A ¶ B ¶ C ¶"},
	{"listing", score.Listing, each("<p><a href=/># oak oar</a>", "+A +B C D E"), "+A oak oar +B oak oar C oak oar D oak oar E oak oar"},
	{"index", score.Listing, "<h1>+Ferry</h1>" + each("<h2><a href=/># b c</a></h2>", "1 2 3 4 5 6 7 8") +
		"<aside><h2><a href=/>Most read today</a></h2></aside>", "+Ferry 1 b c 2 b c 3 b c 4 b c 5 b c 6 b c 7 b c 8 b c"},
	{"facts amid content", score.Service, "<div><h2>+Season ticket for one adult</h2><p>$9 a month<p>Go<p>+¶</div><p>$1",
		"+Season ticket for one adult $9 a month +¶"},
	{"facts amid content", score.Article, "<div><p>+¶<figure><img><figcaption>The old boat</figcaption><p>Zoom</figure></div><p>Top",
		"+¶ The old boat"},
	{"footnotes", score.Article, "<p>+¶<p>+¶ ¶<div class=footnote><p>1<p>¶</div>", "+¶ +¶ ¶ 1 ¶"},
	{"tables", score.Service, "<p>+¶<table><tr><th>Plan<th>A<th>B<tr><td>Seats<td>1<td>9</table><p>+¶", "+¶ Plan A B Seats 1 9 +¶"},
	{"recipe", score.Article, "<nav>oats</nav><p>Print<p>80 g<p>oats<p>Boil the oats in milk.<p>Rate the oats in stars",
		"80 g oats Boil the oats in milk."},
	{"structures", score.Article, "<table><tr><th>+Pier<th>+Fare<tr><td>North<td>4</table>", "+Pier +Fare North 4"},
	{"like cards", score.Article, "<div class=c><h3>+Oar</h3><p>+$5</div><div class=c><h3>+Sail</h3><p>$9</div><div class=c><h3>Rope</h3><p>$2",
		"+Oar +$5 +Sail $9"},
	{"like cards", score.Article, "<div class=c><h3>+Oar</h3><p>+Buy</div>" + each("<div class=c><h3>#</h3><p>Buy</div>", "+Sail +Rope"),
		"+Oar +Buy +Sail +Rope"},
	{"whole cards", score.Listing, each("<div class=c><h3><a href=/>#</a></h3><p>+¶<p>Sold out<p><button>Compare</button></div>", "A B C"),
		"A +¶ Sold out B +¶ Sold out C +¶ Sold out"},
	{"lists", score.Article, "<ol class=a><li>+Row<li>Moor<ul><li>Tie up<li>Land</ul></ol>", "+Row Moor Tie up Land"},
	{"lists", score.Article, "<ul><li><a href=/>+Home</a><li><a href=/>Fares</a></ul>", "+Home"},
	{"sequel", score.Article, "<p>+¶<p>¶<p>Share<div>¶", "+¶ ¶"},
	{"neighbours", score.Product, "<h1>+Ferry</h1><p>+$5<div>" + each("<div class=c><img><p><a href=/#>+#</a><p>+$9</div>", "A B C"),
		"+Ferry +$5"},
	{"filters", score.Listing, "<div class=has-filters><div class=filters><p>+Red<p>+Blue</div><p>+¶<p>+Oar</div><p>Top", "+¶ +Oar"},
	{"extent", score.Listing, "<h1>+Ferry</h1><p>33 results<p>+Oar<p>1 <a href=/2>2</a> <a href=/3>3</a><p>Top", "+Ferry 33 results +Oar 1 2 3"},
	{"contact", score.Service, "<header><p>Call (800) 555-0100<p>Est. 1999</header><p>+¶", "Call (800) 555-0100 +¶"},
	{"headings", score.Article, "<h2>Fares</h2><p>+¶<h2>Popular</h2><p>¶", "Fares +¶"},
	{"bare headings", score.Article, "<h1>+Ferry</h1><h2>+Contents</h2><p>Fares<h2>+Fares</h2><p>+Four", "+Ferry +Fares +Four"},
	{"bare headings", score.Product, "<h1>+Ferry</h1><h3>+$5</h3><p>Share", "+Ferry +$5"},
	{"repeats", score.Product, "<h1>+Ferry</h1><p>+$5<p>+¶<h2>+Ferry</h2><div>+$5</div><div>+¶</div>", "+Ferry +$5 +¶"},
	{"records", score.Forum, "<article><p>Yes.<aside>+Sent from my boat</aside></article><p>Top", "Yes."},
	{"never nothing", score.Article, "<p>Oar<p>Sail", "Oar Sail"},
}

func TestEachRule(t *testing.T) {
	for _, c := range ruleCases {
		parsed, err := tree.ParseWithin(t.Context(), new(tree.Budget), []byte(strings.ReplaceAll(c.page, "¶", sentence)))
		if err != nil {
			t.Fatal(err)
		}
		about := About{Title: "Ferry", Recipe: []string{"80 g oats", "Boil the oats in milk. Serve."}}
		var records Records
		switch c.kind {
		case score.Product:
			about.Offer = meta.Offer{Name: "Ferry", Price: "5"}
		case score.Forum:
			post := parsed.Body.FirstChild
			records.Main, records.Furniture = append(records.Main, post), append(records.Furniture, post.LastChild)
		}
		page := new(score.Page)
		page.Read(parsed.Body, about.Topic())
		page.Describe(&score.Shipped().Lexicon)
		for i := range page.Odds {
			page.Odds[i] = -score.Unit
		}
		scores := page.Weigh()
		scores.Kinds = [score.Kinds]int32(slices.Repeat([]int32{-4 * score.Unit}, score.Kinds))
		scores.Kinds[c.kind] = 3 * score.Unit

		s := new(selection)
		s.start(&page.Page, scores, about, records)
		for _, text := range s.Texts {
			s.keep[text.Block] = strings.Contains(s.Texts[s.Blocks[text.Block].Texts.First].Node.Data, "+")
		}
		rules[slices.Index(RuleNames(), c.rule)].apply(s)
		var kept []string
		for _, text := range s.Texts {
			if s.keep[text.Block] {
				kept = append(kept, strings.TrimSpace(text.Node.Data))
			}
		}
		if got := strings.ReplaceAll(strings.Join(kept, " "), sentence, "¶"); got != c.want {
			t.Errorf("%s: got %q, want %q", c.rule, got, c.want)
		}
		parsed.Release()
	}
}

func TestAPriceListIsAProductOnlyInAShop(t *testing.T) {
	const src = "<h1>Ferry</h1><table><tr class=odd><td>Adult<td>€12<tr class=even><td>Child<td>€6</table>"
	parsed, err := tree.ParseWithin(t.Context(), new(tree.Budget), []byte(src))
	if err != nil {
		t.Fatal(err)
	}
	defer parsed.Release()
	for documentation, want := range map[int32]bool{-4 * score.Unit: true, -score.Unit: false} {
		about, page := About{Title: "Ferry"}, new(score.Page)
		page.Read(parsed.Body, about.Topic())
		scores := score.Shipped().Score(page)
		scores.Kinds = [score.Kinds]int32(slices.Repeat([]int32{-4 * score.Unit}, score.Kinds))
		scores.Kinds[score.Product], scores.Kinds[score.Documentation] = -3*score.Unit, documentation
		s := new(selection)
		s.start(&page.Page, scores, about, Records{})
		if got := s.product != nil; got != want {
			t.Errorf("with odds of %d for documentation, product = %v", documentation, got)
		}
	}
}

func TestEveryRuleHasACase(t *testing.T) {
	tested := map[string]bool{}
	for _, c := range ruleCases {
		tested[c.rule] = true
	}
	for _, name := range RuleNames() {
		if !tested[name] {
			t.Errorf("%q has none", name)
		}
	}
}
