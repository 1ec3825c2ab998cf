package stages

import (
	"cmp"
	"context"
	"io"
	"strings"
	"time"

	"github.com/safefetch/safefetch/internal/capacity"
	"github.com/safefetch/safefetch/internal/document"
	"github.com/safefetch/safefetch/internal/excerpt"
	"github.com/safefetch/safefetch/internal/fault"
	"github.com/safefetch/safefetch/internal/format"
	"github.com/safefetch/safefetch/internal/guard"
	"github.com/safefetch/safefetch/internal/guard/policy"
	"github.com/safefetch/safefetch/internal/load"
	"github.com/safefetch/safefetch/internal/serve/reuse"
)

// Call is one call's way through the stages. It keeps the value that each returns,
// and once one has failed, the later ones do nothing.
type Call struct {
	// Context has the call's deadline and caller.
	Context context.Context
	// LoadBy is when loading must end, to leave time for cutting what was loaded.
	LoadBy time.Time
	// Pass is set once the guard has admitted the URL.
	Pass *guard.Pass
	reuse.Held
	// IsLocal says that the caller supplied the document.
	IsLocal bool

	stages  *Stages
	started time.Time
	cancel  context.CancelFunc
	place   *capacity.Lease
	request reuse.Request
}

// cutShare is the part of the time limit that loading may not use: a second of the default.
const cutShare = 25

// Begin starts the clock. The call must be ended.
func (s *Stages) Begin(ctx context.Context, caller string) *Call {
	c := &Call{stages: s, started: time.Now()}
	deadline := c.started.Add(s.Options.Timeout)
	c.Context, c.cancel = context.WithDeadline(capacity.For(ctx, caller), deadline)
	c.LoadBy = deadline.Add(-s.Options.Timeout / cutShare)
	return c
}

// End gives back all that the call holds.
func (c *Call) End() {
	c.Release()
	c.place.Release()
	c.cancel()
}

// Fail makes err, unless it is nil, the outcome of the call.
func (c *Call) Fail(err error) {
	if err != nil {
		c.Failure = fault.From(err)
	}
}

// survive, when deferred, makes a panic the failure of this call alone.
func (c *Call) survive() {
	if cause := recover(); cause != nil {
		c.Failure = fault.FromPanic(cause)
	}
}

// Enter reports whether the call may go on to fetch url. argumentErr is what is wrong with its
// other arguments, or nil. Refused calls count toward the rate limit too, which bounds probing.
func (c *Call) Enter(url string, argumentErr error) bool {
	defer c.survive()
	target, refusal := c.Admit(url)
	if strings.TrimSpace(url) == "" {
		refusal = fault.Hintf(fault.InvalidArgument, "url is required.")
	}
	var err error
	c.place, err = c.stages.Gate.Enter(c.Context)
	err = cmp.Or(err, argumentErr, refusal)
	c.Hops = []string{target.String()}
	if err != nil {
		c.Hops[0] = c.nameOf(url, target)
	}
	if c.Hops[0] == "" {
		c.Hops, c.Refused = nil, url
	}
	c.Fail(err)
	return err == nil
}

// nameOf returns how a URL may be shown, or "". It goes by what was
// typed, since a key in a host name is no longer known once it is in lower case.
func (c *Call) nameOf(typed string, target policy.Target) string {
	switch masked := c.stages.Guard.Mask(typed); {
	case target.Host == "", masked == guard.Masked:
		return ""
	case strings.HasSuffix(masked, "/"+guard.Masked):
		return masked
	}
	return c.stages.Guard.Mask(target.String())
}

// MaskedURL is the final URL as the caller may see it, without any secret.
func (c *Call) MaskedURL() string { return c.stages.Guard.Mask(c.FinalURL()) }

// Get loads and converts the URL that entered. It fills in the rest of request.
func (c *Call) Get(request reuse.Request) {
	defer c.survive()
	request.Target, request.Pass, request.Deadline, request.ObeysRobots = c.Pass.Target, c.Pass, c.LoadBy, c.stages.Options.Robots
	request.Options, request.Charset = request.Options.At(request.Target.Fragment), request.Options.Charset
	request.TakesMarkdown = request.Options.SuitsMarkdown() && request.Render != load.RenderAlways
	if !request.Screenshot {
		request.ScreenshotTop = 0
	}
	asked := c.Hops
	c.request, c.Held = request, c.stages.Documents.Get(c.Context, request)
	if len(c.Hops) == 0 {
		c.Hops = asked
	}
}

// ReadLocal converts a document that the caller has. base may be "".
func (c *Call) ReadLocal(source io.Reader, contentType, base string, options format.Options) {
	defer c.survive()
	c.IsLocal, c.ContentType = true, document.Line(contentType)
	var target policy.Target
	if base != "" {
		var err error
		if target, err = policy.Parse(base); err != nil {
			c.Fail(err)
			return
		}
		c.Hops = []string{target.String()}
	}
	r, err := load.Local(c.Context, source, c.stages.Options.MaxDecompressedBytes)
	c.RawBytes, c.DecompressedBytes = int64(len(r.Data)), int64(len(r.Data))
	r.ContentType, r.URL = contentType, strings.TrimSuffix(target.String(), "#"+target.Fragment)
	if err == nil {
		c.Reading, err = c.stages.Converter.Convert(c.Context, r, options.At(target.Fragment))
	}
	if fault.Is(err, fault.MIMENotAllowed) {
		err = fault.Hintf(fault.MIMENotAllowed,
			"The input is in no format that can be read; if it is UTF-16 with no byte order mark, give its charset.")
	}
	c.JSRequired = c.Reading.IsShell
	if !c.JSRequired {
		err = cmp.Or(err, c.Reading.Miss)
	}
	c.Fail(err)
	if err == nil {
		c.Source = excerpt.NewSource(c.Reading.Document)
	}
}

// Cut returns the part that is wanted, within limit.
func (c *Call) Cut(wanted excerpt.Request, limit ByteLimit) excerpt.Excerpt {
	if c.Failure != nil {
		return excerpt.Excerpt{}
	}
	if limit.Most > 0 { // no token is shorter than a byte
		wanted.MaxTokens = min(cmp.Or(wanted.MaxTokens, limit.Most), limit.Most)
	}
	return c.within(limit, wanted.MaxTokens, func(maxTokens int) (excerpt.Excerpt, error) {
		wanted.MaxTokens = maxTokens
		return c.stages.Documents.Cut(c.Context, c.Held, wanted)
	})
}

// Record keeps the document for its later pages and writes the audit line. A call
// that cannot be recorded fails.
func (c *Call) Record(part excerpt.Excerpt) {
	defer c.survive()
	if c.Failure == nil && c.request.Pass != nil {
		c.stages.Documents.Keep(c.Context, c.request, c.Held, len(part.Markdown) != len(c.Source.Document().Markdown))
	}
	c.Failure = c.stages.Gate.Record(capacity.Caller(c.Context), c.started, c.Outcome)
}

// Shown tells the guard which texts the caller is about to see.
func (c *Call) Shown(texts ...string) {
	defer c.survive()
	if c.Failure == nil {
		c.Pass.Shown(c.Context, c.FinalURL(), texts...)
	}
}
