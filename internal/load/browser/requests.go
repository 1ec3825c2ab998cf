package browser

import (
	"bytes"
	"cmp"
	"context"
	"net/http"
	"slices"
	"strings"

	"github.com/safefetch/safefetch/internal/fault"
	"github.com/safefetch/safefetch/internal/load/browser/devtools"
)

// pausedRequest is the event Fetch.requestPaused.
type pausedRequest struct {
	ID           string `json:"requestId"`
	RedirectedID string `json:"redirectedRequestId"`
	FrameID      string
	ResourceType string
	Request      struct {
		Method, URL     string
		Headers         map[string]string
		PostDataEntries []struct{ Bytes []byte }
	}
}

// admit decides on a request and starts to serve it. The caller holds v.mu.
func (v *visit) admit(ctx context.Context, paused pausedRequest) {
	request := v.describe(paused)
	if !v.wanted(paused, request) {
		v.spawn(func() { refuse(ctx, v.tab.session, paused.ID) })
		return
	}
	if !v.traffic.spend(1, int64(len(request.Body))) {
		v.obstacle = overBudget()
		if request.Navigation {
			v.tab.end(v.obstacle)
		}
		v.spawn(func() { refuse(ctx, v.tab.session, paused.ID) })
		return
	}
	v.leaving = v.leaving || request.Navigation
	v.traffic.begin(paused.ID, request, paused.ResourceType == "XHR" || paused.ResourceType == "Fetch")
	v.spawn(func() {
		if err := v.serve(ctx, paused.ID, request); err != nil {
			if request.Navigation && ctx.Err() == nil {
				v.failNavigation(err)
			}
			refuse(ctx, v.tab.session, paused.ID)
		}
		v.mu.Lock()
		defer v.mu.Unlock()
		v.traffic.end(paused.ID)
	})
}

func (v *visit) describe(paused pausedRequest) Request {
	request := Request{
		Method:     paused.Request.Method,
		URL:        paused.Request.URL,
		Header:     http.Header{},
		Navigation: paused.ResourceType == "Document" && paused.FrameID == v.tab.frame,
	}
	for name, value := range paused.Request.Headers {
		request.Header.Set(name, value)
	}
	for _, entry := range paused.Request.PostDataEntries {
		request.Body = append(request.Body, entry.Bytes...)
	}
	if earlier, ok := v.traffic.chains[paused.RedirectedID]; ok {
		delete(v.traffic.chains, paused.RedirectedID)
		request.Redirects = append(slices.Clip(earlier.Redirects), earlier.URL)
		request.Initiator = earlier.Initiator
	} else {
		request.Initiator = v.initiator(paused.FrameID, request.Navigation)
	}
	return request
}

// wanted reports whether a request can add to what is read or pictured.
func (v *visit) wanted(paused pausedRequest, request Request) bool {
	switch paused.ResourceType {
	case "Image", "Font":
		return v.wantsPictures
	case "Media", "TextTrack", "Manifest", "Ping", "CSPViolationReport", "Prefetch":
		return false
	case "Other": // The full browser asks for the page's icon.
		return !strings.HasPrefix(request.Header.Get("Accept"), "image/")
	case "Document":
		return request.Navigation || sameOrigin(v.frames[v.tab.frame], request.URL)
	}
	return true
}

// serve answers a request from fetch. It never lets the browser continue one.
func (v *visit) serve(ctx context.Context, id string, request Request) error {
	select {
	case v.exchanges <- struct{}{}:
		defer func() { <-v.exchanges }()
	case <-ctx.Done():
		return ctx.Err()
	}
	response, err := v.exchange(ctx, request)
	if err != nil {
		return err
	}
	if locations := response.Header.Values("Location"); response.Status/100 == 3 && len(locations) > 0 {
		if slices.ContainsFunc(locations, leavesWeb) {
			return fault.New(fault.InvalidScheme).OnRedirect()
		}
		v.mu.Lock()
		v.traffic.chains[id] = Request{URL: request.URL, Redirects: request.Redirects, Initiator: request.Initiator}
		v.mu.Unlock()
	}
	v.noteResponse(request, response)
	err = v.tab.call(ctx, "Fetch.fulfillRequest", devtools.Params{
		"requestId":             id,
		"responseCode":          response.Status,
		"responsePhrase":        cmp.Or(http.StatusText(response.Status), "Unknown"),
		"binaryResponseHeaders": headerBlock(response.Header),
		"body":                  append([]byte{}, response.Body...),
	}, nil)
	if err != nil {
		// Most often the page has withdrawn the request, which is no failure.
		refuse(ctx, v.tab.session, id)
	}
	return nil
}

func (v *visit) noteResponse(request Request, response Response) {
	importsLater := bytes.Contains(response.Body, []byte("import(")) // syntax, which no hook can wrap
	v.mu.Lock()
	defer v.mu.Unlock()
	v.mayRequest = v.mayRequest || importsLater
	if request.Navigation {
		v.refresh = response.Header.Get("Refresh")
	}
}

// exchange calls fetch within the render's budget.
func (v *visit) exchange(ctx context.Context, request Request) (Response, error) {
	if err := v.charge(0); err != nil {
		return Response{}, err
	}
	response, err := v.fetch(ctx, request)
	size := int64(len(response.Body))
	if fault.Is(err, fault.RawSize) || fault.Is(err, fault.DecompressedSize) {
		size = v.maxBytes // About this much was read before the refusal.
	}
	return response, cmp.Or(err, v.charge(size))
}

func (v *visit) charge(size int64) error {
	v.mu.Lock()
	defer v.mu.Unlock()
	if v.traffic.spend(0, size) {
		return nil
	}
	v.obstacle = overBudget()
	return v.obstacle
}

func overBudget() *fault.Error { return tooComplex("loads too much") }

// failNavigation ends the render, unless the navigation led to a file. The page
// then stays, as it does for a visitor whose download begins.
func (v *visit) failNavigation(err error) {
	if !fault.Is(err, fault.MIMENotAllowed) {
		v.tab.end(err)
		return
	}
	v.mu.Lock()
	defer v.mu.Unlock()
	v.obstacle = err
}

// refuse fails a request. Aborted is the one reason that shows no error page.
func refuse(ctx context.Context, session devtools.Session, id string) {
	// It fails only when the request has gone.
	_ = session.Call(ctx, "Fetch.failRequest", devtools.Params{"requestId": id, "errorReason": "Aborted"}, nil)
}

// leavesWeb reports whether a Location names a scheme whose requests would not
// come back to us.
func leavesWeb(location string) bool {
	scheme, _, found := strings.Cut(strings.ToLower(strings.TrimSpace(location)), ":")
	return found && !strings.ContainsAny(scheme, `/\?#`) && scheme != "http" && scheme != "https"
}

// headerBlock writes headers in the binary form, which keeps bytes that are not UTF-8.
func headerBlock(header http.Header) []byte {
	block := []byte{}
	for name, values := range header {
		switch http.CanonicalHeaderKey(name) {
		case "Content-Encoding", "Content-Length", "Transfer-Encoding": // These describe the body as it was on the wire.
			continue
		}
		for _, value := range values {
			block = append(append(block, name+": "+value...), 0)
		}
	}
	return block
}
