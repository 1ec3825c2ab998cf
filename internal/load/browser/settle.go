package browser

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/safefetch/safefetch/internal/fault"
	"github.com/safefetch/safefetch/internal/flight"
	"github.com/safefetch/safefetch/internal/load/browser/devtools"
)

const (
	// realText is how many characters outside a page's navigation make content.
	realText = 150
	// flicker is a change of length that is a clock or a carousel, not content.
	flicker = 40

	// countingPause is the longest that a number which counts up stays the same, as it slows toward its end.
	countingPause = 600 * time.Millisecond

	lookInterval = 10 * time.Millisecond
	// readMargin is kept free before the deadline to read and convert the page.
	readMargin = time.Second
)

// patience says how long to wait for each sign that more is coming.
type patience struct {
	// quiet is how long text and requests must have been still.
	quiet time.Duration
	// request is how long an unanswered request counts; after that it is taken
	// for a stream or a long poll.
	request time.Duration
	// timer is how long after the last change of text a timer may be due.
	timer time.Duration
	// total bounds the wait on a page that never rests.
	total time.Duration
}

// patienceFor is short once there is content to return, and long while there is none.
func patienceFor(l look) patience {
	if l.ready() {
		return patience{quiet: 100 * time.Millisecond, request: 3 * time.Second, timer: time.Second, total: 5 * time.Second}
	}
	wait := patience{quiet: 300 * time.Millisecond, request: 10 * time.Second, timer: 4 * time.Second, total: 12 * time.Second}
	if l.blank() {
		// Workers, animations and storage give no sign that they are at work.
		wait.quiet = 1500 * time.Millisecond
	}
	return wait
}

// look is the page's text at one moment.
type look struct {
	// Chars counts visible text, and Content the part outside navigation.
	Chars, Content int
	// Figures is a hash of the digits in its short texts.
	Figures int32
	// Loading says that the document is being parsed or says that it is loading,
	// and Busy that it shows a less sure sign, such as a spinner.
	Loading, Busy bool
	// Redirecting says that a refresh is about to load another page.
	Redirecting bool
	// Huge says that the DOM is past its limit.
	Huge bool
}

func (l look) hasContent() bool { return l.Content >= realText }

func (l look) ready() bool { return l.hasContent() && !l.Loading && !l.Busy }

// blank tells a page that has yet to show anything from one that is just short.
func (l look) blank() bool { return l.Content == 0 || !l.hasContent() && (l.Loading || l.Busy) }

// progress follows the text of one document over time.
type progress struct {
	last       look
	most       int
	hadContent bool
	// since is when the wait began, which it does anew when content first shows,
	// and changed is when text last did.
	since, changed time.Time
	// counted is when a figure last changed.
	counted time.Time
}

func (p *progress) note(l look, now time.Time) {
	if !p.since.IsZero() && l.Figures != p.last.Figures {
		p.counted = now
	}
	if p.since.IsZero() || l.ready() && !p.hadContent {
		p.since, p.changed, p.hadContent = now, now, l.ready()
	}
	if l.Chars > p.most || l.ready() != p.last.ready() || max(l.Chars-p.last.Chars, p.last.Chars-l.Chars) > flicker {
		p.changed = now
	}
	p.last, p.most = l, max(p.most, l.Chars)
}

// resting reports whether text and requests give no reason to wait.
func (p *progress) resting(s state, now time.Time) bool {
	wait := patienceFor(p.last)
	if s.awaiting && now.Sub(s.moved) < wait.request || p.last.Redirecting {
		return false
	}
	return now.Sub(p.changed) >= wait.quiet && now.Sub(s.moved) >= wait.quiet
}

// exhausted reports whether to take the page as it is.
func (p *progress) exhausted(now, deadline time.Time) bool {
	late := !deadline.IsZero() && deadline.Sub(now) < readMargin
	return now.Sub(p.since) >= patienceFor(p.last).total || late && p.last.Chars > 0
}

