package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"unicode"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/safefetch/safefetch"
	"github.com/safefetch/safefetch/internal/fault"
	"github.com/safefetch/safefetch/internal/flatjson"
)

func isTerminal(stream any) bool {
	file, isFile := stream.(*os.File)
	return isFile && term.IsTerminal(int(file.Fd()))
}

// printable spells out the control characters that would command a terminal,
// in a form that is also right inside a JSON string.
func printable(text string) string {
	var safe strings.Builder
	for _, r := range strings.ReplaceAll(text, "\r\n", "\n") {
		if unicode.IsControl(r) && r != '\n' && r != '\t' {
			fmt.Fprintf(&safe, `\u%04x`, r)
		} else {
			safe.WriteRune(r)
		}
	}
	return safe.String()
}

// printer writes results to standard output, and what is wrong with them to
// standard error.
type printer struct {
	out, errOut io.Writer
	asJSON      bool
	isTerminal  bool
	// imageFile is where the first picture goes, or "".
	imageFile string

	printed int
	// err is the worst that has happened.
	err error
}

func newPrinter(cmd *cobra.Command, asJSON bool) *printer {
	return &printer{out: cmd.OutOrStdout(), errOut: cmd.ErrOrStderr(), asJSON: asJSON, isTerminal: isTerminal(cmd.OutOrStdout())}
}

// print writes one result. label tells it from the others, if there are any.
func (p *printer) print(label string, result safefetch.Result) {
	if !result.OK {
		p.err = cmp.Or(p.err, error(errReported))
	}
	if result.BlockedReason == string(fault.InvalidArgument) {
		p.err = errors.New(result.Hint)
	}
	switch {
	case p.asJSON:
		printJSON(p, result)
	case result.OK:
		if label != "" {
			p.write(strings.Repeat("\n", min(p.printed, 1)) + "==> " + label + " <==")
		}
		p.write(result.ContentMarkdown)
		p.printed++
		p.note(label, result.Hint)
		if result.OmittedParts != "" {
			p.note(label, "--view full also has: "+result.OmittedParts)
		}
		if result.NextURL != "" {
			p.note(label, "the next page is "+result.NextURL)
		}
	case result.BlockedReason != string(fault.InvalidArgument):
		p.note(label, result.BlockedReason+": "+result.Hint)
		if result.ErrorDetail != "" {
			p.note(label, "the site says: "+result.ErrorDetail)
		}
	}
	if result.Image != nil {
		if path, err := p.save(result.Image); err != nil {
			p.err = failure{err}
		} else {
			p.note(label, "the picture is in "+path)
		}
	}
}

// save writes a picture to a file, never to standard output, which may be a terminal.
func (p *printer) save(image *safefetch.Image) (path string, err error) {
	var file *os.File
	if p.imageFile != "" {
		file, err = os.Create(p.imageFile)
		p.imageFile = "" // a later picture must not overwrite it
	} else {
		file, err = os.CreateTemp("", "safefetch-*."+strings.TrimPrefix(image.MIMEType, "image/"))
	}
	if err != nil {
		return "", err
	}
	if isTerminal(file) {
		return "", errors.Join(errors.New("--output: a picture is not written to a terminal"), file.Close())
	}
	_, err = file.Write(image.Data)
	return file.Name(), errors.Join(err, file.Close())
}

func printJSON[T safefetch.Result | safefetch.Verdict](p *printer, value T) {
	p.write(flatjson.Line(value))
}

func (p *printer) write(text string) {
	if p.isTerminal {
		text = printable(text)
	}
	_, err := io.WriteString(p.out, text)
	if err == nil && text != "" && !strings.HasSuffix(text, "\n") {
		_, err = io.WriteString(p.out, "\n")
	}
	if err != nil {
		p.err = failure{err}
	}
}

func (p *printer) note(label, message string) {
	if message == "" {
		return
	}
	if label != "" {
		message = label + ": " + message
	}
	fmt.Fprintln(p.errOut, "safefetch:", printable(message))
}

// verdict returns the command's error.
func (p *printer) verdict() error { return p.err }

// progress is a bar on a terminal's last line. It draws nothing elsewhere.
type progress struct {
	out   io.Writer // nil if there is no bar
	total int
}

func newProgress(cmd *cobra.Command, total int) progress {
	if total < 2 || !isTerminal(cmd.ErrOrStderr()) {
		return progress{}
	}
	return progress{cmd.ErrOrStderr(), total}
}

func (p progress) show(done int) {
	const width = 30
	if p.out != nil {
		fmt.Fprintf(p.out, "\r[%-*s] %d/%d", width, strings.Repeat("=", width*done/p.total), done, p.total)
	}
}

func (p progress) clear() {
	if p.out != nil {
		fmt.Fprintf(p.out, "\r%*s\r", 50, "")
	}
}
