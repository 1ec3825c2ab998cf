package site

import (
	"bytes"
	"context"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"
	"unicode"

	"github.com/safefetch/safefetch/internal/document"
	"github.com/safefetch/safefetch/internal/fault"
	"github.com/safefetch/safefetch/internal/guard/policy"
)

// folderReader serves a folder as https://manual.example/docs/. It converts each page once.
type folderReader struct {
	dir      string
	pages    sync.Map
	requests atomic.Int64
}

func (r *folderReader) read(target policy.Target) ([]byte, error) {
	name, isUnder := strings.CutPrefix(withoutQuery(target.Path), "/docs/")
	if strings.HasSuffix(target.Path, "/") {
		name += "index.html"
	}
	body, err := os.ReadFile(filepath.Join(r.dir, document.PercentDecoded(name)))
	if err != nil || !isUnder {
		return nil, fault.HTTP(404)
	}
	return body, nil
}

func (r *folderReader) Page(ctx context.Context, target policy.Target, _ func(policy.Target) bool) (*Page, error) {
	r.requests.Add(1)
	if known, found := r.pages.Load(target.Path); found {
		return known.(*Page), nil
	}
	body, err := r.read(target)
	if err != nil {
		return nil, err
	}
	p, err := htmlPage(ctx, target, bytes.ToValidUTF8(body, nil))
	if err == nil {
		r.pages.Store(target.Path, p)
	}
	return p, err
}

func (r *folderReader) File(_ context.Context, target policy.Target, _ func(policy.Target) bool) (string, error) {
	r.requests.Add(1)
	body, err := r.read(target)
	return string(body), err
}

func (r *folderReader) Sitemaps(context.Context, policy.Target) []string {
	r.requests.Add(1) // for robots.txt
	return nil
}

// question is answered by a result that holds any of Answers. Root is the manual's folder in a Debian package.
type question struct {
	Package, Root, Home, Question, Page string
	Answers                             []string
}

func readQuestions(t *testing.T, name string) (questions []question) {
	data, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	for line := range bytes.Lines(data) {
		var q question
		if err := json.Unmarshal(line, &q); err != nil {
			t.Fatal(err)
		}
		questions = append(questions, q)
	}
	return questions
}

func (q question) request() Request {
	start := policy.Target{Scheme: "https", Host: "manual.example", Port: 443, Path: "/docs/" + q.Home}
	return Request{Start: start, Query: q.Question, MaxTokens: 3000, MaxPages: 30, Deadline: time.Now().Add(time.Hour)}
}

func (q question) isAnsweredBy(markdown string) bool {
	words := func(text string) string {
		text = strings.NewReplacer(`\`, "", "*", "", "`", "").Replace(strings.ToLower(text))
		return strings.Join(strings.FieldsFunc(text, func(r rune) bool {
			return r != '_' && !unicode.IsLetter(r) &&
				!unicode.IsDigit(r)
		}), " ")
	}
	text := words(markdown)
	return slices.ContainsFunc(q.Answers, func(answer string) bool { return strings.Contains(text, words(answer)) })
}

// TestSearchOnManuals measures how often a search from a manual's home page finds the answer.
// SAFEFETCH_MANUALS names a folder in which each package that the questions name is unpacked, under its name.
func TestSearchOnManuals(t *testing.T) {
	dir := os.Getenv("SAFEFETCH_MANUALS")
	if dir == "" {
		t.Skip("skipped: SAFEFETCH_MANUALS names no folder of manuals")
	}
	for _, part := range []string{"tuning", "held-out"} {
		t.Run(part, func(t *testing.T) {
			var requests []int64
			found, reader := 0, &folderReader{}
			for _, q := range readQuestions(t, "testdata/"+part+".jsonl") {
				if root := filepath.Join(dir, q.Package, q.Root); root != reader.dir {
					reader = &folderReader{dir: root}
				}
				findings, err := Search(t.Context(), reader, q.request())
				if err != nil {
					t.Fatal(q.Package, err)
				}
				requests = append(requests, reader.requests.Swap(0))
				if q.isAnsweredBy(findings.Answer(t.Context(), 3000).Markdown) {
					found++
				} else {
					t.Logf("missed in %s: %s", q.Package, q.Question)
				}
			}
			slices.Sort(requests)
			t.Logf("%d of %d answered, with a median of %d requests", found, len(requests), requests[len(requests)/2])
			if found*5 < len(requests)*4 {
				t.Error("under 80% are answered")
			}
		})
	}
}
