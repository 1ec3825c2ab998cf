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

type book struct {
	file *archive.Archive
	// sheets holds the style sheets by name, and styleBytes is how many more of their bytes chapters may use.
	sheets     map[string]string
	styleBytes int64
}

// chapter turns one chapter's XHTML into HTML that stands alone. Its style sheets are in it,
// since they may hide text, and nothing refers to the book's other parts, which have no URL.
type chapter struct {
	*book
	name    string
	out     strings.Builder
	classes classes
	// ends holds, for each open p and span, the tags that end its emphasis.
	ends []string
}

func (b *book) chapter(name string) string {
	const tokensPerCheck = 1 << 12
	source := b.file.Text(name)
	if at := strings.Index(source, "<!ENTITY"); at >= 0 && !strings.Contains(source[:at], "<html") {
		var prolog string
		prolog, source, _ = strings.Cut(source, "]>")
		b.file.Fail(xmltree.CheckEntities(prolog))
	}
	c := &chapter{book: b, name: name, classes: classes{}}
	c.out.Grow(len(source))
	tokens := html.NewTokenizer(strings.NewReader(source))
	tokens.AllowCDATA(true)
	inStyle := false
	for i := 0; i%tokensPerCheck != 0 || b.file.Err() == nil; i++ {
		kind := tokens.Next()
		switch raw := tokens.Raw(); kind {
		case html.ErrorToken:
			return c.out.String()
		case html.SelfClosingTagToken:
			tokens.NextIsNotRawText()
			c.startTag(tokens.Token())
		case html.StartTagToken:
			tag := tokens.Token()
			inStyle = tag.DataAtom == atom.Style
			c.startTag(tag)
		case html.EndTagToken:
			name, _ := tokens.TagName()
			inStyle = false
			c.endTag(string(name))
		case html.TextToken:
			if inStyle {
				c.classes.read(string(raw))
			} else if bytes.HasPrefix(raw, []byte("<![CDATA[")) {
				raw = []byte(html.EscapeString(strings.TrimSuffix(string(raw[len("<![CDATA["):]), "]]>")))
			}
			c.out.Write(raw)
		}
	}
	return ""
}

func takesEmphasis(name string) bool { return name == "p" || name == "span" }

func (c *chapter) startTag(tag html.Token) {
	if tag.DataAtom == atom.Link {
		if strings.EqualFold(attr(tag, "rel"), "stylesheet") {
			sheet := c.sheet(archive.Resolve(c.name, attr(tag, "href")))
			c.classes.read(sheet)
			c.out.WriteString(`<style media="` + html.EscapeString(attr(tag, "media")) + `">` + sheet + "</style>")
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
	c.out.WriteString(tag.String())
	if closes {
		c.out.WriteString("</" + tag.Data + ">")
	} else if takesEmphasis(tag.Data) && len(c.ends) < xmltree.MaxDepth {
		start, end := c.classes.of(tag.Data, attr(tag, "class"), attr(tag, "style")).tags()
		c.out.WriteString(start)
		c.ends = append(c.ends, end)
	}
}

func (c *chapter) endTag(name string) {
	if last := len(c.ends) - 1; last >= 0 && takesEmphasis(name) {
		c.out.WriteString(c.ends[last])
		c.ends = c.ends[:last]
	}
	c.out.WriteString("</" + name + ">")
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
	b.styleBytes -= int64(len(sheet))
	if b.styleBytes < 0 {
		b.file.Fail(fault.Hintf(fault.TooComplex,
			"The book's style sheets are too large to apply to every chapter safely; use another source."))
		return ""
	}
	return sheet
}
