package stages

import (
	"cmp"

	"github.com/safefetch/safefetch/internal/excerpt"
	"github.com/safefetch/safefetch/internal/excerpt/tokens"
	"github.com/safefetch/safefetch/internal/flatjson"
)

// ByteLimit bounds the size of a whole result.
type ByteLimit struct {
	// Most is 0 for no limit.
	Most int
	// SizeWith returns the size of the result that would hold a part.
	SizeWith func(excerpt.Excerpt) int
}

// aimPercent is a little short of what should just fit, so that one more try is nearly always enough.
const aimPercent = 98

// within asks cut for fewer tokens until the result fits. It never trims a part,
// so that NextOffset is still where the part ends. maxTokens is 0 for no limit.
func (c *Call) within(limit ByteLimit, maxTokens int, cut func(maxTokens int) (excerpt.Excerpt, error)) excerpt.Excerpt {
	for {
		part, err := cut(maxTokens)
		c.Fail(err)
		if err != nil || limit.Most <= 0 || maxTokens == 1 || part.Markdown == "" {
			return part
		}
		excess := int64(limit.SizeWith(part) - limit.Most)
		if excess <= 0 {
			return part
		}
		content := int64(flatjson.Size(part.Markdown))
		fitting := int(int64(tokens.Count(part.Markdown)) * (content - excess) / content)
		maxTokens = max(min(fitting, cmp.Or(maxTokens, fitting))*aimPercent/100, 1)
	}
}
