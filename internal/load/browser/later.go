package browser

import (
	"context"
	"fmt"
	"time"

	"github.com/safefetch/safefetch/internal/load/browser/devtools"
)

const (
	// laterSpan is how far a finished page's clock is run forward. Timers further off tend to end a session.
	laterSpan = 5 * time.Second
	// laterWait is how much real time that may take. The clock stands still while a request is unanswered.
	laterWait = time.Second
	// mostTasksAtOnce lets the clock move on a page that is never out of work, such as one that posts messages to itself.
	mostTasksAtOnce = 100
)

// readWithLater reads a document that has come to rest, and again if its timers have more to show, as in
// setTimeout(showPrice, 3000). Waiting for them would slow the many pages whose timers only count visitors, so
// the page's clock is run forward. Timers may also replace content or hang the page, and then the first reading stands.
func (d *document) readWithLater(ctx context.Context, maxBytes int64) (Page, error) {
	const laterTime = laterWait + readMargin
	page, err := d.read(ctx, maxBytes)
	page.Unfinished = d.unfinished
	if err != nil || endsWithin(ctx, laterTime+readMargin) || !d.timerDue(ctx, laterSpan) {
		return page, err
	}
	ctx, cancel := context.WithTimeout(ctx, laterTime)
	defer cancel()
	if !d.gainsLater(ctx) {
		return page, nil
	}
	later, err := d.read(ctx, maxBytes)
	if err != nil {
		return page, nil
	}
	later.Unfinished = page.Unfinished
	return later, nil
}

// gainsLater runs the page's clock forward, and reports whether it then has more content and no less.
func (d *document) gainsLater(ctx context.Context) bool {
	begin := fmt.Sprintf("beginLater(%d)", laterSpan.Milliseconds())
	if d.tab.evaluate(ctx, d.world, begin, nil) != nil || d.runClockForward(ctx) != nil {
		return false
	}
	return d.holds(ctx, d.world, "hasOnlyGained()")
}

// runClockForward uses Chromium's virtual time, which skips only the waits: timers, their requests and the
// watchdogs over those keep the order that a visitor would see.
func (d *document) runClockForward(ctx context.Context) error {
	const overrun = 100 * time.Millisecond // so that the clock does not stop just short of spanEnd
	err := d.tab.call(ctx, "Emulation.setVirtualTimePolicy", devtools.Params{
		"policy":                            "pauseIfNetworkFetchesPending",
		"budget":                            (laterSpan + overrun).Milliseconds(),
		"maxVirtualTimeTaskStarvationCount": mostTasksAtOnce,
	}, nil)
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, laterWait)
	defer cancel()
	// A page that does not get to the end is taken as far as it has come.
	_ = d.tab.evaluate(ctx, d.world, "spanEnd", nil)
	return nil
}
