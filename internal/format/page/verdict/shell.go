// Package verdict tells a page that is not the content asked for: an app shell
// that scripts have yet to fill, or a wall against bots.
package verdict

import (
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/safefetch/safefetch/internal/format/page/tree"
)

// Substance says how much a page has to offer without its scripts.
type Substance uint8

const (
	// Content is a page with something to read or look at, however short.
	Content Substance = iota
	// Empty is a page with nothing, and no script that could change that.
	Empty
	// Shell is a page whose scripts are to bring its content.
	Shell
)

// enoughText is the number of characters, outside links and the page's frame,
// from which a page is content whatever its structure.
const enoughText = 250

// bones is what a visible body holds, as far as it had to be read.
type bones struct {
	// text leaves out notices and chrome, which is links, controls, header and footer.
	text, chrome int
	// media counts pictures and players.
	media int
	// notice is a sign of waiting, such as "Loading…" or "Enable JavaScript".
	notice bool
	// vacancies are the ids of empty containers, and mount says that one is an app's.
	vacancies []string
	mount     bool
}

// Weigh judges a page whose body has been pruned to what is visible. One that
// a browser has rendered is a shell only if it still shows nothing.
func Weigh(t *tree.Tree, rendered bool) Substance {
	var b bones
	b.read(t.Body, false)
	scripted := slices.ContainsFunc(t.Notes, func(n *html.Node) bool { return n.DataAtom == atom.Script && tree.IsProgram(n) })
	nothing := b.text+b.chrome+b.media == 0
	switch {
	case nothing && (scripted || rendered && (b.notice || b.mount)):
		return Shell
	case nothing && !b.notice:
		return Empty
	case b.text >= enoughText || !scripted || rendered:
		return Content
	case b.notice && b.text < enoughText/2, b.mount && b.chrome < 20*enoughText, b.text < enoughText/4 && b.filledByScript(t.Notes):
		return Shell
	}
	return Content
}

// read adds what is under parent, and reports whether there is any text.
func (b *bones) read(parent *html.Node, inChrome bool) (filled bool) {
	for n := parent.FirstChild; n != nil && b.text < enoughText; n = n.NextSibling {
		if n.Type == html.TextNode {
			size := tree.Chars(n.Data)
			switch {
			case size == 0:
				continue
			case inChrome:
				b.chrome += size
			case size < enoughText && isNotice(n.Data):
				b.notice = true
				continue
			default:
				b.text += size
			}
			filled = true
			continue
		}
		chrome, media := inChrome, b.media
		switch n.DataAtom {
		case atom.Nav, atom.Header, atom.Footer, atom.Aside, atom.A, atom.Button, atom.Select, atom.Label:
			chrome = true
		case atom.Img, atom.Video, atom.Audio, atom.Iframe, atom.Embed, atom.Object:
			b.media++
		}
		if b.read(n, chrome) {
			filled = true
		} else if !chrome && (b.media == media || n.DataAtom != atom.Main) { // a picture in an app's mount is its splash screen
			id := tree.Attr(n, "id")
			if id != "" && len(b.vacancies) < 16 && tree.IsBlock(n.DataAtom) {
				b.vacancies = append(b.vacancies, id)
			}
			b.mount = b.mount || isMount(n, id)
		}
	}
	return filled
}

// isMount reports whether n is where frameworks put an app, or where the page says that its article is.
func isMount(n *html.Node, id string) bool {
	switch strings.ToLower(strings.Trim(id, "_")) {
	case "root", "app", "next", "nuxt", "gatsby", "svelte", "q-app", "application", "react-root", "react-app", "app-root", "reactroot",
		"app-mount", "mount", "main-app", "vue-app", "app-container", "swagger-ui", "redoc-container", "docusaurus", "ember-app":
		return true
	}
	switch n.Data {
	case "main", "app-root", "app", "ion-app", "router-view", "router-outlet", "redoc", "rapi-doc", "my-app", "ng-view", "ui-view":
		return true
	}
	return slices.ContainsFunc(n.Attr, func(a html.Attribute) bool {
		return a.Key == "itemprop" && a.Val == "articleBody" || a.Key == "ng-view" || a.Key == "ui-view" || a.Key == "data-reactroot" || a.Key == "data-page" || a.Key == "ng-app"
	})
}

// filledByScript reports whether an inline script names an empty container and writes to the page.
func (b *bones) filledByScript(notes []*html.Node) bool {
	return slices.ContainsFunc(notes, func(n *html.Node) bool {
		code := tree.RawText(n)
		if n.DataAtom != atom.Script || !tree.IsProgram(n) {
			return false
		}
		return containsAny(code, b.vacancies...) && containsAny(code, "innerHTML", "textContent", "innerText", "append", ".html(", "render", "mount(")
	})
}

// isNotice reports whether text only says that the content is yet to come.
func isNotice(text string) bool {
	text = strings.ToLower(strings.TrimSpace(text))
	if strings.HasPrefix(text, "{{") && strings.HasSuffix(text, "}}") {
		return true
	}
	if strings.Contains(text, "javascript") {
		return containsAny(text, "enable", "requires", "required", "disabled", "turn on", "need", "aktivier", "activ", "启用", "有効")
	}
	words := strings.TrimRight(text, ".…! ")
	switch words {
	case "loading", "please wait", "loading, please wait", "lädt", "wird geladen", "chargement", "cargando", "加载中", "正在加载", "読み込み中", "загрузка":
		return true
	}
	return strings.HasPrefix(words, "loading ") && len(words) < 40 && (strings.HasSuffix(text, "...") || strings.HasSuffix(text, "…"))
}

func containsAny(text string, parts ...string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(text, part) })
}

// IsApology reports whether the content for browsers without scripts only asks to turn them on.
func IsApology(fallback *html.Node) bool {
	const longest = 3 * enoughText
	var b bones
	b.read(fallback, false)
	text := tree.Text(fallback, longest)
	return len(text) < longest && (b.text < enoughText/2 || !b.notice && isNotice(text) || b.notice && b.text < enoughText)
}

// RemoveNotices blanks the signs of waiting in a shell whose content has been found.
func RemoveNotices(body *html.Node) {
	for n := range body.Descendants() {
		if n.Type == html.TextNode && len(n.Data) < enoughText && isNotice(n.Data) {
			n.Data = ""
		}
	}
}
