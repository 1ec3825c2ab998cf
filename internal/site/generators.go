package site

import (
	"bytes"
	"strconv"
	"strings"

	"github.com/safefetch/safefetch/internal/document"
	"github.com/safefetch/safefetch/internal/format/text/syntax"
)

// searchIndex is the file that a generator of documentation writes for its own search box.
type searchIndex struct {
	// url is that of the file, and root what its addresses are relative to.
	url, root string
	read      func(*indexReader, syntax.Value)
}

// indexOf tells from a page's HTML which generator made it, and where its index is. It only finds
// the site's root, which each generator tells its scripts in a way of its own.
func indexOf(pageURL string, html []byte) searchIndex {
	at := func(root, file string, read func(*indexReader, syntax.Value)) searchIndex {
		if root != "" && !strings.HasSuffix(root, "/") {
			root += "/"
		}
		root = document.ResolveURL(pageURL, root)
		return searchIndex{document.ResolveURL(root, file), root, read}
	}
	if root, found := quotedBefore(html, "_static/documentation_options.js", "_static/doctools.js"); found {
		return at(root, "searchindex.js", (*indexReader).sphinx)
	}
	if root, found := quotedAfter(html, "path_to_root = "); found {
		index := at(root, "searchindex.js", (*indexReader).mdBook)
		if hashed, found := quotedAfter(html, "path_to_searchindex_js = "); found {
			index.url = document.ResolveURL(pageURL, hashed)
		}
		return index
	}
	if _, config, isMaterial := bytes.Cut(html, []byte(`"__config"`)); isMaterial {
		if root, found := quotedAfter(config, `"base":`); found {
			return at(root, "search/search_index.json", (*indexReader).sections)
		}
	}
	if root, found := quotedBefore(html, "search/main.js"); found { // MkDocs's own themes
		return at(root, "search/search_index.json", (*indexReader).sections)
	}
	if root, found := quotedAfter(html, "documenterBaseURL="); found {
		return at(root, "search_index.js", (*indexReader).sections)
	}
	for _, menu := range [...]string{"navtreedata.js", "menudata.js"} {
		if root, found := quotedBefore(html, menu); found {
			return at(root, menu, (*indexReader).doxygen)
		}
	}
	return searchIndex{}
}

// quotedBefore returns "../" for src="../marker".
func quotedBefore(html []byte, markers ...string) (string, bool) {
	for _, marker := range markers {
		if before, _, found := bytes.Cut(html, []byte(marker)); found {
			before = before[max(len(before)-longestPath, 0):]
			open := bytes.LastIndexAny(before, `"'=`)
			return string(before[open+1:]), open >= 0 && !bytes.ContainsAny(before[open+1:], "<> ")
		}
	}
	return "", false
}

// quotedAfter returns "../" for marker "../".
func quotedAfter(html []byte, marker string) (string, bool) {
	_, after, _ := bytes.Cut(html, []byte(marker))
	after, isQuoted := bytes.CutPrefix(bytes.TrimLeft(after[:min(len(after), longestPath)], " "), []byte(`"`))
	value, _, isClosed := bytes.Cut(after, []byte(`"`))
	return string(value), isQuoted && isClosed
}

