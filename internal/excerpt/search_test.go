package excerpt

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/safefetch/safefetch/internal/document"
	"github.com/safefetch/safefetch/internal/format/media"
	"github.com/safefetch/safefetch/internal/format/page"
)

func html(t *testing.T, body string) *Source {
	t.Helper()
	converted, err := page.Convert(t.Context(), []byte(body), page.Options{URL: "https://a.example/", Links: true, Whole: true})
	if err != nil {
		t.Fatal(err)
	}
	return NewSource(converted.Document)
}

func TestQuerySeesWhatTheMainContentLacks(t *testing.T) {
	const remark = "The heron nests behind the sluice."
	main := "# Tides\n\n" + fact + "\n\n"
	doc, whole := converted(main, media.Markdown), converted("Menu\n\n"+main+"## Readers say\n\n"+remark+"\n", media.Markdown)
	for _, i := range []int{0, 3, 4} {
		whole.Blocks[i].Omitted = true
	}
	alone := NewSource(doc).Size()
	doc.Whole = whole
	s := NewSource(doc)
	readers := fmt.Sprintf("## Readers say (view=full, offset=%d)\n\n%s", strings.Index(whole.Markdown, "## Readers"), remark)
	for query, want := range map[string]string{
		"heron":  readers,
		"sluice": "# Tides (offset=0)\n\n" + fact + "\n\n" + readers,
		"tides":  "# Tides (offset=0)\n\n" + fact,
	} {
		if got := s.choose(Request{Query: query}).Markdown; got != want {
			t.Errorf("%s: got %q, want %q", query, got, want)
		}
	}
	if s.Size() < alone+len(whole.Markdown) {
		t.Errorf("Size is %d with the whole page and %d without", s.Size(), alone)
	}
}

func TestQueryKnowsWhatBelongsToAName(t *testing.T) {
	s := html(t, "<main><h1>Gates</h1><dl><dt>WIDTH<dd>"+filler+"</dl><p>"+strings.Repeat(filler+" ", 3)+"<p>"+fact+
		"<h2>gate_open</h2><p>"+filler+
		"<h3>Returns</h3><p>Nothing. Since 2.58.<h2>Other</h2><p>Use <code>handlers[name](heron)</code> or <a href=/egret>this</a>.</main>")
	if got := s.choose(Request{Query: "frozen sluice motor"}).Markdown; !strings.Contains(got, fact) || strings.Contains(got, "WIDTH") {
		t.Errorf("text after a definition: got %q", got)
	}
	contains(t, s.choose(Request{Query: "gate_open"}).Markdown, "Since 2.58")
	contains(t, s.choose(Request{Query: "heron", MatchesOnly: true}).Markdown, "handlers[name](heron)")
	if got := s.choose(Request{Query: "egret", MatchesOnly: true}).Markdown; got != "" {
		t.Errorf("a link's target matches: %q", got)
	}
}

func TestIdentifierBeatsItsParts(t *testing.T) {
	for _, separator := range []string{"_", "-", "."} {
		var doc strings.Builder
		for _, name := range strings.Fields("max+wal+size+mb wal+max+size min+wal+size max+wal+age max+slot+size max+wal+size") {
			fmt.Fprintf(&doc, "## %s\n\nSets the %s. %s\n\n", strings.ReplaceAll(name, "+", separator), strings.ReplaceAll(name,
				"+", " "), filler)
		}
		name := strings.Join([]string{"max", "wal", "size"}, separator)
		got := markdown(doc.String()).choose(Request{Query: "`" + name + "`?", MaxTokens: 70}).Markdown
		if separator != "." && !strings.HasPrefix(got, "## "+name+" (") || !strings.Contains(got, name) {
			t.Errorf("%s: got %q", name, got)
		}
	}
	contains(t, markdown(filler+"\n\nSet KeepAliveTimeout.").choose(Request{Query: "timeout", MatchesOnly: true}).Markdown,
		"KeepAliveTimeout")
}

func TestQueryStopsAtWhatIsFarWeaker(t *testing.T) {
	e := manual(200).choose(Request{Query: "frozen sluice motor tide", MaxTokens: 3000})
	contains(t, e.Markdown, fact)
	if len(e.Markdown) > 500 {
		t.Errorf("got %d bytes", len(e.Markdown))
	}
}

func TestQueryOffersNoNextPage(t *testing.T) {
	for _, budget := range []int{5, 300} {
		e := manual(200).choose(Request{Query: "harbour", MaxTokens: budget})
		contains(t, e.Hint, "max_tokens")
		if e.Truncated || e.Markdown == "" {
			t.Errorf("got %+v", e)
		}
	}
	if e := manual(5).choose(Request{Query: "zeppelin", MatchesOnly: true,
		MaxTokens: 50}); e != (Excerpt{Hint: "Nothing matches the query."}) {
		t.Errorf("got %+v", e)
	}
}

