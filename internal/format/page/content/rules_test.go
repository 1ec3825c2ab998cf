package content

import (
	"strings"
	"testing"

	"github.com/safefetch/safefetch/internal/format/page/content/score"
	"github.com/safefetch/safefetch/internal/format/page/tree"
)

// TestRulesCompleteWhatIsPartlyKept starts each rule from a choice in which
// just the blocks with a "+" in them are kept, whatever the model would say.
func TestRulesCompleteWhatIsPartlyKept(t *testing.T) {
	const sentence = "the early boat is full on two days of every week, and the late one on none."
	card := func(name, price string) string {
		return "<div class=c><h3>" + name + "</h3><p class=p>" + price + "</div>"
	}
	post := func(name, text string) string {
		return "<div class=c><div class=user><p>A<p>" + name + "<p>Member</div><p>" + text + "</div>"
	}
	for name, c := range map[string]struct {
		rule       func(*selection)
		page, want string
	}{
		"a card's missing field": {(*selection).completeCards, card("+Oar", "+$5") + card("+Sail", "$9") + card("Rope", "$2"), "+Oar +$5 +Sail $9"},
		"a field that most lack": {(*selection).completeCards, card("+Oar", "+Buy") + card("+Sail", "Buy") + card("+Rope", "Buy"), "+Oar +Buy +Sail +Rope"},
		"a list's missing step":  {(*selection).completeLists, "<ol class=a><li>+Row<li>Moor<ul><li>Tie up<li>Land</ul></ol>", "+Row Moor Tie up Land"},
		"a menu":                 {(*selection).completeLists, "<ul><li><a href=/>+Home</a><li><a href=/>Fares</a></ul>", "+Home"},
		"posters":                {(*selection).keepPosters, post("Ada", "+Why?") + post("Bo", "+Tides.") + post("Cy", "Spam"), "Ada +Why? Bo +Tides."},
		"a sequel":               {(*selection).keepSequel, "<p>+" + sentence + "<p>" + sentence + "<p>Share<div>" + sentence, "+" + sentence + " " + sentence},
		"closing references":     {(*selection).keepEnding, "<p>+" + sentence + "<ol><li><a href=/>Log</a></ol><ul class=more><li><a href=/>Next</a></ul>", "+" + sentence + " Log"},
		"a bare heading":         {(*selection).dropBareHeadings, "<h1>+Ferry</h1><h2>+Contents</h2><p>Fares<h2>+Fares</h2><p>+Four", "+Ferry +Fares +Four"},
		"a recipe":               {(*selection).keepRecipe, "<nav>oats</nav><p>Print<p>80 g<p>oats<p>Boil the oats in milk.<p>Rate the oats in stars", "80 g oats Boil the oats in milk."},
	} {
		parsed, err := tree.Parse([]byte(c.page))
		if err != nil {
			t.Fatal(err)
		}
		page, p := new(score.Page), new(selection)
		about := About{Title: "Ferry", Recipe: []string{"80 g oats", "Boil the oats in milk. Serve."}}
		page.Read(parsed.Body, about.Topic())
		page.Describe(&score.Shipped().Lexicon)
		p.start(&page.Page, page.Weigh(), about, Records{})
		p.Kinds = [score.Kinds]int32{score.Forum: score.Unit}
		for _, text := range p.Texts {
			p.keep[text.Block] = strings.Contains(text.Node.Data, "+")
		}
		c.rule(p)
		p.choice().Prune()
		if got := tree.Text(parsed.Body, 1000); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
		parsed.Release()
	}
}
