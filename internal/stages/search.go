package stages

import (
	"fmt"
	"strings"
	"time"

	"github.com/safefetch/safefetch/internal/document"
	"github.com/safefetch/safefetch/internal/excerpt"
	"github.com/safefetch/safefetch/internal/site"
)

// Search reads the site of the URL that entered, and makes the answer the call's document.
// It fills in r's Start and Deadline. The call's own origin, and so its audit line, is that of the first page.
func (c *Call) Search(r site.Request, fresh bool, limit ByteLimit) excerpt.Excerpt {
	defer c.survive()
	lease, err := c.stages.Converter.Room.Searches.Take(c.Context, 1)
	if err != nil {
		c.Fail(err)
		return excerpt.Excerpt{}
	}
	defer lease.Release()
	r.Start, r.Deadline = c.Pass.Target, c.LoadBy
	const answerShare = 10 // a caller in more of a hurry gets an answer too, in the last tenth of its time
	if own, _ := c.Context.Deadline(); own.Before(c.LoadBy) {
		r.Deadline = own.Add(-time.Until(own) / answerShare)
	}
	reader := &siteReader{call: c, fresh: fresh}
	found, err := site.Search(c.Context, reader, r)
	if err != nil {
		c.Fail(err)
		return excerpt.Excerpt{}
	}
	c.FromCache, c.NextURL = !reader.hasDownloaded, ""
	return c.within(limit, r.MaxTokens, func(maxTokens int) (excerpt.Excerpt, error) {
		part := found.Answer(c.Context, maxTokens)
		part.Markdown = c.stages.Converter.Redact(part.Markdown)
		if reader.shells > 0 {
			part.Hint = fmt.Sprintf("%s; %d of the pages need JavaScript, so fetch them.",
				strings.TrimSuffix(part.Hint, "."), reader.shells)
		}
		c.Source = excerpt.NewSource(&document.Document{Markdown: part.Markdown, Title: found.Title})
		return part, c.Context.Err()
	})
}