func TestDefinitionComesWithItsTerms(t *testing.T) {
	long := "<p>" + strings.Repeat(filler, 3) + "</p>"
	s := html(t, "<dl><dt>-q</dt><dd>"+long+long+"</dd><dt>-j</dt><dt>--jobs</dt><dd>"+long+long+long+"<p>"+fact+"</p></dd></dl>")
	got := s.choose(Request{Query: "frozen motor", MaxTokens: 300}).Markdown
	contains(t, got, "-j", "--jobs", fact)
	if strings.Contains(got, "-q") {
		t.Errorf("got %q", got)
	}
}

func TestLineFragments(t *testing.T) {
	const code = "one\ntwo\n\nfour\n"
	fenced := NewSource(&document.Document{
		Markdown: "Intro\n\n```go\n" + code + "```\n",
		Blocks:   []document.Block{{}, {Start: 7, Kind: document.CodeBlock, Head: 6}},
		Anchors:  []document.Anchor{{ID: "L11", Start: 13}},
	})
	plain := NewSource(converted(code, media.Plain))
	for _, c := range []struct {
		s              *Source
		fragment, want string
	}{
		{fenced, "L11", "```go\n" + code + "```\n"}, {fenced, "L14-L20", "```go\nfour\n```\n"}, {plain, "L2C3", "two\n\nfour\n"},
		{plain, "L4", "four\n"},
		{plain, "n4", "four\n"}, {plain, "4-5", "four\n"}, {plain, "l00004", "four\n"}, {plain, "L-4", "four\n"},
		{fenced, "L3", ""}, {fenced, "L99", ""}, {plain, "L5", ""}, {plain, "L0", ""},
	} {
		e := c.s.choose(Request{Fragment: c.fragment})
		if c.want != "" && e.Markdown != c.want || strings.Contains(e.Hint, "names nothing") != (c.want == "") {
			t.Errorf("#%s: got %+v", c.fragment, e)
		}
	}
}

// fuse is a context that ends once it has been asked so many times.
type fuse struct {
	context.Context
	cancel context.CancelFunc
	left   atomic.Int64
}

func (f *fuse) Err() error {
	if f.left.Add(-1) == 0 {
		f.cancel()
	}
	return f.Context.Err()
}

func TestSelectStopsInMidWork(t *testing.T) {
	prose, data := manual(2000), NewSource(converted(gates(2000), media.JSON))
	for name, c := range map[string]struct {
		s *Source
		r Request
	}{
		"query": {prose, Request{Query: "tide"}}, "outline": {prose, Request{Outline: true}}, "words": {prose,
			Request{Fragment: ":~:text=absent"}},
		"JSON query": {data, Request{Query: "sound"}}, "JSON outline": {data, Request{Outline: true}},
	} {
		f := &fuse{}
		f.Context, f.cancel = context.WithCancel(t.Context())
		f.left.Store(50)
		allocations := testing.AllocsPerRun(1, func() {
			if e, err := c.s.Select(f, c.r); !errors.Is(err, context.Canceled) || e != (Excerpt{}) {
				t.Errorf("%s: got %v", name, err)
			}
		})
		if allocations > 1000 {
			t.Errorf("%s went on for %.0f allocations", name, allocations)
		}
	}
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	for _, s := range []*Source{prose, markdown(strings.Repeat("ab", 50_000))} {
		if e := s.part(ended, Request{MaxTokens: 20_000}); len(e.Markdown) > 1 {
			t.Errorf("paging counted %d bytes after its context ended", len(e.Markdown))
		}
	}
}

// All that a Select allocates, garbage included, is held to twice its cost.
func TestCostCoversWhatSelectAllocates(t *testing.T) {
	if testing.Short() {
		t.Skip("skipped: slow")
	}
	const size, query = 2 << 20, "a b c d e f g h gate 7"
	for name, s := range map[string]*Source{
		"CSV":      NewSource(converted(strings.Repeat("a,b,c,d,e,f,g,h,7\n", size/18), media.CSV)),
		"JSON":     NewSource(converted("["+strings.Repeat("7,", size/2)+"7]", media.JSON)),
		"headings": markdown(strings.Repeat("# a\n\nb\n\n", size/32)),
		"one word": markdown(strings.Repeat("ab", size/2)),
	} {
		for _, r := range []Request{{}, {Query: query}, {Outline: true}, {Fragment: ":~:text=absent"}} {
			r.MaxTokens = 3000
			var before, after runtime.MemStats
			runtime.ReadMemStats(&before)
			s.choose(r)
			runtime.ReadMemStats(&after)
			if got := int(after.TotalAlloc - before.TotalAlloc); got > 2*s.Cost(r) {
				t.Errorf("%s, %+v: allocated %d bytes at a cost of %d", name, r, got, s.Cost(r))
			}
		}
	}
}

func TestIdentifiersOwnSectionComesFirst(t *testing.T) {
	doc := "## Default values\n\nA default value is the value that holds by default.\n\n" +
		"## hash_mem\n\nIt multiplies work_mem. The default value is 2, so twice work_mem.\n\n## work_mem\n\n" +
		"Memory for a sort. The default value is 4 MB.\n\n## Other\n\n" + filler
	contains(t, markdown(doc).choose(Request{Query: "default value of work_mem", MaxTokens: 30}).Markdown, "4 MB")
}
