package excerpt

import (
	"strings"
	"testing"

	"github.com/safefetch/safefetch/internal/format/media"
)

func TestLeadIn(t *testing.T) {
	long := strings.Repeat("Boats are kept in the yard. ", 6)
	const sentence = "Whatever the cause, we do not pay for any of these:"
	for text, want := range map[string]string{
		"Not paid:\n\n- Fire\n- Flood":                            "Not paid:\n…\n",
		"Not paid:\n\n1. Flood":                                   "Not paid:\n",
		"**Not paid**\n\n- Fire\n\n  More.\n\n- Flood":            "**Not paid**\n…\n",
		"We do not\npay for:\n- Fire\n- Flood":                    "We do not\npay for:\n…\n",
		"Cover:\n\n- Paid\n  - Theft\n- Not paid\n  - Flood":      "Cover:\n…\n- Not paid\n",
		"Paid:\n\n- Theft\n\nNot paid:\n\n- Fire\n  - A\n- Flood": "Not paid:\n…\n",
		long + sentence + "\n\n- Flood":                           sentence + "\n",
		long + "\n\n- Flood":                                      "",
		"Not paid:\n\n- Fire\n\n[Page 2]\n\n- Flood":              "Not paid:\n…\n[Page 2]\n",
		"Paid:\n\n## Other\n\n- Flood":                            "",
		"Paid:\n\n- Theft\n\nFlood is not.":                       "",
		"Run:\n\n```\n- a\n- Flood\n```":                          "",
	} {
		at := strings.LastIndexByte(text[:strings.Index(text, "Flood")], '\n') + 1
		if got := NewSource(converted(text, media.Markdown)).LeadIn(0, at); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestQueryQuotesALeadInOnce(t *testing.T) {
	others := strings.Repeat("<li>Harm of another kind, whether or not it is reported within a month", 40)
	s := html(t, "<main><h1>Cover</h1><p>We pay for:<ul>"+others+"</ul><p>We do not pay for:<ul>"+
		others+"<li>Flooding of a basement"+others+"<li>Flooding of a shed</ul></main>")
	got := s.choose(Request{Query: "flooding"}).Markdown
	before, _, _ := strings.Cut(got, "Flooding")
	if !strings.Contains(before, "We do not pay for:") || strings.Count(got, "pay for:") != 1 || !strings.Contains(got, "shed") {
		t.Errorf("got %q", got)
	}
}