// taker takes what the caller came for from a document that has come to rest.
// It is called again if the page moves on meanwhile.
type taker func(context.Context, *document) error

// settle follows the top frame from document to document until one comes to rest.
func (v *visit) settle(ctx context.Context, take taker) error {
	for {
		before := v.state()
		if before.documents > 0 && !before.leaving {
			err := v.settleDocument(ctx, before, take)
			if _, isRefusal := errors.AsType[*devtools.Error](err); isRefusal {
				// The browser may fail a script for a navigation that it has yet to report.
				err = cmp.Or(v.tab.catchUp(ctx), err)
			}
			// A navigation voids both a result and a failure: the world that
			// gave it may belong to another document by now.
			if !v.state().hasLeft(before) && !errors.Is(err, errMovedOn) {
				return err
			}
		}
		if err := flight.Sleep(ctx, lookInterval); err != nil {
			return err
		}
	}
}

var errMovedOn = errors.New("the page moved on to another document")

func (s state) hasLeft(before state) bool { return s.documents != before.documents || s.leaving }

// document is one document of the top frame.
type document struct {
	reader
	visit *visit
	// initial is the visit's state when the document was first seen.
	initial state
	// unfinished is set by rest; see [Page].
	unfinished bool
}

func (v *visit) settleDocument(ctx context.Context, before state, take taker) error {
	r, err := newReader(ctx, v.tab)
	if err != nil {
		return err
	}
	d := &document{reader: r, visit: v, initial: before}
	if err := d.rest(ctx); err != nil {
		return err
	}
	return take(ctx, d)
}

// rest waits until the document is at rest, or must be taken as it is.
func (d *document) rest(ctx context.Context) error {
	deadline, _ := ctx.Deadline()
	var p progress
	// idle says that the page had nothing left to do when it was last asked.
	idle := false
	for {
		start := time.Now()
		l, err := d.look(ctx, d.initial.refresh)
		if err != nil {
			return err
		}
		now, s := time.Now(), d.visit.state()
		if s.hasLeft(d.initial) {
			return errMovedOn
		}
		p.note(l, now)
		mayBeDone := l.ready() && !l.Redirecting && !s.awaiting && !s.mayRequest
		// The look shows the page as it was at start, so rest is judged then.
		rested := idle && mayBeDone || p.resting(s, start) && !d.mayChangeSoon(ctx, &p, now)
		if rested || p.exhausted(now, deadline) {
			d.unfinished = !rested || s.awaiting || s.overspent || l.Loading
			return failureOf(l, s)
		}
		idle = mayBeDone && d.isIdle(ctx, patienceFor(l).timer)
		if idle {
			continue
		}
		if l.ready() {
			d.tab.instance.noteLull()
		}
		// A large page gets at least half of the time for itself.
		if err := flight.Sleep(ctx, max(lookInterval, min(now.Sub(start), 20*lookInterval))); err != nil {
			return err
		}
	}
}

// mayChangeSoon reports whether a timer is about to fire, or a number is still counting up, as from $22,786 to $98,000.
func (d *document) mayChangeSoon(ctx context.Context, p *progress, now time.Time) bool {
	isCounting := now.Sub(p.counted) < countingPause && d.isAnimating(ctx)
	return isCounting || d.timerDue(ctx, patienceFor(p.last).timer-now.Sub(p.changed))
}

// failureOf returns why a page that is to be taken is of no use, or nil.
func failureOf(l look, s state) error {
	switch {
	case !l.hasContent() && s.obstacle != nil:
		return s.obstacle
	case l.blank() && s.awaiting:
		return fault.Hintf(fault.BrowserTimeout, "The page waits for a response that does not end; try again later, or use another source.")
	}
	return nil
}

// endsWithin reports whether ctx has a deadline that is less than d away.
func endsWithin(ctx context.Context, d time.Duration) bool {
	deadline, hasDeadline := ctx.Deadline()
	return hasDeadline && time.Until(deadline) < d
}
