package corpus

import (
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/safefetch/safefetch/internal/ascii"
	"github.com/safefetch/safefetch/internal/document"
)

// Fact is something that a visitor came to a page for.
type Fact struct{ Kind, Text string }

// Post is one post of a thread. Its poster or date may be empty.
type Post struct{ Text, Poster, Date string }

// The measures of facts. Each is the share of its checks that pass.
const (
	VisitorFacts = "visitor facts"
	NoiseOut     = "visitor noise kept out"
	EarlyPrice   = "price in the first 600 characters"
	Posts        = "posts"
	Posters      = "poster above the post"
	Dates        = "date above the post"
)

// Check is one thing that a page's main content should hold or lack.
type Check struct {
	Measure, Text string
	Passed        bool
}

// LoadWithFacts is Load, with the labels of visitor-facts.jsonl added to their pages and the
// products and threads of the folder "facts" after them. A corpus need not have either.
func LoadWithFacts(dir string) ([]Page, error) {
	pages, err := Load(dir)
	if err != nil {
		return nil, err
	}
	lines, err := os.ReadFile(filepath.Join(dir, "visitor-facts.jsonl"))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	for line := range strings.Lines(string(lines)) {
		var labels Page
		if err := json.Unmarshal([]byte(line), &labels); err != nil {
			return nil, err
		}
		if i := slices.IndexFunc(pages, func(p Page) bool { return p.ID == labels.ID }); i >= 0 {
			pages[i].Facts, pages[i].Noise = labels.Facts, labels.Noise
		}
	}
	more, err := Load(filepath.Join(dir, "facts"))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	return append(pages, more...), nil
}

// HasContent reports whether the page's main content is labelled, and not only its facts.
func (p Page) HasContent() bool { return p.Prices == nil && p.Posts == nil }

// Check tests the page's labelled facts against its main content, converted without links.
func (p Page) Check(doc *document.Document) []Check {
	switch {
	case p.Prices != nil:
		return []Check{p.checkPrice(doc.Markdown)}
	case p.Posts != nil:
		return p.checkPosts(doc.Markdown)
	case p.Facts != nil:
		return p.checkVisit(doc)
	}
	return nil
}

// Shares returns, for each measure, the share of its checks that passed.
func Shares(checks []Check) map[string]float64 {
	shares, counts := map[string]float64{}, map[string]float64{}
	for _, c := range checks {
		counts[c.Measure]++
		if c.Passed {
			shares[c.Measure]++
		}
	}
	for measure, count := range counts {
		shares[measure] /= count
	}
	return shares
}

// spaced gives the words of Markdown with a space on both sides of each, so that only whole words match.
func spaced(markdown string) string { return " " + strings.Join(Words(Plain(markdown)), " ") + " " }

func (p Page) checkVisit(doc *document.Document) (checks []Check) {
	text := spaced(doc.Title + "\n" + doc.Author + "\n" + doc.Markdown)
	for _, fact := range p.Facts {
		wanted := spaced(fact.Text)
		namesAuthor := doc.Author != "" && strings.Contains(wanted, spaced(doc.Author))
		inFields := fact.Kind == "byline_or_date" && (namesAuthor || namesDay(wanted, doc.Published))
		checks = append(checks, Check{VisitorFacts, fact.Text, inFields || strings.Contains(text, wanted)})
	}
	for _, noise := range p.Noise {
		checks = append(checks, Check{NoiseOut, noise, !strings.Contains(text, spaced(noise))})
	}
	return checks
}

// namesDay reports whether spaced text has the year and the day of a date in the form YYYY-MM-DD.
func namesDay(text, date string) bool {
	parts := strings.Split(date, "-")
	return len(parts) == 3 && strings.Contains(text, " "+parts[0]+" ") &&
		regexp.MustCompile(" 0?"+strings.TrimPrefix(parts[2], "0")+"(st|nd|rd|th)? ").MatchString(text)
}

var figures = sync.OnceValue(func() (patterns struct{ plain, grouped, padding, wholeUnits, notDigit, date *regexp.Regexp }) {
	patterns.plain = regexp.MustCompile(`\d+(?:[.,]\d+)*`)
	patterns.grouped = regexp.MustCompile(`\d{1,3}(?:[\s\pZ]\d{3})+(?:[.,]\d+)?`)
	patterns.padding = regexp.MustCompile(`([.,]\d)0$`)
	patterns.wholeUnits = regexp.MustCompile(`[.,]00?$`)
	patterns.notDigit = regexp.MustCompile(`\D`)
	patterns.date = regexp.MustCompile(`\d{4}-\d\d-\d\d`)
	return patterns
})

// checkPrice takes 1.299,00, 1 299 and 1299.0 for one price.
func (p Page) checkPrice(markdown string) Check {
	patterns := figures()
	digits := func(number string) string {
		number = patterns.wholeUnits.ReplaceAllString(patterns.padding.ReplaceAllString(number, "$1"), "")
		return patterns.notDigit.ReplaceAllString(number, "")
	}
	text := []rune(Plain(markdown))
	opening := string(text[:min(len(text), 600)])
	isLabelled := func(shown string) bool {
		return slices.ContainsFunc(p.Prices, func(price string) bool { return digits(price) == digits(shown) })
	}
	shown := slices.Concat(patterns.plain.FindAllString(opening, -1), patterns.grouped.FindAllString(opening, -1))
	return Check{EarlyPrice, strings.Join(p.Prices, " "), slices.ContainsFunc(shown, isLabelled)}
}

// checkPosts finds a post by runs of four words from its second half. Its poster and
// date must stand between the start of the last post and its own, within 400 characters.
func (p Page) checkPosts(markdown string) (checks []Check) {
	const runWords, tries, reach = 4, 12, 400
	text, at := spaced(figures().date.ReplaceAllString(markdown, " isodate ")), 0
	for _, post := range p.Posts {
		words := Words(post.Text)
		var runs []string
		for i := 0; i+runWords <= len(words); i++ {
			runs = append(runs, " "+strings.Join(words[i:i+runWords], " ")+" ")
		}
		if len(runs) == 0 {
			continue
		}
		later := runs[len(runs)/2:]
		isKept := slices.ContainsFunc(later[:min(len(later), tries)], func(run string) bool { return strings.Contains(text, run) })
		checks = append(checks, Check{Posts, post.Text, isKept})
		above := ""
		for _, run := range runs[:min(len(runs), tries)] {
			if found := strings.Index(text[at:], run); found >= 0 {
				between := []rune(text[at : at+found+1])
				above, at = string(between[max(0, len(between)-reach-1):]), at+found+1
				break
			}
		}
		if post.Poster != "" {
			checks = append(checks, Check{Posters, post.Poster, strings.Contains(above, spaced(post.Poster))})
		}
		if post.Date != "" {
			checks = append(checks, Check{Dates, post.Date, ascii.ContainsAny(above, " isodate ", spaced(post.Date))})
		}
	}
	return checks
}
