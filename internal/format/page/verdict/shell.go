// Package verdict tells a page that is not the content asked for: an app shell
// that scripts have yet to fill, or a wall against bots.
package verdict

import (
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/safefetch/safefetch/internal/ascii"
	"github.com/safefetch/safefetch/internal/format/page/tree"
	"github.com/safefetch/safefetch/internal/format/page/visible"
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
	// Partial is a page with something to read, such as a teaser, whose scripts are to bring the rest.
	Partial
)

const (
	// enoughText is the number of characters, outside links and the page's frame, from which a page is no shell.
	enoughText = 250
	// A notice counts on a page with under noticeText of them, and a container that a script fills under scriptedText.
	noticeText, scriptedText = enoughText / 2, enoughText / 4
	// maxShellChrome is the most text in the links and frame around an app's empty mount.
	maxShellChrome = 5000
	// maxNoticeBytes is the longest sign of waiting.
	maxNoticeBytes = 250
	// maxVacancies is how many empty containers are looked for in scripts.
	maxVacancies = 16
)

// State is the verdict on a page.
type State struct {
	Substance Substance
	// BodyGap is the empty element in which a Partial page's body belongs, or nil.
	BodyGap *html.Node
	// shownChars counts a Partial page's own text.
	shownChars int
}

// contents is what a visible body holds, as far as it had to be read.
type contents struct {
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

// Weigh judges a page whose body has been pruned to what is visible. withheld are the long
// parts that were hidden. A page that a browser has rendered is a shell only if it still shows nothing.
func Weigh(t *tree.Tree, withheld []visible.Withheld, rendered bool) State {
	var b contents
	b.read(t.Body, false)
	scripted := slices.ContainsFunc(t.Notes, func(n *html.Node) bool { return n.DataAtom == atom.Script && tree.IsProgram(n) })
	nothing := b.text+b.chrome+b.media == 0
	switch {
	case nothing && (scripted || rendered && (b.notice || b.mount)):
		return State{Substance: Shell}
	case nothing && !b.notice:
		return State{Substance: Empty}
	case !scripted || rendered:
		return State{Substance: Content}
	case b.notice && b.text < noticeText,
		b.mount && b.text < enoughText && b.chrome < maxShellChrome,
		b.text < scriptedText && b.filledByScript(t.Notes):
		return State{Substance: Shell}
	}
	o := outline{root: mainPart(t.Body)}
	o.read(o.root)
	if o.isPartial(t, withheld) {
		return State{Substance: Partial, BodyGap: o.bodyGap, shownChars: o.chars}
	}
	return State{Substance: Content}
}

// read adds what is under parent, and reports whether there is any text.
func (b *contents) read(parent *html.Node, inChrome bool) (filled bool) {
	for n := parent.FirstChild; n != nil && b.text < enoughText; n = n.NextSibling {
		if n.Type == html.TextNode {
			size := tree.Chars(n.Data)
			switch {
			case size == 0:
				continue
			case inChrome:
				b.chrome += size
			case size < maxNoticeBytes && isNotice(n.Data):
				b.notice = true
				continue
			default:
				b.text += size
			}
			filled = true
			continue
		}
		chrome, media := inChrome || n.DataAtom == atom.A || isControl(n) || tree.IsFurnitureLandmark(n), b.media
		if isMedia(n) {
			b.media++
		}
		if b.read(n, chrome) {
			filled = true
		} else if !chrome && (b.media == media || n.DataAtom != atom.Main) { // a picture in an app's mount is its splash screen
			id := tree.Attr(n, "id")
			if id != "" && len(b.vacancies) < maxVacancies && tree.IsBlock(n.DataAtom) {
				b.vacancies = append(b.vacancies, id)
			}
			b.mount = b.mount || isMount(n, id)
		}
	}
	return filled
}

func isControl(n *html.Node) bool {
	return n.DataAtom == atom.Button || n.DataAtom == atom.Select || n.DataAtom == atom.Label
}

func isMedia(n *html.Node) bool {
	switch n.DataAtom {
	case atom.Img, atom.Video, atom.Audio, atom.Iframe, atom.Embed, atom.Object:
		return true
	}
	return false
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
		return a.Key == "itemprop" && a.Val == "articleBody" ||
			a.Key == "ng-view" || a.Key == "ui-view" || a.Key == "data-reactroot" || a.Key == "data-page" || a.Key == "ng-app"
	})
}

