package notebook

import (
	"context"
	"errors"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/safefetch/safefetch/internal/fault"
)

func notebook(cells string) []byte {
	return []byte(`{"cells": [` + cells + `], "metadata": {"kernelspec": {"language": "R"}}, "nbformat": 4}`)
}

func ran(outputs string) string {
	return `{"cell_type": "code", "source": "", "outputs": [` + outputs + "]}"
}

func samples() map[string]string {
	pasted := strings.Repeat("QUFB", 100)
	return map[string]string{
		`{"cell_type": "markdown", "source": ["# Tides\r\n", "$a_b$<!-- SECRET -->"]}`: "# Tides\n$a_b$",
		`{"cell_type": "markdown", "source": "![map](data:image/png;base64,` + pasted +
			`)"}`: "![map](data:image/png;base64,...)",
		`{"cell_type": "markdown", "source": "~~~\nopen"}, {"cell_type": "raw", "source": "# ` +
			`raw"}`: "~~~\nopen\n~~~\n\n```\n# raw\n```",
		`{"cell_type": "code", "source": ["if (x)\n", "  \"` + "```" + `\""]}`:                          "````r\nif (x)\n  \"```\"\n````",
		ran(`{"output_type": "stream", "text": ["10%\r100%\r\n", "\u001b[1;31mdone\u001b[0m"]}`):        "```output\n100%\ndone\n```",
		ran(`{"output_type": "error", "ename": "KeyError", "evalue": "'a'", "traceback": []}`):          "```output\nKeyError: 'a'\n```",
		ran(`{"data": {"image/png": "` + pasted + `", "text/plain": "<Figure size 4x4 with 1 Axes>"}}`): "[Picture: the cell's output]",
		ran(`{"data": {"text/html": "<script>draw()</script>", "text/plain": "47"}}`):                   "```output\n47\n```",
		ran(`{"data": {"text/latex": "$x^2$", "text/plain": "x**2"}}`):                                  "$x^2$",
		ran(`{"data": {"text/plain": "a 1", "text/html": ["<table><tr><th>a<th>b<tr><td>1<td>2</table>", "<p hidden>SECRET"]}}`): "" +
			"| a | b |\n| --- | --- |\n| 1 | 2 |",
	}
}

func TestCells(t *testing.T) {
	for cells, want := range samples() {
		doc, err := Convert(t.Context(), notebook(cells), Options{})
		if err != nil || !Is(notebook(cells)) {
			t.Fatalf("%s: %v", cells, err)
		}
		if doc.Markdown != want || doc.HiddenChars > 0 != strings.Contains(cells, "SECRET") {
			t.Errorf("got %q with %d hidden, want %q", doc.Markdown, doc.HiddenChars, want)
		}
	}
}

func TestOldFormat(t *testing.T) {
	doc, err := Convert(t.Context(),
		[]byte(`{"nbformat": 3, "worksheets": [{"cells": [{"cell_type": "heading", "level": 2, "source": ["Tides"]},
		{"cell_type": "code", "language": "python", "input": ["6 * 7"], "outputs": [{"output_type": "pyout", "text": ["42"]}]}]}]}`),
		Options{})
	if err != nil || doc.Markdown != "## Tides\n\n```python\n6 * 7\n```\n\n```output\n42\n```" || doc.Title != "Tides" ||
		doc.Blocks[0].Level != 2 {
		t.Errorf("got %+v, %v", doc, err)
	}
}

func TestOtherJSONIsNoNotebook(t *testing.T) {
	for _, src := range []string{`{"cells": []}`, `{"file": {"nbformat": 4, "cells": []}}`, `{"nbformat": 4, "cells": [`,
		`["nbformat"]`, ""} {
		if Is([]byte(src)) {
			t.Errorf("%s is taken for a notebook", src)
		}
	}
}

func TestLimits(t *testing.T) {
	if _, err := Convert(t.Context(), notebook(strings.Repeat("{},", maxPieces)+"{}"), Options{}); !fault.Is(err, fault.TooComplex) {
		t.Errorf("many cells: %v", err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Convert(ctx, notebook("{}"), Options{}); !errors.Is(err, context.Canceled) {
		t.Errorf("cancelled: %v", err)
	}
}

func FuzzConvert(f *testing.F) {
	for cells := range samples() {
		f.Add(cells)
	}
	f.Fuzz(func(t *testing.T, cells string) {
		if src := notebook(cells); utf8.Valid(src) && Is(src) {
			if doc, err := Convert(t.Context(), src, Options{Links: true}); err == nil && !utf8.ValidString(doc.Markdown) {
				t.Fatalf("got %q", doc.Markdown)
			}
		}
	})
}
