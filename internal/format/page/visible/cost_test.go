package visible

import (
	"context"
	"errors"
	"strconv"
	"strings"
	"testing"

	"github.com/safefetch/safefetch/internal/format/page/tree"
)

// numbered repeats a piece of markup, with its number in place of each "§".
func numbered(piece string, count int) string {
	var page strings.Builder
	for i := range count {
		page.WriteString(strings.ReplaceAll(piece, "§", strconv.Itoa(i)))
	}
	return page.String()
}

func TestRepetitionCostsLinearWork(t *testing.T) {
	const card = `<a href=/p>Pump</a><b class=old>GONE</b>`
	for name, c := range map[string]struct{ head, piece string }{
		"one style in every card": {"", `<li class=card><style>.card{color:#222;background:#fff}.card a{color:#036}` +
			`.card .old{display:none}.card:hover a{opacity:1}</style>` + card},
		"the same selectors with other values": {"",
			`<li class=card><style>.card{color:rgb(0,§,0)}.card .old{opacity:0;width:§px}</style>` + card},
		"rules for each card's id": {"", `<li id=c§><style>#c§ a{color:#036}#c§>.old{display:none}</style>` + card},
		"rules for each card's class": {"",
			`<li class="card c§"><style>.card.c§ *{color:#036}body .card.c§ b{display:none}</style>` + card},
		"one component's shadow root": {"", `<x-card><template shadowrootmode=open><style>a{color:#036}.old{display:none}</style>` + card +
			`</template></x-card>`},
		"later siblings":            {`<style>#a ~ b{display:none}#b ~ a{display:none}</style><i id=a></i><p><i id=b></i></p>`, card},
		"later siblings that nest":  {`<style>#a ~ div b{display:none}</style><i id=a></i>`, `<div><div>` + card + `</div></div>`},
		"earlier siblings":          {`<style>a:has(~ hr){display:none}b:has(~ a),b:last-child{display:none}</style>`, card},
		"a :has on their container": {`<style>main:not(:has(hr)) b{display:none}</style><main>`, `<p>` + card},
	} {
		steps := func(count int) int {
			page, err := tree.ParseWithin(t.Context(), new(tree.Budget), []byte(c.head+numbered(c.piece, count)))
			if err != nil {
				t.Fatal(err)
			}
			defer page.Release()
			before := page.Budget.StyleSteps()
			if _, err := Prune(t.Context(), page, page.Body, false); err != nil {
				t.Fatalf("%s: %v", name, err)
			}
			if text := tree.Text(page.Body, 1<<20); strings.Count(text, "Pump") != count || strings.Contains(text, "GONE") {
				t.Errorf("%s: left %.60q", name, text)
			}
			return before - page.Budget.StyleSteps()
		}
		if few, many := steps(400), steps(1600); many > 5*few {
			t.Errorf("%s: four times the cards took %d steps, not %d", name, many, 4*few)
		}
	}
}

func TestMatchingStopsWithItsContext(t *testing.T) {
	src := "<style>" + numbered(`p[title="§"]{display:none}`, 2000) + "</style>" + numbered("<p>a", 2000)
	page, err := tree.ParseWithin(t.Context(), new(tree.Budget), []byte(src))
	if err != nil {
		t.Fatal(err)
	}
	defer page.Release()
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Prune(ctx, page, page.Body, false); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
