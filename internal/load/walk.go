package load

import (
	"context"
	"net/http"
	"strings"

	"github.com/safefetch/safefetch/internal/document"
	"github.com/safefetch/safefetch/internal/fault"
	"github.com/safefetch/safefetch/internal/format"
	"github.com/safefetch/safefetch/internal/format/media"
	"github.com/safefetch/safefetch/internal/guard/policy"
	"github.com/safefetch/safefetch/internal/load/download"
	"github.com/safefetch/safefetch/internal/resource"
)

// walk is one order's path from its URL to its document.
type walk struct {
	*Loader
	Order
	chain *download.Chain
}

func (w *walk) admit(contentType string, head []byte) error {
	return format.Admit(media.WithCharset(contentType, w.Charset), head)
}

// permit judges the URL of a document, beyond what the policy says.
func (w *walk) permit(ctx context.Context, target policy.Target) error {
	if target.WithoutFragment() != w.Pass.Target.WithoutFragment() {
		if err := w.Pass.CheckLater(target); err != nil {
			return err
		}
	}
	if w.Permit != nil {
		if err := w.Permit(target); err != nil {
			return err
		}
	}
	if !w.ObeysRobots {
		return nil
	}
	rules, err := w.Robots(ctx, target, w.RecordRobots)
	if err == nil && !rules.Allows(target.Path) {
		return fault.New(fault.RobotsDisallowed)
	}
	return err
}

// toDocument goes on past the pages that only send their visitor elsewhere.
func (w *walk) toDocument(ctx context.Context) Outcome {
	for {
		o := w.download(ctx)
		response := o.held
		if o.Failure != nil {
			return o
		}
		source := w.resourceOf(response, w.chain.Target())
		wantsBrowser := (w.Render == RenderAlways || w.Screenshot) && format.IsPage(source)
		if !wantsBrowser {
			var err error
			if o.Reading, err = w.Read(ctx, source); err != nil {
				return o.failed(err)
			}
		}
		// What follows may depend on the cookies that came with the page.
		goesOn := wantsBrowser || o.Reading.Refresh != "" || o.Reading.IsShell && w.Render != RenderNever
		if goesOn && response.LacksCookies {
			o.Release()
			w.chain.Fresh = true
			continue
		}
		switch refresh := o.Reading.Refresh; {
		case wantsBrowser:
			return w.render(ctx, o)
		case refresh != "" && !w.chain.IsMereReload(refresh):
			o.Release()
			if err := w.chain.Redirect(refresh); err != nil {
				return o.failed(err)
			}
		case o.Reading.IsShell:
			return w.fallBack(ctx, o)
		default:
			return o.failed(o.Reading.Miss)
		}
	}
}

// download follows redirects from where the chain stands. Its outcome has no reading yet.
func (w *walk) download(ctx context.Context) Outcome {
	response, err := w.chain.Get(ctx)
	o := Outcome{Origin: originOf(w.chain), held: response}
	o.Private = o.Private || w.Pass.IsConditional()
	if response != nil {
		o.Origin, o.FromCache = w.describe(o.Origin, response), response.FromCache
	}
	if err == nil {
		err = w.refusal(ctx, response)
	}
	return o.failed(err)
}

func originOf(chain *download.Chain) resource.Origin {
	origin := resource.Origin{Private: chain.Private}
	for _, hop := range chain.Hops {
		origin.Hops = append(origin.Hops, hop.String())
	}
	return origin
}

// describe returns origin with what its last response says.
func (l *Loader) describe(origin resource.Origin, response *download.Response) resource.Origin {
	redact := l.Downloads.Credentials.Redact
	origin.Status, origin.FetchedAt = response.Status, response.ReceivedAt
	origin.ContentType = document.Line(redact(response.ContentType()))
	origin.RawBytes, origin.DecompressedBytes = response.RawBytes, response.DecompressedBytes
	origin.NextURL = response.NextLink()
	if origin.NextURL != "" {
		origin.NextURL = redact(document.ResolveURL(origin.FinalURL(), origin.NextURL))
	}
	return origin
}

func (w *walk) resourceOf(response *download.Response, at policy.Target) resource.Resource {
	return resource.Resource{
		Data: response.Body, ContentType: response.ContentType(), Name: response.FileName(at),
		URL: w.baseURL(at.String()), Refresh: response.Header.Get("Refresh"),
	}
}

func (w *walk) baseURL(url string) string {
	url, _, _ = strings.Cut(url, "#")
	return w.Downloads.Credentials.Redact(url)
}

// refusal returns the fault of a response that is not the document, or nil.
func (w *walk) refusal(ctx context.Context, response *download.Response) error {
	failure := response.Failure()
	isMissing := response.Status == http.StatusNotFound || response.Status == http.StatusGone
	switch body := (resource.Resource{Data: response.Body, ContentType: response.ContentType()}); {
	case response.AnnouncesChallenge(), failure != nil && !isMissing && w.IsWall(ctx, body):
		return fault.New(fault.BotChallenge)
	case failure == nil:
		return nil
	case failure.Status == fault.StatusHTTPError:
		failure.Detail = errorDetail(body, w.Downloads.Credentials.Redact)
	}
	return failure
}
