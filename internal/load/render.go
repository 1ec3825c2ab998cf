package load

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/safefetch/safefetch/internal/fault"
	"github.com/safefetch/safefetch/internal/guard/policy"
	"github.com/safefetch/safefetch/internal/hint"
	"github.com/safefetch/safefetch/internal/resource"
)

func browserIsOff() error {
	return fault.Hintf(fault.NoBrowser,
		"The browser is turned off; the operator can install chromium-headless-shell, Chromium, "+
			"Chrome or Edge and unset WEBFETCH_BROWSER=off.")
}

// fallBack returns what rendering makes of a shell, or else the shell with the reason.
func (w *walk) fallBack(ctx context.Context, shell Outcome) Outcome {
	shell.JSRequired = true
	if w.Render == RenderNever {
		shell.RenderHint = hint.NotAskedToRender
		return shell
	}
	rendered := w.render(ctx, shell)
	rendered.JSRequired = true
	switch failure, plain := rendered.Failure, shell.Reading.Document; {
	case failure != nil && (failure.Reason == fault.SelectorNotFound || failure.Reason == fault.BotChallenge):
		return rendered // rendering worked, and this is the answer about the page that it showed
	case failure != nil:
		shell.RenderHint = hint.NotRendered(failure)
	case rendered.Reading.IsShell, rendered.Reading.Document.Markdown == plain.Markdown:
		shell.RenderHint = hint.RenderedInVain
	default:
		rendered.FallbackUsed = true
		return rendered
	}
	rendered.Release()
	return shell
}

// render opens the page that was downloaded, and reads what the browser then shows.
func (w *walk) render(ctx context.Context, page Outcome) Outcome {
	page.Release() // the page's own requests may need the room
	o := Outcome{Origin: page.Origin}
	o.Rendered = true
	if w.Browser == nil {
		return o.failed(browserIsOff())
	}
	requests := w.newPageRequests(page.held, o.Origin)
	shown, err := w.open(ctx, requests)
	var file resource.Resource
	o.Origin, o.held, file = requests.end(fault.Is(err, fault.MIMENotAllowed))
	if o.held != nil {
		shown.Resource = file // all that the page does is to lead to a document of another kind
	} else if err != nil {
		return o.failed(err)
	} else if final, err := policy.Parse(shown.URL); err == nil {
		if w.Pass.HidesFragment {
			final.Fragment = w.Target.Fragment
		}
		o.Hops = append(slices.Clone(o.Hops[:len(o.Hops)-1]), final.String())
		shown.URL = w.baseURL(final.String())
	} else {
		shown.URL = w.baseURL(o.FinalURL())
	}
	o.Reading, err = w.Read(ctx, shown.Resource)
	o.JSRequired, o.NextTop = o.Reading.IsShell, shown.nextTop
	switch {
	case o.Reading.IsShell:
		o.RenderHint = hint.StillAShell
	case shown.isUnfinished:
		o.RenderHint = hint.Unfinished
	}
	return o.failed(cmp.Or(err, o.Reading.Miss))
}

// shown is what the browser made of a page.
type shown struct {
	resource.Resource
	isUnfinished bool
	nextTop      int
}

func (w *walk) open(ctx context.Context, requests *pageRequests) (shown, error) {
	lease, err := w.Downloads.Room.Renders.Take(ctx, 1)
	if err != nil {
		return shown{}, fault.New(fault.BrowserTimeout).Because(err)
	}
	defer lease.Release()
	target := w.chain.Target()
	if w.Pass.HidesFragment {
		target.Fragment = ""
	}
	if w.Screenshot {
		shot, err := w.Browser.Screenshot(ctx, target.String(), w.ScreenshotTop, requests.fetch)
		picture := resource.Resource{Data: shot.PNG, ContentType: "image/png", URL: shot.URL, IsRendered: true}
		picture.Caption = fmt.Sprintf("A screenshot of the page, from pixel %d to %d of its height of %d.",
			shot.Top, shot.Bottom, shot.Height)
		return shown{Resource: picture, isUnfinished: shot.Unfinished, nextTop: shot.Next}, err
	}
	page, err := w.Browser.Render(ctx, target.String(), requests.fetch)
	dom := resource.Resource{Data: page.HTML, ContentType: "text/html; charset=utf-8", URL: page.URL, IsRendered: true}
	return shown{Resource: dom, isUnfinished: page.Unfinished}, err
}
