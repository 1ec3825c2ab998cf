package main

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/safefetch/safefetch/internal/corpus"
)

func writeGzip(t *testing.T, path string, data []byte) {
	t.Helper()
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	_, _ = w.Write(data) // a bytes.Buffer cannot fail
	w.Close()
	if err := os.WriteFile(path, packed.Bytes(), 0o644); err != nil {
		t.Fatal(err)
	}
}

// smallCorpus has pages whose content differs from the rest only by class name, which no rule knows.
func smallCorpus(t *testing.T) string {
	dir := t.TempDir()
	if err := os.Mkdir(filepath.Join(dir, "pages"), 0o755); err != nil {
		t.Fatal(err)
	}
	var labels []byte
	for site := range 24 {
		var boxes []string
		text := ""
		for box := range 30 {
			class, words := "chaff", strings.Repeat(fmt.Sprintf("word%d ", box), 20)
			if box == site {
				class, text = "wheat", words
			}
			boxes = append(boxes, fmt.Sprintf(`<div class="box%c%c %s"><p>%s</p></div>`, 'a'+box/26, 'a'+box%26, class, words))
		}
		p := corpus.Page{ID: fmt.Sprint(site), Set: "small", Type: "article", URL: fmt.Sprintf("https://site%d.example/", site), Text: &text}
		writeGzip(t, filepath.Join(dir, "pages", p.ID+".html.gz"), []byte(strings.Join(boxes, "")))
		line, err := json.Marshal(p)
		if err != nil {
			t.Fatal(err)
		}
		labels = append(labels, line...)
	}
	writeGzip(t, filepath.Join(dir, "labels.jsonl.gz"), labels)
	return dir
}

func TestTrainingLearnsAndRepeats(t *testing.T) {
	if testing.Short() {
		t.Skip("skipped: it trains four models")
	}
	dir := smallCorpus(t)
	s := settings{corpus: dir, model: filepath.Join(dir, "model"), scores: filepath.Join(dir, "scores"), folds: 2, seed: 1}
	s.cache, s.ablate = dir, true
	var out strings.Builder
	if err := run(t.Context(), s, &out); err != nil {
		t.Fatal(err)
	}
	if !strings.Contains(out.String(), "n=24    F1 1.0000") {
		t.Errorf("held-out scores:\n%s", &out)
	}
	if !strings.Contains(out.String(), "\nheadings ") || len(s.cachedModels()) != 2 {
		t.Errorf("%d models are cached, and the rules are worth:\n%s", len(s.cachedModels()), &out)
	}
	if scores, _ := os.ReadFile(s.scores); bytes.Count(scores, []byte(`"F1":`)) != 24 {
		t.Errorf("scores file:\n%s", scores)
	}
	first, _ := os.ReadFile(s.model)
	s.folds, s.scores, s.ablate = 0, "", false
	if err := run(t.Context(), s, &out); err != nil {
		t.Fatal(err)
	}
	if second, _ := os.ReadFile(s.model); len(first) == 0 || !bytes.Equal(first, second) {
		t.Error("one seed gave two models")
	}
}

func TestOnlyTheCopyInContextIsContent(t *testing.T) {
	text := "Tides. The quay floods in spring. It dries by noon."
	e := &example{Page: corpus.Page{Text: &text}}
	e.source = []byte("<p>Tides</p><p>The quay floods in spring.</p><p>Menu</p><h1>Tides</h1><p>The quay floods in spring.</p><p>It dries by noon.</p>")
	if err := e.label(); err != nil {
		t.Fatal(err)
	}
	var got []int
	for _, target := range e.target {
		got = append(got, int(math.Round(float64(target))))
	}
	if want := []int{0, 0, 0, 1, 1, 1}; !slices.Equal(got, want) {
		t.Errorf("targets are %v, want %v", e.target, want)
	}
}

func TestASiteIsOneWhateverItsSubdomainOrCountry(t *testing.T) {
	for _, address := range []string{"https://docs.example.com/a", "http://example.de", "https://www.example.co.uk/"} {
		if site := siteOf(corpus.Page{URL: address}); site != "example" {
			t.Errorf("%s is on site %q", address, site)
		}
	}
}
