package hint

import "testing"

func TestJoinedHintsKeepTheCapitalsOfNames(t *testing.T) {
	for second, want := range map[string]string{
		"":                                   "First.",
		"The page is short.":                 "First; also, the page is short.",
		"A part is missing.":                 "First; also, a part is missing.",
		"SafeFetch failed.":                  "First; also, SafeFetch failed.",
		"WEBFETCH_BROWSER names no program.": "First; also, WEBFETCH_BROWSER names no program.",
	} {
		if got := join("First.", second); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
