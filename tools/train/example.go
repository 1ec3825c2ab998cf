package main

import (
	"context"
	"fmt"
	"hash/fnv"
	"net/url"
	"runtime"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/publicsuffix"
	"golang.org/x/sync/errgroup"

	"github.com/safefetch/safefetch/internal/corpus"
	"github.com/safefetch/safefetch/internal/format/media"
	"github.com/safefetch/safefetch/internal/format/page"
	"github.com/safefetch/safefetch/internal/format/page/content/score"
)

// example is a labelled page, split into blocks by the product's code.
type example struct {
	corpus.Page
	source []byte
	site   string
	// blocks is nil for a page that the model is never asked about.
	blocks *score.Page
	// For each block: how much of it is content, from 0 to 1, and how much that matters.
	target, weight []float32
	// words are those of each block, and starts the first text node of each.
	words  [][]string
	starts []*html.Node
	// short is a shortened copy to train on, or nil.
	short *example
}

// halfWanted is the target that parts content from the rest.
const halfWanted = 0.5

// loadExamples reads the corpus. Labelling its blocks is needed only to train.
func loadExamples(dir string, labelBlocks bool) ([]*example, error) {
	pages, err := corpus.LoadWithFacts(dir)
	if err != nil {
		return nil, err
	}
	examples := make([]*example, len(pages))
	return examples, parallel(len(pages), func(i int) (err error) {
		if examples[i], err = newExample(pages[i], labelBlocks); err != nil {
			return fmt.Errorf("%s: %w", pages[i].ID, err)
		}
		return nil
	})
}

func newExample(labels corpus.Page, labelBlocks bool) (*example, error) {
	body, err := labels.Body()
	if err != nil {
		return nil, err
	}
	e := &example{Page: labels, source: media.Decode(body, labels.ContentType(), media.HTML), site: siteOf(labels)}
	if !labelBlocks {
		return e, nil
	}
	return e, e.label()
}

func (e *example) label() error {
	prepared, err := page.Prepare(context.Background(), e.source) // never released: the blocks point into it
	if err != nil || !e.read(prepared) {
		return err
	}
	switch {
	case e.Prices != nil:
		e.Type = "product" // it teaches only the kind of page: its blocks have no weight
	case e.Posts != nil:
		e.Type = "forum"
	case e.Text != nil:
		e.labelByText()
	default:
		e.labelBySnippets()
	}
	e.spareRoles()
	e.balance()
	e.short, err = e.shortened()
	return err
}

// shortened returns a copy of a long article with most of its middle cut out, or
// nil. The corpus has few short articles among long lists of teasers; the news has many.
func (e *example) shortened() (*example, error) {
	const longArticle, shortestHead, headSpread, tailWords = 700, 80, 300, 40 // words
	var body []int
	total := 0
	for i, words := range e.words {
		if e.target[i] > halfWanted {
			body, total = append(body, i), total+len(words)
		}
	}
	if e.Type != "article" || e.Text == nil || total < longArticle {
		return nil, nil
	}
	// The length to keep varies from page to page.
	head, tail := shortestHead+total%headSpread, tailWords
	for ; len(body) > 0 && head > 0; body = body[1:] {
		head -= len(e.words[body[0]])
	}
	for ; len(body) > 0 && tail > 0; body = body[:len(body)-1] {
		tail -= len(e.words[body[len(body)-1]])
	}
	if len(body) == 0 {
		return nil, nil
	}
	prepared, err := page.Prepare(context.Background(), e.source)
	if err != nil {
		return nil, err
	}
	short := &example{Page: e.Page, site: e.site}
	short.read(prepared)
	targets := map[*html.Node]float32{}
	for _, t := range short.blocks.Texts {
		i, text := int(t.Block), t.Node
		targets[text] = e.target[i]
		if body[0] <= i && i <= body[len(body)-1] {
			n := text
			for n.PrevSibling == nil && n.NextSibling == nil && n.Parent != prepared.Body {
				n = n.Parent
			}
			n.Parent.RemoveChild(n)
		}
	}
	short.read(prepared)
	kept := 0.0
	for i, start := range short.starts {
		short.target[i] = targets[start]
		kept += float64(short.target[i]) * float64(len(short.words[i]))
	}
	short.weigh(kept, 1)
	short.doubtOmissions()
	short.spareRoles()
	short.balance()
	for i := range short.weight {
		short.weight[i] /= 2 // it repeats much of the original
	}
	return short, nil
}

// read splits the page into blocks that have no labels yet.
func (e *example) read(prepared *page.Prepared) bool {
	blocks := new(score.Page)
	if !blocks.Read(prepared.Body, prepared.About.Topic()) {
		return false
	}
	e.blocks, e.words, e.starts = blocks, make([][]string, blocks.Len()), make([]*html.Node, blocks.Len())
	for _, t := range blocks.Texts {
		i, text := t.Block, t.Node
		if e.starts[i] == nil {
			e.starts[i] = text
		}
		e.words[i] = append(e.words[i], corpus.Words(text.Data)...)
	}
	e.target, e.weight = make([]float32, blocks.Len()), make([]float32, blocks.Len())
	return true
}

// siteOf names the site without its subdomains and country, so that
// docs.example.com and example.de are never on both sides of a split.
func siteOf(labels corpus.Page) string {
	address, err := url.Parse(labels.URL)
	if err != nil {
		return labels.ID
	}
	domain, err := publicsuffix.EffectiveTLDPlusOne(address.Hostname())
	if err != nil {
		return labels.ID
	}
	name, _, _ := strings.Cut(domain, ".")
	return name
}

// split deals whole sites into folds. Each salt gives another deal.
func split(examples []*example, folds int, salt string) (rest, held [][]*example) {
	rest, held = make([][]*example, folds), make([][]*example, folds)
	for _, e := range examples {
		hash := fnv.New64a()
		hash.Write([]byte(e.site + "/" + salt))
		own := int(hash.Sum64() >> 20 % uint64(folds))
		for fold := range folds {
			if fold == own {
				held[fold] = append(held[fold], e)
			} else {
				rest[fold] = append(rest[fold], e)
			}
		}
	}
	return rest, held
}

// parallel runs jobs 0 to n-1 on all processors.
func parallel(n int, job func(int) error) error {
	var jobs errgroup.Group
	jobs.SetLimit(runtime.GOMAXPROCS(0))
	for i := range n {
		jobs.Go(func() error { return job(i) })
	}
	return jobs.Wait()
}

// each is parallel for jobs that cannot fail.
func each(n int, job func(int)) {
	_ = parallel(n, func(i int) error { job(i); return nil })
}
