package api_test

import (
	"strings"
	"testing"

	"github.com/safefetch/safefetch/internal/format/page"
)

func twoOperations(template string) string {
	return strings.NewReplacer("VERB", "GET", "verb", "get", "PATH", "/gates", "NAME", "List gates", "CODE", "200").Replace(template) +
		strings.NewReplacer("VERB", "DELETE", "verb", "delete", "PATH", "/gates/<wbr>{id}", "NAME", "Remove one", "CODE", "404").Replace(template)
}

func TestRecords(t *testing.T) {
	const top = "<h1>Harbour API</h1><p>The controller reads the tide gauge every ten seconds, and opens the gate when it should.</p>"
	for name, c := range map[string]struct{ src, want string }{
		"a button for each operation": {
			twoOperations(`<div><button><span>VERB</span><div><a href=#x>PATH</a><div>NAME</div></div></button>
				<h2>Responses</h2><div><button>Try it out</button></div><div>CODE</div></div>`),
			"## GET /gates · List gates|### Responses|200|## DELETE /gates/{id} · Remove one|### Responses|404",
		},
		"a heading for each, and a menu": {
			"<ul role=menu>" + twoOperations(`<li><a href=#x><b>verb</b><span>PATH</span></a>`) + "</ul>" +
				twoOperations(`<div><div><h2>NAME</h2><h3>Responses</h3><button><b>CODE</b></button></div>
				<div><button><span>verb</span><span>PATH</span></button></div></div>`),
			"## List gates · GET /gates|### Responses|**200**|## Remove one · DELETE /gates/{id}|### Responses|**404**",
		},
		"a deprecated one alone": {`<div class=deprecated><b>PUT</b> <code>/gates</code></div>`, "## PUT /gates · deprecated"},
		"a grid of methods": {
			`<div class="summary-table two-column-summary"><div class="table-header col-first">Method</div><div class="table-header col-last">Does</div>
				<div class=col-first><code><a href=#open>open</a>(int gate,` + "\n" + ` int seconds)</code></div><div class=col-last><div>Opens.</div></div></div>`,
			"| Method | Does ||| --- | --- ||| `open(int gate, int seconds)` | Opens. |",
		},
	} {
		p, err := page.Convert(t.Context(), []byte(top+c.src), page.Options{})
		if err != nil {
			t.Fatal(err)
		}
		got := strings.Join(strings.FieldsFunc(p.Document.Markdown, func(r rune) bool { return r == '\n' }), "|")
		if !strings.HasSuffix(got, "|"+c.want) {
			t.Errorf("%s:\n got %s\nwant %s", name, got, c.want)
		}
	}
}

func TestPartialListIsNotPassedOffAsWhole(t *testing.T) {
	src := `<hgroup><h1>Harbour API</h1><a href=/api.json>api.json</a></hgroup><div class=operations-virtual>` +
		twoOperations(`<div><b>VERB</b><span>PATH</span></div>`)
	p, err := page.Convert(t.Context(), []byte(src), page.Options{Links: true})
	if err != nil || !strings.Contains(p.Document.Notice, "first operations") || !strings.Contains(p.Document.Markdown, "(/api.json)") {
		t.Errorf("%v: %+v", err, p.Document)
	}
}

func TestProseIsLeftAlone(t *testing.T) {
	const src = "<p>Send <code>GET</code> <code>/gates</code> first.</p><table><tr><th>Verb<th>Path<tr><td>PUT<td>/gates</table>"
	p, err := page.Convert(t.Context(), []byte(src), page.Options{Full: true})
	if err != nil || strings.Contains(p.Document.Markdown, "#") {
		t.Errorf("%v: %+v", err, p.Document)
	}
}
