package pdf

import (
	"fmt"
	"strings"

	"github.com/safefetch/safefetch/internal/document"
	"github.com/safefetch/safefetch/internal/pdf/layout"
)

func write(pages []layout.Page) *document.Document {
	var w strings.Builder
	for i, p := range pages {
		fmt.Fprintf(&w, "[Page %d]\n\n", i+1)
		for _, b := range p.Blocks {
			switch b.Kind {
			case layout.Heading:
				w.WriteString(strings.Repeat("#", b.Level) + " " + b.Text)
			case layout.Item:
				fmt.Fprintf(&w, "%s%d- %s", strings.Repeat("  ", b.Level-1), b.Number, b.Text)
			case layout.Code:
				w.WriteString("```\n" + b.Text + "\n```")
			case layout.Table:
				for _, r := range b.Rows {
					w.WriteString("| " + strings.Join(r, " | ") + " |\n")
				}
			default:
				w.WriteString(b.Text)
			}
			w.WriteString("\n\n")
		}
	}
	return &document.Document{Markdown: w.String()}
}
