package browser

import (
	"context"
	_ "embed"
	"encoding/json"
	"fmt"
	"time"

	"github.com/safefetch/safefetch/internal/hiding"
	"github.com/safefetch/safefetch/internal/load/browser/devtools"
)

var (
	//go:embed scripts/tree.js
	treeScript string
	//go:embed scripts/look.js
	lookScript string
	//go:embed scripts/later.js
	laterScript string
	//go:embed scripts/counters.js
	countersScript string
	//go:embed scripts/colour.js
	colourScript string
	//go:embed scripts/markup.js
	markupScript string
	//go:embed scripts/hidden.js
	hiddenScript string
	//go:embed scripts/serialise.js
	serialiseScript string
)

// hooks is what scripts/hooks.js leaves in the page's own world.
const hooks = "window[Symbol.for('safefetch')]"

// observedMark is the attribute, as a JavaScript string, by which the page's world tells ours what waits to be scrolled to.
const observedMark = "'data-safefetch-observed'"

// pieceLength is how many UTF-16 units of a document one message carries. JSON
// spends at most six bytes on each, which keeps it under maxMessageBytes.
const pieceLength = 1 << 20

// reader reads the top frame's document from an isolated world, which shares
// the page's DOM but none of its JavaScript.
type reader struct {
	tab   *tab
	world world
}

func newReader(ctx context.Context, t *tab) (reader, error) {
	var made struct{ ExecutionContextID world }
	if err := t.call(ctx, "Page.createIsolatedWorld", devtools.Params{"frameId": t.frame}, &made); err != nil {
		return reader{}, err
	}
	r := reader{tab: t, world: made.ExecutionContextID}
	scripts := hiding.Script() + "const OBSERVED = " + observedMark + ";\n" +
		treeScript + lookScript + laterScript + countersScript + colourScript + hiddenScript + markupScript + serialiseScript
	return r, t.evaluate(ctx, r.world, scripts, nil)
}

func (r reader) look(ctx context.Context, refreshHeader string) (l look, err error) {
	argument, _ := json.Marshal(refreshHeader) // A string always marshals.
	err = r.tab.evaluate(ctx, r.world, "look("+string(argument)+")", &l)
	if err == nil && l.Huge {
		err = tooComplex("has too many parts")
	}
	return l, err
}

// holds reports whether an expression is true in a world. One that fails is not.
func (r reader) holds(ctx context.Context, w world, expression string) (isTrue bool) {
	return r.tab.evaluate(ctx, w, expression, &isTrue) == nil && isTrue
}

// timerDue reports whether one of the page's timers fires within the given time.
func (r reader) timerDue(ctx context.Context, within time.Duration) bool {
	return within > 0 && r.holds(ctx, 0, fmt.Sprintf(hooks+".timerDue(%d) === true", within.Milliseconds()))
}

// isAnimating reports whether a script is drawing frame after frame.
func (r reader) isAnimating(ctx context.Context) bool {
	const longestFrame = 300 * time.Millisecond
	return r.holds(ctx, 0, fmt.Sprintf(hooks+".askedForFrame(%d) === true", longestFrame.Milliseconds()))
}

// isIdle reports whether the page has nothing under way, and no timer due within the given time.
func (r reader) isIdle(ctx context.Context, within time.Duration) bool {
	return r.holds(ctx, 0, fmt.Sprintf(hooks+".isIdle(%d)", within.Milliseconds()))
}

// markObserved reports whether there is anything to mark. A page that has broken the hooks only has more of its content marked hidden.
func (r reader) markObserved(ctx context.Context) bool {
	return r.holds(ctx, 0, hooks+".markObserved("+observedMark+") === true")
}

func (r reader) read(ctx context.Context, maxBytes int64) (Page, error) {
	r.markObserved(ctx)
	var summary struct {
		URL  string
		Huge bool
	}
	if err := r.tab.evaluate(ctx, r.world, fmt.Sprintf("serialise(%d)", maxBytes), &summary); err != nil {
		return Page{}, err
	}
	page := Page{URL: summary.URL}
	for !summary.Huge && int64(len(page.HTML)) <= maxBytes {
		var piece struct {
			Text string
			More bool
		}
		if err := r.tab.evaluate(ctx, r.world, fmt.Sprintf("nextPiece(%d)", pieceLength), &piece); err != nil {
			return Page{}, err
		}
		page.HTML = append(page.HTML, piece.Text...)
		if !piece.More && int64(len(page.HTML)) <= maxBytes {
			return page, nil
		}
	}
	return Page{}, tooComplex("is too large")
}
