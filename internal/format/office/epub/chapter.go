package epub

import (
	"bytes"
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/safefetch/safefetch/internal/fault"
	"github.com/safefetch/safefetch/internal/format/office/archive"
	"github.com/safefetch/safefetch/internal/format/office/xmltree"
)

// stylesPerByte bounds the style sheets that are read again for each chapter, against the most that is unpacked.
const stylesPerByte = 2

type book struct {
	file *archive.Archive
	// sheets holds the style sheets by name, and styleBytes is how many more of their bytes chapters may use.
	sheets     map[string]string
	styleBytes int64
}

// chapter returns a chapter's XHTML as HTML that stands alone. Its style sheets are in it,
// since they may hide text, and nothing refers to the book's other parts, which have no URL.
func (b *book) chapter(name string) string {
	source := b.file.Text(name)
	var out strings.Builder
	out.Grow(len(source))
	tokens := html.NewTokenizer(strings.NewReader(source))
	tokens.AllowCDATA(true)
	for kind := tokens.Next(); kind != html.ErrorToken; kind = tokens.Next() {
		raw := tokens.Raw()
		switch isTag := kind == html.StartTagToken || kind == html.SelfClosingTagToken; {
		case kind == html.TextToken && bytes.HasPrefix(raw, []byte("<![CDATA[")):
			out.WriteString(tokens.Token().String())
		case kind == html.DoctypeToken && bytes.Contains(raw, []byte("<!ENTITY")):
			b.file.Fail(xmltree.OwnEntities())
		case kind == html.SelfClosingTagToken, isTag && (bytes.Contains(raw, []byte("href")) || bytes.Contains(raw, []byte("src"))):
			if kind == html.SelfClosingTagToken {
				tokens.NextIsNotRawText()
			}
			b.writeTag(&out, tokens.Token(), name)
		default:
			out.Write(raw)
		}
	}
	return out.String()
}

func (b *book) writeTag(out *strings.Builder, tag html.Token, chapter string) {
	if tag.DataAtom == atom.Link {
		if strings.EqualFold(attr(tag, "rel"), "stylesheet") {
			media := html.EscapeString(attr(tag, "media"))
			out.WriteString(`<style media="` + media + `">` + b.sheet(archive.Resolve(chapter, attr(tag, "href"))) + "</style>")
		}
		return
	}
	tag.Attr = slices.DeleteFunc(tag.Attr, func(a html.Attribute) bool { return a.Key == "srcset" || a.Key == "src" && isInBook(a.Val) })
	for i, a := range tag.Attr {
		if a.Key == "href" && isInBook(a.Val) {
			_, fragment, _ := strings.Cut(a.Val, "#")
			tag.Attr[i].Val = "#" + fragment
		}
	}
	// To HTML, <title/> or <a id="p7"/> only opens an element. An end tag means nothing to the void ones, but for br.
	closes := tag.Type == html.SelfClosingTagToken && tag.DataAtom != atom.Br
	tag.Type = html.StartTagToken
	if out.WriteString(tag.String()); closes {
		out.WriteString("</" + tag.Data + ">")
	}
}

func attr(tag html.Token, key string) string {
	if i := slices.IndexFunc(tag.Attr, func(a html.Attribute) bool { return a.Key == key }); i >= 0 {
		return tag.Attr[i].Val
	}
	return ""
}

func isInBook(reference string) bool {
	path, _, _ := strings.Cut(reference, "#")
	return !strings.Contains(path, ":")
}

func (b *book) sheet(name string) string {
	sheet, found := b.sheets[name]
	if !found && b.file.Has(name) {
		sheet = strings.ReplaceAll(b.file.Text(name), "</", `<\/`) // It must not end its element.
		b.sheets[name] = sheet
	}
	if b.styleBytes -= int64(len(sheet)); b.styleBytes < 0 {
		b.file.Fail(fault.Hintf(fault.TooComplex, "The book's style sheets are too large to apply to every chapter safely; use another source."))
		return ""
	}
	return sheet
}
