package browser

import (
	"context"
)

// mostScrolls bounds the places that one page is scrolled to.
const mostScrolls = 3

// startCounters scrolls to numbers such as "Boats sold: 0", which a script sets once a visitor gets
// there, and lets them finish. It returns to the top, since a virtual list holds only the rows in view.
func (d *document) startCounters(ctx context.Context) error {
	scrolls := 0
	for scrolls < mostScrolls && d.scrollToCounter(ctx) {
		scrolls++
		if err := d.restAfter(ctx, ""); err != nil {
			return err
		}
	}
	if scrolls == 0 {
		return nil
	}
	return d.restAfter(ctx, "scrollTo({top: 0, behavior: 'instant'});")
}

func (d *document) scrollToCounter(ctx context.Context) (hasScrolled bool) {
	if d.unfinished || endsWithin(ctx, 2*readMargin) || !d.markObserved(ctx) {
		return false
	}
	return d.holds(ctx, d.world, "scrollToCounter()")
}

// restAfter runs a statement, waits for the two frames in which observers learn of a scroll, and then for the page to rest.
func (d *document) restAfter(ctx context.Context, statement string) error {
	const twoFrames = "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(() => done())))"
	if err := d.tab.evaluate(ctx, d.world, statement+twoFrames, nil); err != nil {
		return err
	}
	return d.rest(ctx)
}
