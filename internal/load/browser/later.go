package browser

import (
	"context"
	"fmt"
	"time"
)

const (
	// laterTimers is how far ahead a finished page's timeouts are run. Those further off tend to end a session.
	laterTimers = 5 * time.Second
	// laterTime is what they get to show their effect and have it read.
	laterTime = time.Second + readMargin
)

// readWithLater reads a document that has come to rest, and again if its timeouts have more to show, as in
// setTimeout(showPrice, 3000). Waiting for them would slow the many pages whose timers only count visitors, so
// they are run at once. They may also hide the page or hang it, and then the first reading stands.
func (d *document) readWithLater(ctx context.Context, maxBytes int64) (Page, error) {
	page, err := d.read(ctx, maxBytes)
	page.Unfinished = d.unfinished
	deadline, hasDeadline := ctx.Deadline()
	if err != nil || hasDeadline && time.Until(deadline) < laterTime+readMargin || !d.timerDue(ctx, laterTimers) {
		return page, err
	}
	ctx, cancel := context.WithTimeout(ctx, laterTime)
	defer cancel()
	if !d.growsLater(ctx) {
		return page, nil
	}
	later, err := d.read(ctx, maxBytes)
	if err != nil {
		return page, nil
	}
	later.Unfinished = page.Unfinished || d.unfinished
	return later, nil
}

// growsLater runs the page's timeouts early, and reports whether it then has more content.
func (d *document) growsLater(ctx context.Context) bool {
	before, err := d.look(ctx, "")
	var hasRun bool
	if err == nil {
		err = d.tab.evaluate(ctx, 0, fmt.Sprintf(hooks+".runEarly(%d)", laterTimers.Milliseconds()), &hasRun)
	}
	if err != nil || !hasRun || d.rest(ctx) != nil {
		return false
	}
	after, err := d.look(ctx, "")
	return err == nil && after.Content > before.Content
}
