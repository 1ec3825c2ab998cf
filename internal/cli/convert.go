package cli

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/safefetch/safefetch"
	"github.com/safefetch/safefetch/internal/format/media"
)

func newConvert(s *settings) *cobra.Command {
	var reading readingFlags
	var contentType, charset string
	cmd := &cobra.Command{
		Use:   "convert FILE",
		Short: "Convert a local file as fetch would",
		Long:  "Convert reads a local HTML page, PDF, feed or text as fetch would. The FILE - is standard input.\nIt opens no connection and runs no script.",
		Example: "  safefetch convert saved.html --base-url https://example.com/docs/\n" +
			"  safefetch convert report.pdf --view outline",
		Args: needs("one file, or - for standard input", cobra.ExactArgs(1)),
		RunE: func(cmd *cobra.Command, args []string) error {
			contentType = cmp.Or(contentType, typeByExtension(args[0]))
			if charset != "" {
				if !media.IsCharset(charset) {
					return fmt.Errorf("--charset: %q is not a charset such as windows-1252, gbk or utf-16le", charset)
				}
				contentType += "; charset=" + charset
			}
			var source io.Reader = standardInput{cmd}
			if args[0] != "-" {
				file, err := os.Open(args[0])
				if err != nil {
					return failure{err}
				}
				defer file.Close()
				source = file
			}
			return s.withClient(func(client *safefetch.Client) error {
				out := newPrinter(cmd, reading.asJSON)
				out.print("", client.Convert(cmd.Context(), source, contentType, reading.request()))
				return out.verdict()
			})
		},
	}
	reading.declare(cmd.Flags())
	cmd.Flags().StringVar(&reading.URL, "base-url", "", "`URL` that relative links resolve against")
	cmd.Flags().StringVar(&contentType, "content-type", "", "media `type`, if the name and first bytes do not tell it")
	cmd.Flags().StringVar(&charset, "charset", "", "`name` of the file's charset, if it declares none and is not UTF-8")
	return cmd
}

// typeByExtension is not mime.TypeByExtension, whose answers differ by machine.
func typeByExtension(path string) string {
	switch strings.ToLower(filepath.Ext(path)) {
	case ".html", ".htm", ".xhtml":
		return "text/html"
	case ".md", ".markdown":
		return "text/markdown"
	case ".json", ".jsonl", ".ndjson":
		return "application/json"
	case ".csv", ".tsv":
		return "text/csv"
	case ".xml", ".rss", ".atom":
		return "application/xml"
	case ".pdf":
		return "application/pdf"
	case ".txt":
		return "text/plain"
	}
	return ""
}
