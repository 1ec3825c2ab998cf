package mcpserver

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/safefetch/safefetch"
	"github.com/safefetch/safefetch/internal/capacity"
	"github.com/safefetch/safefetch/internal/flatjson"
	"github.com/safefetch/safefetch/internal/resource"
)

func (s *Server) replyOne(ctx context.Context, c call, result safefetch.Result) (*mcp.CallToolResult, error) {
	if err := s.awaitRoom(ctx, c, result); err != nil {
		return nil, err
	}
	return reply(s.config, result, []safefetch.Result{result}), nil
}

type batch struct {
	Results []safefetch.Result `json:"results"`
}

func (s *Server) replyMany(ctx context.Context, c call, results []safefetch.Result) (*mcp.CallToolResult, error) {
	// Clients limit a whole reply to what one picture can come to.
	hasImage := false
	for i := range results {
		if r := &results[i]; r.Image != nil && hasImage {
			r.Image, r.Hint = nil, "A batch shows only its first picture; ask for this one with fetch_url."
		} else if r.Image != nil {
			hasImage = true
		}
	}
	if err := s.awaitRoom(ctx, c, results...); err != nil {
		return nil, err
	}
	return reply(s.config, batch{results}, results), nil
}

// awaitRoom bounds the large replies that are on their way out.
func (s *Server) awaitRoom(ctx context.Context, c call, results ...safefetch.Result) error {
	var size int64
	for _, result := range results {
		size += int64(len(result.ContentMarkdown))
	}
	if size <= capacity.SmallReply {
		return nil
	}
	lease, err := s.replies.Take(capacity.For(ctx, c.Caller), size)
	context.AfterFunc(c.answered, lease.Release)
	return err
}

// IsCrowded reports whether a large reply waits for others to be read.
func (s *Server) IsCrowded() bool { return s.replies.IsCrowded() }

// reply sends value, which holds results. As text, each result has a block of its own.
func reply[T safefetch.Result | batch](config Config, value T, results []safefetch.Result) *mcp.CallToolResult {
	out := &mcp.CallToolResult{IsError: !slices.ContainsFunc(results, func(r safefetch.Result) bool { return r.OK })}
	if !config.Text || config.Structured {
		text := strings.TrimSuffix(flatjson.Line(value), "\n")
		if !config.Text {
			out.Content = append(out.Content, &mcp.TextContent{Text: text})
		}
		if config.Structured {
			out.StructuredContent = json.RawMessage(text)
		}
	}
	for _, result := range results {
		if config.Text {
			out.Content = append(out.Content, &mcp.TextContent{Text: asText(result, len(results) > 1)})
		}
		if result.Image != nil { // Codex drops a picture that has structuredContent beside it
			out.Content = append(out.Content, &mcp.ImageContent{MIMEType: result.Image.MIMEType, Data: result.Image.Data})
			out.StructuredContent = nil
		}
	}
	return out
}

// asText writes the fields that an agent acts on, when they say something, and then the content.
func asText(r safefetch.Result, isOneOfSeveral bool) string {
	var text strings.Builder
	fmt.Fprintf(&text, "ok: %t\n", r.OK)
	field(&text, "blocked_reason", r.BlockedReason)
	field(&text, "security_blocked", r.SecurityBlocked)
	field(&text, "retryable_error", r.RetryableError)
	field(&text, "retry_after_seconds", r.RetryAfterSeconds)
	field(&text, "hint", r.Hint)
	field(&text, "error_detail", r.ErrorDetail)
	if r.Redirects > 0 || isOneOfSeveral {
		field(&text, "final_url", r.FinalURL)
	}
	field(&text, "title", r.Title)
	field(&text, "author", r.Author)
	field(&text, "published", r.Published)
	field(&text, "js_required", r.JSRequired && r.RenderMode == resource.ModePlain)
	field(&text, "truncated", r.Truncated)
	if r.Truncated {
		field(&text, "next_offset", r.NextOffset)
		field(&text, "total_chars", r.TotalChars)
	}
	field(&text, "omitted_parts", r.OmittedParts)
	field(&text, "next_url", r.NextURL)
	return text.String() + "\n" + r.ContentMarkdown
}

func field[T string | int | bool](text *strings.Builder, name string, value T) {
	var zero T
	if value == zero {
		return
	}
	oneLine := strings.Map(func(r rune) rune {
		if unicode.In(r, unicode.Cc, unicode.Zl, unicode.Zp) {
			return ' '
		}
		return r
	}, fmt.Sprint(value))
	fmt.Fprintf(text, "%s: %s\n", name, oneLine)
}
