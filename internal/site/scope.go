package site

import (
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/safefetch/safefetch/internal/ascii"
	"github.com/safefetch/safefetch/internal/document"
	"github.com/safefetch/safefetch/internal/guard/policy"
)

// longestPath is more than any page has that people link to.
const longestPath = 1024

// scope is the part of the web that a search keeps to.
type scope struct {
	// origin is where every request goes.
	origin string
	// folder is the path that pages are under. It ends in a slash.
	folder string
}

// newScope takes the path that was asked for, unless a redirect led out of it:
// /docs stands for /docs/, and so do /docs/index.html and a /docs/intro that links to nothing under itself.
func newScope(asked policy.Target, start *Page) scope {
	reached := start.url
	s := scope{origin: reached.Origin(), folder: withoutQuery(asked.Path)}
	if isFile := slices.Contains(pageEndings(), path.Ext(s.folder)); isFile {
		s.folder = folderOf(s.folder)
	}
	s.folder = strings.TrimSuffix(s.folder, "/") + "/"
	if !s.holds(reached.Path) {
		s.folder = folderOf(reached.Path)
	}
	isLeaf := s.folder == withoutQuery(reached.Path)+"/" && !slices.ContainsFunc(start.links, func(l link) bool {
		p, _, isOnSite := s.split(l.url)
		return isOnSite && s.holds(p) && keyOf(p) != keyOf(reached.Path)
	})
	if isLeaf {
		s.folder = folderOf(reached.Path)
	}
	return s
}

func pageEndings() []string {
	return []string{".html", ".htm", ".xhtml", ".shtml", ".md", ".txt", ".xml", ".pdf", ".php", ".asp", ".aspx", ".jsp", ".cgi"}
}

func withoutQuery(p string) string {
	p, _, _ = strings.Cut(p, "?")
	return p
}

func folderOf(p string) string {
	p = withoutQuery(p)
	return p[:strings.LastIndexByte(p, '/')+1]
}

// split returns the path and fragment of an absolute URL on this site. Sites link
// to themselves with either scheme, and with or without "www.".
func (s scope) split(url string) (path, fragment string, isOnSite bool) {
	host := func(url string) string {
		_, rest, _ := strings.Cut(url, "://")
		return strings.TrimPrefix(rest, "www.")
	}
	path, isOnSite = strings.CutPrefix(host(url), host(s.origin))
	path, fragment, _ = strings.Cut(path, "#")
	return path, fragment, isOnSite && strings.HasPrefix(path, "/") && len(path) <= longestPath
}

// holds reports whether a path is under the folder, however a server may decode it.
func (s scope) holds(p string) bool {
	p = strings.ReplaceAll(document.PercentDecoded(withoutQuery(p)), `\`, "/") + "/"
	return strings.HasPrefix(p, document.PercentDecoded(s.folder)) && !strings.Contains(p, "/../")
}

// allowsFile reports whether a file that describes the site may be read at target. Those lie at its root too.
func (s scope) allowsFile(target policy.Target) bool {
	p, _, isOnSite := s.split(target.WithoutFragment())
	return isOnSite && !isAction(p)
}

// allowsPage reports whether a page may be read at target.
func (s scope) allowsPage(target policy.Target) bool {
	return s.allowsFile(target) && s.holds(target.Path) && !isCalendar(target.Path)
}

// keyOf is the same for the addresses of one page: /a/, /a, /a/index.html, /a.md and /a?utm_source=x.
func keyOf(p string) string {
	p, query, _ := strings.Cut(p, "?")
	p = document.PercentDecoded(p)
	for _, ending := range [...]string{".md", ".html", ".htm", "/index.php", "/index", "/"} {
		p = strings.TrimSuffix(p, ending)
	}
	if query == "" {
		return p
	}
	fields := slices.DeleteFunc(strings.Split(query, "&"), func(field string) bool {
		name, _, _ := strings.Cut(strings.ToLower(field), "=")
		return name == "" || strings.HasPrefix(name, "utm_") || isIn(name, sameContentParameters)
	})
	slices.Sort(fields)
	if len(fields) == 0 {
		return p
	}
	return p + "?" + strings.Join(fields, "&")
}

// Each list of words has a space on either side of each.
const (
	// sameContentParameters track, sort or decorate.
	sameContentParameters = " ref source from fbclid gclid highlight sid sessionid phpsessid jsessionid sort order orderby dir " +
		"print printable theme replytocom share "
	// actions are what a GET does on a careless site.
	actions           = " logout logoff signout signoff unsubscribe addtocart "
	actionParameters  = " action do op cmd act "
	harmlessActions   = " view show read display "
	calendarParameter = " year month week day date calendar ical "
	assetEndings      = " .png .jpg .jpeg .gif .svg .webp .avif .ico .bmp .css .js .mjs .map .wasm .woff .woff2 .ttf .otf .eot " +
		".mp3 .mp4 .webm .ogg .wav .mov .avi .zip .gz .tgz .bz2 .xz .zst .7z .rar .tar .jar .whl .deb .rpm .dmg .exe .msi .apk .iso .bin " +
		".epub .ics .rss .atom .asc .sig "
)

func isIn(word, list string) bool {
	return word != "" && !strings.Contains(word, " ") && strings.Contains(list, " "+word+" ")
}

// letters reduces "Sign-Out" to "signout".
func letters(s string) string {
	return strings.Map(func(r rune) rune {
		if !unicode.IsLetter(r) {
			return -1
		}
		return unicode.ToLower(r)
	}, s)
}

// isAction matches /users/sign_out, /logout.php and /wiki?action=delete.
func isAction(p string) bool {
	p, query, _ := strings.Cut(p, "?")
	for segment := range strings.SplitSeq(document.PercentDecoded(p), "/") {
		if isIn(letters(strings.TrimSuffix(segment, path.Ext(segment))), actions) {
			return true
		}
	}
	for field := range strings.SplitSeq(strings.ToLower(query), "&") {
		name, value, _ := strings.Cut(field, "=")
		commands := isIn(name, actionParameters) && !isIn(value, harmlessActions)
		if isIn(letters(name), actions) || isIn(letters(value), actions) || commands {
			return true
		}
	}
	return false
}

// isCalendar matches /events?month=2031-04 and /calendar/2031/04, of which there is no end.
func isCalendar(p string) bool {
	p, query, _ := strings.Cut(strings.ToLower(p), "?")
	for field := range strings.SplitSeq(query, "&") {
		if name, _, _ := strings.Cut(field, "="); isIn(name, calendarParameter) {
			return true
		}
	}
	_, rest, found := strings.Cut(p, "/calendar/")
	return found && rest != "" && letters(rest) == ""
}

func isAsset(p string) bool { return isIn(strings.ToLower(path.Ext(withoutQuery(p))), assetEndings) }

// shapeOf is the same for the pages of a series: /days?d=1 and /days?d=12.
func shapeOf(p string) string {
	return strings.Map(func(r rune) rune {
		if ascii.IsDigit(r) {
			return -1
		}
		return r
	}, p)
}