// objectIn returns the object that a script passes to a function or assigns, or that is the whole file.
func objectIn(script string) syntax.Value {
	before, _, _ := strings.Cut(script, "{")
	script = script[len(before):]
	if strings.HasSuffix(before, "JSON.parse('") {
		script = strings.NewReplacer(`\\`, `\`, `\'`, `'`).Replace(script)
	}
	return syntax.MemberAt(script, 0, false)
}

// fields returns the members of an object that have the given keys, in one pass. Those that it lacks are empty.
func fields(object syntax.Value, keys ...string) []syntax.Value {
	values := make([]syntax.Value, len(keys))
	for _, member := range object.Members() {
		key := member.Key()
		for i := range keys {
			if keys[i] == key {
				values[i] = member
			}
		}
	}
	return values
}

func texts(array syntax.Value) (all []string) {
	for i, v := range array.Members() {
		if i == mostEntries {
			break
		}
		all = append(all, v.Text())
	}
	return all
}

// sections reads the index of MkDocs or Documenter: {"docs": [{"location", "title", "text"}]}.
func (r *indexReader) sections(index syntax.Value) {
	for _, section := range fields(index, "docs")[0].Members() {
		f := fields(section, "location", "title", "text")
		if !r.addSection(f[0].Text(), f[1].Text(), f[2].Text()) {
			return
		}
	}
}

// mdBook reads {"doc_urls": [...], "index": {"documentStore": {"docs": {"0": {"breadcrumbs", "body"}}}}}.
func (r *indexReader) mdBook(index syntax.Value) {
	top := fields(index, "doc_urls", "index")
	urls := texts(top[0])
	store, _ := top[1].Member("documentStore")
	for _, section := range fields(store, "docs")[0].Members() {
		n, isListed := placeIn(section.Key(), len(urls))
		if f := fields(section, "title", "body"); !isListed || !r.addSection(urls[n], f[0].Text(), f[1].Text()) {
			return
		}
	}
}

func placeIn(number string, length int) (int, bool) {
	n, err := strconv.Atoi(number)
	return n, err == nil && 0 <= n && n < length
}

// sphinx reads an index that has no text, only the pages that each stem is in:
// {"docnames": [...], "titles": [...], "terms": {"stem": [0, 7]}, "alltitles": {"Heading": [[0, "anchor"]]}}.
// Older versions lack the last, and write bare keys.
func (r *indexReader) sphinx(index syntax.Value) {
	top := fields(index, "docnames", "titles", "terms", "titleterms", "alltitles", "indexentries")
	names, titles, ending := texts(top[0]), texts(top[1]), r.frontier.usualEnding()
	for i, name := range names[:min(len(names), len(titles))] {
		if ending == "/" {
			name = strings.TrimSuffix("./"+name, "/index")
		}
		if !r.addSection(name+ending, syntax.WithoutTags(titles[i]), "") {
			return
		}
	}
	for _, terms := range top[2:4] {
		for _, term := range terms.Members() {
			if r.ctx.Err() != nil {
				return
			}
			r.addStem(term)
		}
	}
	for _, headings := range top[4:] {
		for _, heading := range headings.Members() {
			text := heading.Key()
			about := description{text[:min(len(text), 3*nearBytes)], 1}
			for _, place := range heading.Members() {
				pair := append(texts(place), "", "")
				if n, isListed := placeIn(pair[0], len(r.entries)); isListed && r.entries[n].page != nil && r.ctx.Err() == nil {
					r.frontier.mention(r.entries[n].page, strings.TrimSuffix(pair[1], "null"), about)
				}
			}
		}
	}
}

// doxygen reads the menu that Doxygen builds with a script, without which a home page may link to nothing. Each
// address follows its name: ["Classes", "annotated.html"] or {text:"Classes",url:"annotated.html"}.
func (r *indexReader) doxygen(syntax.Value) {
	const lists = " pages topics modules annotated namespaces "
	name, isQuoted := "", true
	for text := range strings.SplitSeq(r.text, `"`) {
		if r.ctx.Err() != nil {
			return
		}
		isQuoted = !isQuoted
		file, isPage := strings.CutSuffix(text, ".html")
		switch {
		case !isQuoted:
		case !isPage:
			name = text[:min(len(text), nearBytes)]
		case name != "":
			if page, _ := r.frontier.page(document.ResolveURL(r.root, text), name, r.file); page != nil {
				r.frontier.mention(page, "", description{name, 1})
				if isIn(file, lists) {
					page.role = listPage
				}
			}
			name = ""
		}
	}
}

// usualEnding returns how the site's addresses end: Sphinx writes a.html or a/.
func (f *frontier) usualEnding() string {
	files := 0
	for _, c := range f.all {
		if strings.HasSuffix(c.path, ".html") {
			files++
		}
	}
	if 2*files >= f.pages {
		return ".html"
	}
	return "/"
}
