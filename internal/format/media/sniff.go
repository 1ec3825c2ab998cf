package media

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"errors"
	"io"
	"slices"

	"golang.org/x/net/html/atom"
)

// sampleBytes is how much of a text is looked at to tell its kind.
const sampleBytes = 8 << 10

// unlessData returns HTML, unless the text that begins with start is data, which
// an HTML parser would mangle: it reads {"rule":"a<b"},{"rule":"c>d"} as one record.
// named is the kind that the file's name suggests.
func unlessData(start, body []byte, named Kind) Kind {
	switch {
	case bytes.HasPrefix(start, []byte("<")):
		if isXML(start) {
			return XML
		}
		return HTML
	case isJSON(start, body):
		return JSON
	case isTable(start, len(body) > sampleBytes):
		return CSV
	case hasElement(start) || len(body) > sampleBytes && hasElement(body):
		return HTML
	case named != HTML && named != Plain:
		return named
	case bytes.Contains(start, []byte("\n")): // its lines would run together
		return Plain
	}
	return HTML
}

// isJSON also takes JSON Lines. Of a long text, the sample is enough.
func isJSON(start, body []byte) bool {
	if !bytes.HasPrefix(start, []byte("{")) && !bytes.HasPrefix(start, []byte("[")) {
		return false
	}
	values := json.NewDecoder(bytes.NewReader(start))
	for {
		err := values.Decode(new(json.RawMessage))
		if err != nil {
			return errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) && len(body) > sampleBytes
		}
	}
}

// isXML goes by the declaration and the first element. Without those it takes an
// element that HTML lacks, such as <price>, in a text with no sign of being a page.
func isXML(start []byte) bool {
	isDeclared := bytes.HasPrefix(start, []byte("<?xml"))
	for tag := range bytes.SplitSeq(start[1:], []byte("<")) {
		if bytes.HasPrefix(tag, []byte("?")) || bytes.HasPrefix(tag, []byte("!")) {
			continue
		}
		name := string(bytes.ToLower(tagName(tag)))
		switch {
		case slices.Contains([]string{"rss", "feed", "rdf:rdf", "urlset", "sitemapindex"}, name):
			return true
		case name == "" || isWholePage(start):
			return false
		case isDeclared:
			return !slices.Contains([]string{"head", "body", "div", "p", "main"}, name)
		}
		return closesForeignElement(start) && !hasCommonElement(start)
	}
	return false
}

// closesForeignElement passes over a page's custom elements, whose names have a hyphen.
func closesForeignElement(text []byte) bool {
	return slices.ContainsFunc(bytes.Split(text, []byte("</"))[1:], func(tag []byte) bool {
		name := bytes.ToLower(tagName(tag))
		return len(name) > 0 && atom.Lookup(name) == 0 && !bytes.ContainsRune(name, '-')
	})
}

func tagName(afterBracket []byte) []byte {
	return afterBracket[:max(bytes.IndexAny(afterBracket, ">/ \t\r\n"), 0)]
}

func isWholePage(start []byte) bool {
	return hasTag(start, func(name atom.Atom) bool { return name == atom.Html }) || hasPrefixFold(start, "<!doctype html")
}

func hasPrefixFold(text []byte, prefix string) bool {
	return len(text) >= len(prefix) && bytes.EqualFold(text[:len(prefix)], []byte(prefix))
}

func hasElement(text []byte) bool {
	return hasTag(text, func(name atom.Atom) bool { return name != 0 })
}

// hasCommonElement leaves out the names that data uses too, such as title and link.
func hasCommonElement(text []byte) bool {
	return hasTag(text, func(name atom.Atom) bool {
		return slices.Contains([]atom.Atom{atom.Div, atom.P, atom.Br, atom.Span, atom.Script, atom.H1, atom.Td, atom.Li, atom.Svg,
			atom.Math}, name)
	})
}

func hasTag(text []byte, isWanted func(atom.Atom) bool) bool {
	const longestName = 12
	for {
		_, rest, found := bytes.Cut(text, []byte("<"))
		if !found {
			return false
		}
		text = rest
		if isWanted(atom.Lookup(bytes.ToLower(tagName(rest[:min(len(rest), longestName)])))) {
			return true
		}
	}
}

// isTable reports whether start is a header with no markup, and then records of
// as many fields. The last record of a sample that was cut does not count.
func isTable(start []byte, isCut bool) bool {
	header, _, _ := bytes.Cut(start, []byte("\n"))
	if bytes.ContainsRune(header, '<') {
		return false
	}
	return slices.ContainsFunc([]rune{',', ';', '\t'}, func(separator rune) bool {
		records := csv.NewReader(bytes.NewReader(start))
		records.Comma, records.LazyQuotes = separator, true
		for count := 0; ; count++ {
			if _, err := records.Read(); err != nil {
				isAtEnd := errors.Is(err, io.EOF) || isCut && records.InputOffset() == int64(len(start))
				return isAtEnd && count >= 2 && records.FieldsPerRecord >= 2
			}
		}
	})
}
