package browser

import (
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"sync/atomic"

	"github.com/safefetch/safefetch/internal/fault"
	"github.com/safefetch/safefetch/internal/load/browser/devtools"
)

//go:embed scripts/hooks.js
var hooksScript string

// tab is a page in a browser context of its own, which shares no cookie, storage
// or cache with another. It serves one render.
type tab struct {
	instance *instance
	context  string
	// frame identifies the top frame.
	frame   string
	session devtools.Session
	// life ends, with the cause, when the tab can no longer answer.
	life     context.Context
	end      context.CancelCauseFunc
	listener atomic.Pointer[func(devtools.Event)]
}

func newTab(in *instance) (*tab, error) {
	ctx, cancel := context.WithTimeout(in.life, answerLimit)
	defer cancel()
	var made struct{ BrowserContextID, TargetID, SessionID string }
	var err error
	call := func(session devtools.Session, method string, params devtools.Params) {
		if err == nil {
			err = session.Call(ctx, method, params, &made)
		}
	}
	own := in.conn.Session("")
	call(own, "Target.createBrowserContext", nil)
	call(own, "Browser.setDownloadBehavior", devtools.Params{"behavior": "deny", "browserContextId": made.BrowserContextID})
	call(own, "Target.createTarget", devtools.Params{"url": "about:blank", "browserContextId": made.BrowserContextID})
	call(own, "Target.attachToTarget", devtools.Params{"targetId": made.TargetID, "flatten": true})
	if err != nil {
		return nil, err
	}

	t := &tab{instance: in, context: made.BrowserContextID, frame: made.TargetID, session: in.conn.Session(made.SessionID)}
	t.life, t.end = context.WithCancelCause(in.life)
	t.session.Listen(t.receive)
	// Runtime and Network events stay off: a page could flood the pipe with them.
	call(t.session, "Fetch.enable", nil)
	call(t.session, "Page.enable", nil)
	call(t.session, "Log.enable", nil)
	call(t.session, "Page.addScriptToEvaluateOnNewDocument", devtools.Params{"source": hooksScript})
	return t, err
}

func (t *tab) receive(event devtools.Event) {
	switch event.Method {
	case "Inspector.targetCrashed":
		t.end(fault.Hintf(fault.BrowserFailed, "The page crashed in the browser, most likely by using too much memory; "+
			"try without use_playwright."))
	case "Inspector.detached":
		t.end(errors.New("the tab was closed"))
	case devtools.Oversized:
		t.end(tooComplex("sends too much data"))
	default:
		if listener := t.listener.Load(); listener != nil {
			t.guard(func() { (*listener)(event) })
		}
	}
}

// guard runs work for the tab's page. A panic fails that page alone.
func (t *tab) guard(work func()) {
	if err := safely(work); err != nil {
		t.end(err)
	}
}

// within returns a context that also ends when the tab does.
func (t *tab) within(ctx context.Context) (context.Context, func()) {
	ctx, cancel := context.WithCancelCause(ctx)
	stop := context.AfterFunc(t.life, func() { cancel(context.Cause(t.life)) })
	return ctx, func() {
		stop()
		cancel(nil)
	}
}

func (t *tab) call(ctx context.Context, method string, params devtools.Params, result any) error {
	if err := context.Cause(t.life); err != nil {
		return err
	}
	ctx, cancel := t.within(ctx)
	defer cancel()
	return t.session.Call(ctx, method, params, result)
}

// catchUp returns once the page has answered, and so once its earlier events have come.
// The browser holds the question back while a navigation is being committed.
func (t *tab) catchUp(ctx context.Context) error { return t.call(ctx, "Page.getFrameTree", nil, nil) }

// world is a JavaScript execution context. The zero world is the page's own.
type world int

// evaluate runs expression in w, awaits it, and decodes its value into result.
func (t *tab) evaluate(ctx context.Context, w world, expression string, result any) error {
	params := devtools.Params{"expression": expression, "returnByValue": true, "awaitPromise": true}
	if w != 0 {
		params["contextId"] = w
	}
	var reply struct {
		Result struct {
			Value       json.RawMessage
			Description string
		}
		ExceptionDetails *struct{}
	}
	if err := t.call(ctx, "Runtime.evaluate", params, &reply); err != nil {
		return err
	}
	if reply.ExceptionDetails != nil {
		return errors.New("script failed: " + reply.Result.Description)
	}
	if result == nil {
		return nil
	}
	return json.Unmarshal(reply.Result.Value, result)
}

// close discards the tab's context, which also ends a page that is stuck. It
// does not wait for the browser.
func (t *tab) close() {
	t.end(nil)
	in := t.instance
	in.noteLull()
	go in.guard(func() {
		defer in.busy.Add(-1)
		if t.dispose() != nil {
			in.stop()
		}
	})
}

func (t *tab) dispose() error {
	t.end(nil)
	t.session.Listen(nil)
	ctx, cancel := context.WithTimeout(t.instance.life, answerLimit)
	defer cancel()
	return t.instance.conn.Session("").Call(ctx, "Target.disposeBrowserContext", devtools.Params{"browserContextId": t.context}, nil)
}

// tooComplex is the failure of a page that does what deed says.
func tooComplex(deed string) *fault.Error {
	return fault.Hintf(fault.TooComplex, "The page %s to render safely; try without use_playwright, or use another source.", deed)
}
