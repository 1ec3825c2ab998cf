package corpus

import (
	"slices"
	"testing"
)

func TestWordsOfMarkdown(t *testing.T) {
	markdown := "# Tide\\_table\n\n![chart](a.png) **Hi**gh [water](<a b> \"t\") &amp; [low](x_(y))\n> ```go\nrun()<br>潮位 Über\n```"
	want := []string{"tide_table", "high", "water", "low", "run", "潮", "位", "über"}
	if got := Words(Plain(markdown)); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestMeasure(t *testing.T) {
	text, nothing := "the tide, the quay", ""
	snippets := Page{With: []string{"High water", "low water"}, Without: []string{"Sign in", "Menu"}}
	for _, c := range []struct {
		page Page
		got  string
		want Score
	}{
		{Page{Text: &text}, "The tide tide", Score{Precision: 2. / 3, Recall: 0.5, F1: 4. / 7}},
		{Page{Text: &text}, "", Score{}},
		{Page{Text: &nothing}, "", Score{Precision: 1, Recall: 1, F1: 1}},
		{snippets, "Menu: high\nwater", Score{Precision: 0.5, Recall: 0.5, F1: 0.5, Found: 1, Unwanted: 1, Missed: 1}},
	} {
		if got := c.page.Measure(c.got); got != c.want {
			t.Errorf("%q: got %+v, want %+v", c.got, got, c.want)
		}
	}
}

func TestSummaryPoolsSnippetsAndAveragesOverlaps(t *testing.T) {
	if got := Summary([]Score{snippetScore(3, 0, 0), snippetScore(0, 1, 1)}).F1; got != 0.75 {
		t.Errorf("pooled F1 is %v", got)
	}
	if got := Summary([]Score{{F1: 1}, {F1: 0.5}}).F1; got != 0.75 {
		t.Errorf("mean F1 is %v", got)
	}
}
