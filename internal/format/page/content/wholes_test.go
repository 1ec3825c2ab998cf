package content

import (
	"strings"
	"testing"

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
		rule       func(*Page)
		page, want string
	}{
		"a card's missing field": {(*Page).completeCards, card("+Oar", "+$5") + card("+Sail", "$9") + card("Rope", "$2"), "+Oar +$5 +Sail $9"},
		"a field that most lack": {(*Page).completeCards, card("+Oar", "+Buy") + card("+Sail", "Buy") + card("+Rope", "Buy"), "+Oar +Buy +Sail +Rope"},
		"a list's missing step":  {(*Page).completeLists, "<ol class=a><li>+Row<li>Moor<ul><li>Tie up<li>Land</ul></ol>", "+Row Moor Tie up Land"},
		"a menu":                 {(*Page).completeLists, "<ul><li><a href=/>+Home</a><li><a href=/>Fares</a></ul>", "+Home"},
		"posters":                {(*Page).keepPosters, post("Ada", "+Why?") + post("Bo", "+Tides.") + post("Cy", "Spam"), "Ada +Why? Bo +Tides."},
		"a sequel":               {(*Page).keepSequel, "<p>+" + sentence + "<p>" + sentence + "<p>Share<div>" + sentence, "+" + sentence + " " + sentence},
		"closing references":     {(*Page).keepEnding, "<p>+" + sentence + "<ol><li><a href=/>Log</a></ol><ul class=more><li><a href=/>Next</a></ul>", "+" + sentence + " Log"},
		"a bare heading":         {(*Page).dropBareHeadings, "<h1>+Ferry</h1><h2>+Contents</h2><p>Fares<h2>+Fares</h2><p>+Four", "+Ferry +Fares +Four"},
		"a recipe":               {(*Page).keepRecipe, "<nav>oats</nav><p>Print<p>80 g<p>oats<p>Boil the oats in milk.<p>Rate the oats in stars", "80 g oats Boil the oats in milk."},
	} {
		parsed, err := tree.Parse([]byte(c.page))
		if err != nil {
			t.Fatal(err)
		}
		p := new(Page)
		p.Read(parsed.Body, About{Title: "Ferry", Recipe: []string{"80 g oats", "Boil the oats in milk. Serve."}})
		p.Scores, p.keep, p.kinds[Forum] = make([]int32, p.Len()), make([]bool, p.Len()), Unit
		p.weigh()
		for i, text := range p.Texts() {
			p.keep[i] = strings.Contains(text.Data, "+")
		}
		c.rule(p)
		p.choice().Prune()
		if got := tree.Text(parsed.Body, 1000); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
		parsed.Release()
	}
}
