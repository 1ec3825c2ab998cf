package browser

import (
	"context"
	"encoding/json"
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
func (in *instance) run(path string, b barriers) {
	if in.startErr = in.start(path, b); in.startErr != nil {
		in.stop()
		close(in.started)
		return
	}
	close(in.started)
	defer in.process.Stop()
	defer in.stop()
	go in.prepareTabs()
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

func (in *instance) start(wanted string, b barriers) error {
	path, ok := process.Find(wanted)
	if !ok && wanted != "" {
		return fault.Hintf(fault.NoBrowser, "WEBFETCH_BROWSER names no program that can be run; set it to an installed chromium-headless-shell, Chromium, Chrome or Edge, or unset it.")
	}
	if !ok {
		return fault.New(fault.NoBrowser)
	}
	err := in.launch(path, b)
	if err != nil && b.namespace && !in.ended() {
		// Containers and some distributions forbid user namespaces, and a snap
		// or a setuid sandbox cannot start inside one. The flags still hold.
		b.namespace = false
		err = in.launch(path, b)
	}
	if err != nil {
		return fault.Hintf(fault.BrowserFailed, "The browser did not start; the operator can see why with `safefetch doctor`.").Because(err)
	}
	return nil
}

func (in *instance) launch(path string, b barriers) (err error) {
	command := process.Command{Path: path, Flags: append(commonFlags(), b.flags...), Preferences: preferences, Namespace: b.namespace}
	if in.process, err = process.Start(command); err != nil {
		return err
	}
	in.conn = devtools.New(in.process.Messages, in.process.Commands, maxMessageBytes)
	own := in.conn.Session("")
	ctx, cancel := context.WithTimeout(in.life, answerLimit)
	defer cancel()

	// What no tab claims comes here: popups, shared workers and service workers.
	own.Listen(func(event devtools.Event) {
		var paused pausedRequest
		if event.Method == "Fetch.requestPaused" && json.Unmarshal(event.Params, &paused) == nil {
			go refuse(in.life, own, paused.ID)
		}
	})
	var version struct{ Product string }
	if err = own.Call(ctx, "Browser.getVersion", nil, &version); err == nil {
		err = own.Call(ctx, "Fetch.enable", nil, nil)
	}
	if err != nil {
		return in.process.Explain(err)
	}
	in.info = Info{Path: path, Version: version.Product, Namespace: b.namespace, Sandbox: sandboxed()}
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
	if err := t.call(ctx, "Page.getFrameTree", nil, nil); err != nil {
		t.close()
		if errors.Is(err, devtools.ErrClosed) {
			in.stop() // At once, so that the caller's next try gets a new instance.
		}
		return nil, err
	}
	return t, nil
}