// filledByScript reports whether an inline script names an empty container and writes to the page.
func (b *contents) filledByScript(notes []*html.Node) bool {
	return slices.ContainsFunc(notes, func(n *html.Node) bool {
		code := tree.RawText(n)
		if n.DataAtom != atom.Script || !tree.IsProgram(n) {
			return false
		}
		return ascii.ContainsAny(code, b.vacancies...) &&
			ascii.ContainsAny(code, "innerHTML", "textContent", "innerText", "append", ".html(", "render", "mount(")
	})
}

// isNotice reports whether text only says that the content is yet to come. The browser's look.js has other
// words. A match here starts a browser, so the phrases are exact, and in several languages. A match there only
// prolongs a wait, so it also takes any short text that ends in dots, whatever the language.
func isNotice(text string) bool {
	text = strings.ToLower(strings.TrimSpace(text))
	if strings.HasPrefix(text, "{{") && strings.HasSuffix(text, "}}") {
		return true
	}
	if strings.Contains(text, "javascript") {
		return ascii.ContainsAny(text, "enable", "requires", "required", "disabled", "turn on", "need", "aktivier", "activ", "启用", "有効")
	}
	return isLoading(text)
}

// isLoading reports whether text, trimmed and in lower case, is a spinner's label, such as "loading results…".
func isLoading(text string) bool {
	words := strings.TrimRight(text, ".…! ")
	switch words {
	case "loading", "please wait", "loading, please wait", "lädt", "wird geladen", "chargement", "cargando", "加载中", "正在加载", "読み込み中",
		"загрузка":
		return true
	}
	return strings.HasPrefix(words, "loading ") && len(words) < 40 && (strings.HasSuffix(text, "...") || strings.HasSuffix(text, "…"))
}

// MinStandIn is the length from which a stand-in is the content, and not a teaser or a notice.
const MinStandIn = 200

// Accepts reports whether a stand-in, with size characters of text, is the content that the page lacks.
func (s State) Accepts(standIn *html.Node, size int) bool {
	switch {
	case s.Substance == Empty:
		return true
	case s.Substance == Partial && size < bodyRatio*s.shownChars:
		return false
	}
	return declaresContent(standIn) || size >= MinStandIn && !isApology(standIn)
}

// declaresContent reports whether some markup has text that it calls a post, as a forum's pages for crawlers do: <div itemprop=text>.
func declaresContent(root *html.Node) bool {
	for n := range root.Descendants() {
		if name := tree.Attr(n, "itemprop"); (name == "text" || name == "articleBody") && n.FirstChild != nil {
			return true
		}
	}
	return false
}

// isApology reports whether the content for browsers without scripts only asks to turn them on.
func isApology(fallback *html.Node) bool {
	const longest = 3 * enoughText
	var b contents
	b.read(fallback, false)
	text := tree.Text(fallback, longest)
	if len(text) >= longest {
		return false
	}
	if b.notice {
		return b.text < enoughText
	}
	return b.text < noticeText || isNotice(text) // its words may be spread over several elements
}

// RemoveNotices blanks the signs of waiting in a shell whose content has been found.
func RemoveNotices(body *html.Node) {
	for n := range body.Descendants() {
		if n.Type == html.TextNode && len(n.Data) < maxNoticeBytes && isNotice(n.Data) {
			n.Data = ""
		}
	}
}
