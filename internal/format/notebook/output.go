package notebook

import (
	"strings"

	"github.com/safefetch/safefetch/internal/document"
	"github.com/safefetch/safefetch/internal/format/text/syntax"
)

// outputLanguage marks the code blocks that a cell printed, so that they are not taken for its code.
const outputLanguage = "output"

func (c *converter) output(output syntax.Value) {
	switch member(output, "output_type").Text() {
	case "stream":
		c.printed(joined(member(output, "text")))
	case "error", "pyerr":
		var traceback strings.Builder
		for _, frame := range member(output, "traceback").Members() {
			traceback.WriteString(frame.Text() + "\n")
		}
		if traceback.Len() == 0 {
			traceback.WriteString(member(output, "ename").Text() + ": " + member(output, "evalue").Text())
		}
		c.printed(traceback.String())
	default:
		if data, found := output.Member("data"); found {
			output = data
		}
		c.result(output)
	}
}

// result writes one of the forms in which a result is kept. nbformat 3 names them "html" and "png", and 4 by their media types.
func (c *converter) result(forms syntax.Value) {
	var plain, html, prose string
	isPicture := false
	for _, form := range forms.Members() {
		switch kind := form.Key(); {
		case kind == "text/plain", kind == "text":
			plain = joined(form)
		case kind == "text/html", kind == "html":
			html = joined(form)
		case kind == "text/markdown", kind == "text/latex" && prose == "", kind == "latex":
			prose = joined(form)
		case kind == "application/json" && plain == "":
			plain = form.Text()
		case strings.HasPrefix(kind, "image/"), kind == "png", kind == "jpeg", kind == "svg":
			isPicture = true
		}
	}
	if isPlaceholder(plain) {
		plain = ""
	}
	switch {
	case html != "" && c.write(func(w *document.Writer) { c.fail(c.fragments.Write(c.ctx, w, html, c.opts.URL)) }):
	case prose != "":
		c.prose(prose)
	default:
		c.printed(plain)
		if isPicture {
			c.add("[Picture: the cell's output]")
		}
	}
}

// isPlaceholder knows what Python prints for an object that it shows in another way, such as "<Figure size 640x480 with 1 Axes>".
func isPlaceholder(plain string) bool {
	return strings.HasPrefix(plain, "<Figure ") || strings.HasPrefix(plain, "<IPython.") || strings.HasPrefix(plain, "<matplotlib.figure.")
}

// printed writes text as a terminal leaves it: without colours, and with only the last state of a progress bar.
func (c *converter) printed(text string) {
	const escape = '\x1b'
	var shown strings.Builder
	for line := range strings.SplitSeq(text, "\n") {
		line = strings.TrimRight(line, "\r")
		line = line[strings.LastIndexByte(line, '\r')+1:]
		for at := strings.IndexByte(line, escape); at >= 0; at = strings.IndexByte(line, escape) {
			shown.WriteString(line[:at])
			line = line[at+max(document.TerminalCodeLen(line[at:]), 1):]
		}
		shown.WriteString(line)
		shown.WriteByte('\n')
	}
	c.code(outputLanguage, strings.ReplaceAll(shown.String(), "\b", ""))
}
