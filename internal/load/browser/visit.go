package browser

import (
	"context"
	"encoding/json"
	"errors"
	"strings"
	"sync"
	"time"

	"github.com/safefetch/safefetch/internal/fault"
	"github.com/safefetch/safefetch/internal/load/browser/devtools"
)

const (
	// unknownInitiator has the origin of no site.
	unknownInitiator = "about:blank"
	// maxDocuments allows ten client-side redirects.
	maxDocuments = 11
)

// visit is the state of one render, as the browser's events report it.
type visit struct {
	tab      *tab
	fetch    Fetch
	maxBytes int64
	// wantsPictures has images and fonts fetched too.
	wantsPictures bool
	// exchanges has a slot for each call of fetch under way.
	exchanges chan struct{}
	serving   sync.WaitGroup

	mu   sync.Mutex
	over bool
	// frames has the URL of each frame's document.
	frames map[string]string
	// documents counts those that the top frame has held, and mixed says that
	// they were not all of one origin.
	documents int
	mixed     bool
	// leaving says that the top frame is on its way to another document.
	leaving bool
	// refresh is the Refresh header of the top frame's document.
	refresh string
	traffic traffic
	// mayRequest says that the page has a way to ask for something that hooks.js
	// cannot see, so that a request may be on its way to us.
	mayRequest bool
	// obstacle is the failure to report if the page ends up without content.
	obstacle error
}

func newVisit(t *tab, fetch Fetch, maxBytes int64) *visit {
	return &visit{
		tab: t, fetch: fetch, maxBytes: maxBytes,
		exchanges: make(chan struct{}, maxExchanges),
		frames:    map[string]string{},
		traffic:   newTraffic(),
	}
}

func render(ctx context.Context, t *tab, address string, fetch Fetch, maxBytes int64) (page Page, err error) {
	err = newVisit(t, fetch, maxBytes).run(ctx, address, func(ctx context.Context, d *document) (err error) {
		if err = d.startCounters(ctx); err != nil {
			return err
		}
		page, err = d.readWithLater(ctx, maxBytes)
		return err
	})
	return page, err
}

// run loads address, and gives take the document at which the page comes to rest.
func (v *visit) run(ctx context.Context, address string, take taker) error {
	if !isWeb(address) {
		return fault.New(fault.InvalidScheme)
	}
	t := v.tab
	ctx, cancel := t.within(ctx)
	defer func() {
		cancel()
		v.mu.Lock()
		v.over = true
		v.mu.Unlock()
		v.serving.Wait()
	}()
	listener := func(event devtools.Event) { v.receive(ctx, event) }
	t.listener.Store(&listener)

	var outcome struct{ ErrorText string }
	err := t.call(ctx, "Page.navigate", devtools.Params{"url": address}, &outcome)
	if err == nil && outcome.ErrorText != "" {
		err = errors.Join(context.Cause(t.life), v.state().obstacle, errors.New(outcome.ErrorText))
	}
	if err != nil {
		return err
	}
	return v.settle(ctx, take)
}

// spawn runs work on a goroutine that the visit waits for. The caller holds v.mu.
func (v *visit) spawn(work func()) { v.serving.Go(func() { v.tab.guard(work) }) }

func (v *visit) receive(ctx context.Context, event devtools.Event) {
	var params struct {
		pausedRequest
		Frame struct{ ID, URL, UnreachableURL string }
		Entry struct{ Source, Text string }
		URL   string
	}
	if json.Unmarshal(event.Params, &params) != nil {
		return
	}
	v.mu.Lock()
	defer v.mu.Unlock()
	if v.over {
		return
	}
	switch event.Method {
	case "Fetch.requestPaused":
		v.admit(ctx, params.pausedRequest)
	case "Page.frameNavigated":
		v.commit(params.Frame.ID, params.Frame.URL, params.Frame.UnreachableURL)
	case "Page.frameDetached":
		delete(v.frames, params.FrameID)
	case "Page.frameStoppedLoading":
		v.leaving = v.leaving && params.FrameID != v.tab.frame
	case "Page.frameRequestedNavigation":
		v.mayRequest = true
		if params.FrameID == v.tab.frame && !isWeb(params.URL) {
			v.obstacle = foreignScheme()
		}
	case "Page.downloadWillBegin": // of a file that the page made itself
		v.obstacle = fault.New(fault.MIMENotAllowed)
	case "Log.entryAdded":
		// The browser refuses a navigation to a file itself, and says so only here.
		if params.Entry.Source == "security" && strings.HasPrefix(params.Entry.Text, "Not allowed to load local resource") {
			v.obstacle = foreignScheme()
		}
	case "Page.javascriptDialogOpening":
		v.spawn(func() {
			// It fails only when the dialog has gone.
			_ = v.tab.call(ctx, "Page.handleJavaScriptDialog", devtools.Params{"accept": true}, nil)
		})
	}
}

// commit records that a frame holds a new document.
func (v *visit) commit(frame, address, unreachable string) {
	if frame == v.tab.frame {
		if unreachable != "" && isWeb(unreachable) {
			v.tab.end(errors.New("the browser refused to show the page"))
		} else if !isWeb(address) {
			v.tab.end(foreignScheme())
		}
		v.mixed = v.mixed || v.documents > 0 && !sameOrigin(v.frames[frame], address)
		v.documents++
		if v.documents > maxDocuments {
			v.tab.end(fault.New(fault.TooManyRedirects))
		}
		v.leaving = false
	}
	v.frames[frame] = address
}

// initiator names the document behind a request of the given frame.
func (v *visit) initiator(frame string, navigation bool) string {
	top := v.frames[v.tab.frame]
	switch {
	case navigation:
		return top
	case v.mixed:
		// A document can send requests as it unloads, and they arrive under
		// the frame of the document that took its place.
		return unknownInitiator
	case v.frames[frame] != "":
		return v.frames[frame]
	case top != "":
		return top // The frame is new, and its parent is loading it.
	}
	return unknownInitiator
}

// state is what settling needs to know of a visit at one moment.
type state struct {
	documents  int
	leaving    bool
	refresh    string
	overspent  bool
	mayRequest bool
	// awaiting says that a request that may bring content is under way, and
	// moved is when one last began or ended.
	awaiting bool
	moved    time.Time
	obstacle error
}

func (v *visit) state() state {
	v.mu.Lock()
	defer v.mu.Unlock()
	return state{
		documents: v.documents, leaving: v.leaving, refresh: v.refresh, overspent: v.traffic.overspent(),
		awaiting: len(v.traffic.awaited) > 0, moved: v.traffic.moved, obstacle: v.obstacle, mayRequest: v.mayRequest,
	}
}

func foreignScheme() *fault.Error {
	return fault.Hintf(fault.InvalidScheme, "The page sends the browser to an address that is not http or https; use another source.")
}

func isWeb(address string) bool {
	return strings.HasPrefix(address, "http://") || strings.HasPrefix(address, "https://")
}

// sameOrigin compares two URLs as the browser spells them.
func sameOrigin(a, b string) bool { return isWeb(a) && origin(a) == origin(b) }

func origin(address string) string {
	scheme, rest, _ := strings.Cut(address, "://")
	host, _, _ := strings.Cut(rest, "/")
	return scheme + "://" + host
}
