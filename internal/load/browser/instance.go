package browser

import (
	"context"
	"errors"
	"sync/atomic"
	"time"

	"github.com/safefetch/safefetch/internal/fault"
	"github.com/safefetch/safefetch/internal/load/browser/devtools"
	"github.com/safefetch/safefetch/internal/load/browser/process"
)

const (
	// maxMessageBytes caps a message from the browser. A request's body is in
	// its message twice, so this admits bodies of about 3 MiB.
	maxMessageBytes = 8 << 20
	// answerLimit is how long the browser may take over a command that runs no
	// page's code before it is taken for hung.
	answerLimit    = 20 * time.Second
	memoryInterval = 100 * time.Millisecond
)

// instance is one run of the browser program.
type instance struct {
	life context.Context
	stop context.CancelFunc

	// started is closed once the fields below it are set.
	started  chan struct{}
	startErr error
	info     Info
	process  *process.Process
	conn     *devtools.Conn

	// spare hands over the tab that is prepared ahead of need.
	spare chan *tab
	// The next is prepared when a render waits for one, or there is a lull.
	wanted, lull chan struct{}
	// busy counts the tabs that hold a page, and woken says that it has risen.
	busy  atomic.Int32
	woken chan struct{}
	// hasServed says that a tab has been asked for.
	hasServed atomic.Bool
}

func newInstance() *instance {
	in := &instance{
		started: make(chan struct{}), woken: make(chan struct{}, 1),
		spare: make(chan *tab), wanted: make(chan struct{}), lull: make(chan struct{}),
	}
	in.life, in.stop = context.WithCancel(context.Background())
	return in
}

func (in *instance) ended() bool { return in.life.Err() != nil }

// run is the instance's whole life. It returns when nothing of it is left.
func (in *instance) run(options Options, b barriers) {
	if in.startErr = in.start(options, b); in.startErr != nil {
		if in.process != nil { // A panic may have left it running.
			in.process.Stop()
		}
		in.stop()
		close(in.started)
		return
	}
	close(in.started)
	defer in.process.Stop()
	defer in.stop()
	go in.guard(in.prepareTabs)
	var check <-chan time.Time
	for {
		select {
		case <-in.woken:
		case <-check:
			in.process.LimitMemory()
			check = nil
		case <-in.conn.Done():
			return
		case <-in.life.Done():
			return
		}
		if check == nil && in.busy.Load() > 0 {
			check = time.After(memoryInterval)
		}
	}
}

// guard runs the work of a goroutine. A panic costs this run of the browser, and not the process.
func (in *instance) guard(work func()) {
	if safely(work) != nil {
		in.stop()
	}
}

// safely returns a panic in work as an error.
func safely(work func()) (err error) {
	defer fault.Recover(&err)
	work()
	return nil
}

// prepareTabs keeps one tab ready, since opening one costs more than a small
// page does. A browser that cannot open a tab is stopped, and so replaced.
func (in *instance) prepareTabs() {
	defer in.stop()
	for {
		t, err := newTab(in)
		if err != nil {
			return
		}
		select {
		case in.spare <- t:
		case <-in.life.Done():
			return
		}
		// Opening a tab starts a process, which would slow the page that is loading.
		select {
		case <-in.wanted:
		case <-in.lull:
		case <-in.life.Done():
			return
		}
	}
}

// noteLull says that a render has done its heavy work. It counts only while no
// tab is ready or being prepared.
func (in *instance) noteLull() {
	select {
	case in.lull <- struct{}{}:
	default:
	}
}

// takeTab returns a tab that has held no page and is known to be alive.
func (in *instance) takeTab(ctx context.Context) (*tab, error) {
	var t *tab
	select {
	case t = <-in.spare:
	default:
	}
	// A later render that finds no tab ready, or another one at work, is one of a run.
	isInARow := in.hasServed.Swap(true) && (t == nil || in.busy.Load() > 0)
	for t == nil {
		select {
		case t = <-in.spare:
		case in.wanted <- struct{}{}:
		case <-in.life.Done():
			return nil, devtools.ErrClosed
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
	in.busy.Add(1)
	select {
	case in.woken <- struct{}{}:
	default:
	}
	if err := t.catchUp(ctx); err != nil {
		t.close()
		if errors.Is(err, devtools.ErrClosed) {
			in.stop() // At once, so that the caller's next try gets a new instance.
		}
		return nil, err
	}
	if isInARow { // The next render would wait longer for its tab than this one loses by sharing the machine.
		in.noteLull()
	}
	return t, nil
}
