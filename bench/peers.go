package main

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"math"
	"net/url"
	"os"
	"os/exec"
	"runtime"

	readability "codeberg.org/readeck/go-readability/v2"
	htmltomarkdown "github.com/JohannesKaufmann/html-to-markdown/v2"
	"github.com/markusmobius/go-trafilatura"
	"golang.org/x/net/html"

	"github.com/safefetch/safefetch"
	"github.com/safefetch/safefetch/internal/corpus"
)

const (
	ours   = "SafeFetch"
	rounds = 3
)

// extractor is one tool's figures on the sample.
type extractor struct {
	name string
	// round converts every page, and returns the texts and the CPU time in ms.
	round func() ([]string, float64)
	// ms is the least time for a mean page. f1 is 0 where there is no score.
	ms, f1 float64
}

func (b *bench) inProcess(convert func(page) string) func() ([]string, float64) {
	return func() (texts []string, ms float64) {
		runtime.GC()
		ms = cpuOf(func() {
			for _, p := range b.sample {
				texts = append(texts, convert(p))
			}
			runtime.GC() // each pays for its own garbage
		})
		return texts, ms
	}
}

func parse(p page) *html.Node { return must(html.Parse(bytes.NewReader(p.body))) }

func withReadability(p page) string {
	article, err := readability.FromDocument(parse(p), must(url.Parse(p.URL)))
	if err != nil || article.Node == nil {
		return ""
	}
	markdown, _ := htmltomarkdown.ConvertNode(article.Node) // a failure scores as nothing found
	return string(markdown)
}

func withTrafilatura(p page) string {
	result, err := trafilatura.ExtractDocument(parse(p), trafilatura.Options{OriginalURL: must(url.Parse(p.URL)), EnableFallback: true})
	if err != nil {
		return ""
	}
	return result.ContentText
}

func (b *bench) withMdream() ([]string, float64) {
	var pages []string
	for _, p := range b.sample {
		pages = append(pages, string(p.body))
	}
	node := exec.Command("node", "mdream.mjs")
	node.Stdin, node.Stderr = bytes.NewReader(must(json.Marshal(pages))), os.Stderr
	var output struct {
		Texts []string
		MS    float64
	}
	check(json.Unmarshal(must(node.Output()), &output))
	return output.Texts, output.MS
}

func (b *bench) peers() {
	client := b.newClient()
	defer client.Close()
	extractors := []*extractor{
		{name: "bare `html.Parse`", round: b.inProcess(func(p page) string { parse(p); return "" })},
		{name: "go-readability", round: b.inProcess(withReadability)},
		{name: ours, round: b.inProcess(func(p page) string {
			request := safefetch.Request{URL: p.URL}
			return client.Convert(context.Background(), bytes.NewReader(p.body), p.ContentType(), request).ContentMarkdown
		})},
		{name: "mdream", round: b.withMdream},
		{name: "go-trafilatura", round: b.inProcess(withTrafilatura)},
	}
	for round := range rounds {
		for _, e := range extractors {
			texts, ms := e.round()
			if round == 0 {
				e.ms, e.f1 = math.Inf(1), b.score(e.name, texts)
			}
			e.ms = min(e.ms, ms/float64(len(b.sample)))
		}
	}
	b.readability = extractors[1].ms

	size := 0
	for _, p := range b.sample {
		size += len(p.body)
	}
	heading(fmt.Sprintf("Conversion: %d pages, mean %d KB", len(b.sample), size/len(b.sample)/1000),
		"tool", "F1", "CPU, ms a page", "× `html.Parse`", "× SafeFetch")
	for _, e := range extractors {
		f1 := ""
		if e.f1 > 0 {
			f1 = fmt.Sprintf("%.3f", e.f1)
		}
		row(e.name, f1, figure(e.ms), figure(e.ms/extractors[0].ms), figure(e.ms/extractors[2].ms))
	}
	if b.chart != "" && b.scores != "" {
		check(os.WriteFile(b.chart, drawChart(extractors[1:], len(b.sample)), 0o644))
	}
}

// score never scores our own output, since the model was trained on these pages.
// It takes each page's score from the fold that held its site out.
func (b *bench) score(name string, texts []string) float64 {
	heldOut := map[string]corpus.Score{}
	if name == ours && b.scores != "" {
		for lines := json.NewDecoder(bytes.NewReader(must(os.ReadFile(b.scores)))); lines.More(); {
			var line struct {
				ID string
				corpus.Score
			}
			check(lines.Decode(&line))
			heldOut[line.ID] = line.Score
		}
	}
	var scores []corpus.Score
	for i, p := range b.sample {
		if name == ours {
			scores = append(scores, heldOut[p.ID])
		} else if text := texts[i]; text != "" {
			scores = append(scores, p.Measure(corpus.Plain(text)))
		} else {
			scores = append(scores, corpus.Score{})
		}
	}
	return corpus.Summary(scores).F1
}
