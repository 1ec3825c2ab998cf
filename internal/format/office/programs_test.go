package office

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/safefetch/safefetch/internal/testkit"
)

// report is Markdown that reads the same after a trip through any format for text.
const report = `# Tides

Some **bold**, *italic* and ~~struck~~ text with a [link](https://example.net/a).[^1]

1. First
2. Second
   - deeper

> Quoted.

| Port | Depth |
| --- | --- |
| Oslo | 12.5 |

[^1]: A note.`

// saved runs a program in a folder that holds one file, and converts the file that it saves there.
func saved(t *testing.T, input, content, output, program string, arguments ...string) string {
	t.Helper()
	if testing.Short() {
		t.Skip("skipped: it starts " + program)
	}
	command := exec.CommandContext(t.Context(), testkit.Program(t, program), append(arguments, input)...)
	command.Dir = t.TempDir()
	if err := os.WriteFile(filepath.Join(command.Dir, input), []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	command.Env = append(os.Environ(), "HOME="+command.Dir)
	if out, err := command.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	data, err := os.ReadFile(filepath.Join(command.Dir, output))
	if err != nil {
		t.Fatal(err)
	}
	return convert(t, data).Markdown
}

func TestFilesSavedByPandoc(t *testing.T) {
	for _, name := range []string{"report.docx", "report.odt"} {
		got := saved(t, "report.md", report, name, "pandoc", "-o", name)
		got = strings.NewReplacer("**Port**", "Port", "**Depth**", "Depth").Replace(got)
		if got != report {
			t.Errorf("%s: got\n%s", name, got)
		}
	}
	const slides = "## Goals\n\n- One\n  - Two\n\n::: notes\nSmile\n:::"
	if got := saved(t, "deck.md", slides, "deck.pptx", "pandoc", "-o",
		"deck.pptx"); got != "## Slide 1: Goals\n\n- One\n  - Two\n\n> Notes: Smile" {
		t.Errorf("deck.pptx: got\n%s", got)
	}
}

func TestFilesSavedByLibreOffice(t *testing.T) {
	const cells = "Port,Share,Day,Sum\nOslo,15.5%,2026-03-15,=40+2\n"
	const want = "## cargo\n\n| Port | Share | Day | Sum |\n| --- | --- | --- | --- |\n| Oslo | 15.50% | 2026-03-15 | 42 |"
	// The filter's options say: commas, double quotes, UTF-8, from line 1, in US English, and detect dates and percentages.
	const filter = "--infilter=CSV:44,34,76,1,,1033,false,true"
	for _, format := range []string{"xlsx", "ods"} {
		if got := saved(t, "cargo.csv", cells, "cargo."+format, "soffice", "--headless", filter, "--convert-to", format); got != want {
			t.Errorf("%s: got\n%s", format, got)
		}
	}
}
