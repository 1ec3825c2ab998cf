package corpus

import (
	"html"
	"regexp"
	"strings"
	"sync"
	"unicode"
)

const linkTarget = `\((?:<[^>\n]*>|(?:\\.|[^()\s\\]|\([^()\s]*\))*)(?: "[^"\n]*")?\)`

var markup = sync.OnceValue(func() (patterns struct{ image, target, fence, escape *regexp.Regexp }) {
	patterns.image = regexp.MustCompile(`!\[(?:\\.|[^\]\\])*\]` + linkTarget)
	patterns.target = regexp.MustCompile(`\]` + linkTarget)
	patterns.fence = regexp.MustCompile("(?m)^[ >]*(```+|~~~+).*$|<br ?/?>")
	patterns.escape = regexp.MustCompile("\\\\([!-/:-@\\[-`{-~])")
	return patterns
})

// Plain returns what a reader of the Markdown reads: no images, link targets, fences or emphasis marks.
func Plain(markdown string) string {
	patterns := markup()
	text := patterns.image.ReplaceAllString(markdown, " ")
	text = patterns.target.ReplaceAllString(text, "")
	text = patterns.fence.ReplaceAllString(text, " ")
	text = patterns.escape.ReplaceAllString(text, "$1")
	return html.UnescapeString(strings.NewReplacer("*", "", "`", "", "[", "").Replace(text))
}

// Words splits text into lower-case words. Each Chinese or Japanese character is a word.
func Words(text string) []string {
	text = strings.ToLower(text)
	var words []string
	start := -1
	for i, r := range text + " " {
		ideograph := 0x3040 <= r && r <= 0x30ff || 0x3400 <= r && r <= 0x9fff
		letter := !ideograph && (r == '_' || unicode.IsLetter(r) || unicode.IsNumber(r))
		if start >= 0 && !letter {
			words, start = append(words, text[start:i]), -1
		}
		if ideograph {
			words = append(words, text[i:i+len("あ")])
		} else if letter && start < 0 {
			start = i
		}
	}
	return words
}

// Score says how well some text matches the labels of a page, or of many.
type Score struct {
	Precision, Recall, F1 float64
	// On a page labelled by snippets, these count those rightly found, wrongly found and missed.
	Found, Unwanted, Missed int
}

// Measure scores plain text: by word overlap where the page's whole content is
// labelled, and by snippets where only they are.
func (p Page) Measure(text string) Score {
	got := Words(text)
	if p.Text == nil {
		joined := strings.Join(got, "")
		count := func(snippets []string) (n int) {
			for _, snippet := range snippets {
				if strings.Contains(joined, strings.Join(Words(snippet), "")) {
					n++
				}
			}
			return n
		}
		found := count(p.With)
		return snippetScore(found, count(p.Without), len(p.With)-found)
	}
	want := Words(*p.Text)
	if len(want) == 0 && len(got) == 0 {
		return Score{Precision: 1, Recall: 1, F1: 1}
	}
	left := make(map[string]int, len(want)/2)
	for _, word := range want {
		left[word]++
	}
	both := 0
	for _, word := range got {
		if left[word] > 0 {
			left[word]--
			both++
		}
	}
	return overlap(both, len(got), len(want))
}

func overlap(both, got, want int) Score {
	share := func(part, whole int) float64 { return float64(part) / float64(max(whole, 1)) }
	return Score{Precision: share(both, got), Recall: share(both, want), F1: share(2*both, got+want)}
}

func snippetScore(found, unwanted, missed int) Score {
	score := overlap(found, found+unwanted, found+missed)
	score.Found, score.Unwanted, score.Missed = found, unwanted, missed
	return score
}

// Summary combines the scores of one set's pages: snippets are pooled, and word overlaps averaged.
func Summary(scores []Score) Score {
	var sum Score
	for _, s := range scores {
		sum = Score{sum.Precision + s.Precision, sum.Recall + s.Recall, sum.F1 + s.F1,
			sum.Found + s.Found, sum.Unwanted + s.Unwanted, sum.Missed + s.Missed}
	}
	if sum.Found+sum.Unwanted+sum.Missed > 0 {
		return snippetScore(sum.Found, sum.Unwanted, sum.Missed)
	}
	n := float64(max(len(scores), 1))
	return Score{Precision: sum.Precision / n, Recall: sum.Recall / n, F1: sum.F1 / n}
}
