// Package corpus reads the labelled pages that training, tests and benchmarks
// use. The pages are not part of the project, and the product never links this.
package corpus

import (
	"compress/gzip"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
)

// Page is one line of labels.jsonl.gz.
type Page struct {
	ID, Set, URL, Type string
	// Charset is what a server would declare. It is empty for legacy encodings.
	Charset string
	// Text is the whole main content. Where it is nil, With and Without hold
	// snippets that belong to the main content and snippets that do not.
	Text          *string
	With, Without []string

	Title, Author, Published string

	// Facts and Noise are what a visitor would want of the page and what not.
	Facts []Fact
	Noise []string
	// Prices are those of a product, any of which is right, and Posts those of a thread.
	Prices []string
	Posts  []Post

	dir string
}

// Load reads the labels of the corpus in dir.
func Load(dir string) ([]Page, error) {
	var pages []Page
	err := unpack(filepath.Join(dir, "labels.jsonl.gz"), func(r io.Reader) error {
		for lines := json.NewDecoder(r); lines.More(); {
			page := Page{dir: dir}
			if err := lines.Decode(&page); err != nil {
				return err
			}
			pages = append(pages, page)
		}
		return nil
	})
	return pages, err
}

// Body returns the page's bytes as a server would send them.
func (p Page) Body() (body []byte, err error) {
	err = unpack(filepath.Join(p.dir, "pages", p.ID+".html.gz"), func(r io.Reader) (err error) {
		body, err = io.ReadAll(r)
		return err
	})
	return body, err
}

// ContentType returns the header to serve the page with.
func (p Page) ContentType() string {
	if p.Charset == "" {
		return "text/html"
	}
	return "text/html; charset=" + p.Charset
}

func unpack(path string, read func(io.Reader) error) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	unpacked, err := gzip.NewReader(file)
	if err == nil {
		err = read(unpacked)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return nil
}
