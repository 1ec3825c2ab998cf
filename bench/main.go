// Command bench measures SafeFetch beside its peers and through each of its
// interfaces, and prints the tables of docs/performance.md. It needs Linux. It is
// a module of its own, so that the peers stay out of the product's go.mod.
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"slices"
	"strings"

	"github.com/safefetch/safefetch"
	"github.com/safefetch/safefetch/internal/corpus"
	"github.com/safefetch/safefetch/internal/testkit/drive"
	"github.com/safefetch/safefetch/internal/testkit/made"
)

// bench is what the sections share.
type bench struct {
	dir, binary string
	// browser is off but for the rows about it: no corpus page may be rendered.
	browser string
	site    *site
	// all is the corpus, and sample the part of it that peers are timed on.
	all, sample []page
	// small is as many of the pages under smallPage bytes, where fixed costs count.
	small []page

	scores, chart, documents string
	manuals                  []string
	// readability is go-readability's CPU time for a mean page of the sample, in ms.
	readability float64
}

type page struct {
	corpus.Page
	body []byte
}

func main() {
	log.SetFlags(0)
	b := &bench{browser: safefetch.BrowserOff}
	corpusDir := flag.String("corpus", os.Getenv("SAFEFETCH_CORPUS"), "the `folder` of labelled pages")
	only := flag.String("only", "peers,calls,small,files,start,matrix,search,load", "the `sections` to run")
	flag.StringVar(&b.scores, "scores", "", "the `file` of cross-validated scores that tools/train -scores wrote")
	flag.StringVar(&b.chart, "chart", "", "draw F1 against time into this SVG `file`; needs -scores")
	flag.StringVar(&b.documents, "documents", "", "`folders` of PDF and Office files, separated as in PATH")
	flag.StringVar(&b.binary, "binary", "", "the safefetch `program` to measure, in place of a new build")
	flag.Parse()
	b.manuals = flag.Args()

	b.dir = must(os.MkdirTemp("", "bench"))
	defer os.RemoveAll(b.dir)
	if b.binary == "" {
		b.binary = must(drive.Build(b.dir))
	}
	b.site = newSite(b.dir)
	b.loadPages(*corpusDir)
	for _, section := range []struct {
		name string
		run  func()
	}{
		{"peers", b.peers}, {"calls", b.calls}, {"small", b.smallPages}, {"files", b.files}, {"start", b.start},
		{"matrix", b.matrix}, {"search", b.search}, {"load", b.load},
	} {
		if slices.Contains(strings.Split(*only, ","), section.name) {
			section.run()
		}
	}
}

const (
	sampleSize = 300
	smallPage  = 100_000
)

// loadPages takes the sample evenly from the WCXB pages that still have their scripts.
func (b *bench) loadPages(dir string) {
	var scripted, small []page
	for _, labelled := range must(corpus.Load(dir)) {
		p := page{labelled, must(labelled.Body())}
		b.all = append(b.all, p)
		b.site.add(p.ID, made.File{ContentType: p.ContentType(), Body: p.body})
		if p.Set == "wcxb" && strings.Count(string(p.body), "<script") >= 5 {
			scripted = append(scripted, p)
		}
		if p.Set == "wcxb" && len(p.body) < smallPage {
			small = append(small, p)
		}
	}
	b.sample, b.small = evenly(scripted), evenly(small)
}

func evenly(pages []page) (sample []page) {
	size := min(sampleSize, len(pages))
	for i := range size {
		sample = append(sample, pages[i*len(pages)/size])
	}
	return sample
}

// must ends the run, after deferred clean-ups: a figure from a failed call is worthless.
func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		log.Panic(err)
	}
}

func heading(title string, columns ...string) {
	fmt.Printf("\n### %s\n\n", title)
	row(columns...)
	fmt.Println(strings.Repeat("|---", len(columns)) + "|")
}

func row(cells ...string) { fmt.Println("| " + strings.Join(cells, " | ") + " |") }
