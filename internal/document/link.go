package document

import (
	"bytes"
	"strings"
)

// maxTarget is the length past which servers refuse a URL, and a link keeps only its text.
const maxTarget = 8 << 10

// SetBase gives the URL against which later targets are resolved, and that of the
// document itself, which may be "". Without a base, relative targets stay relative.
func (w *Writer) SetBase(baseURL, pageURL string) {
	w.base, w.page = newBase(baseURL, forMarkdown), newBase(pageURL, forMarkdown).query
}

// StartLink makes the content up to EndLink a link, and reports whether it did.
// It does not for a scheme that is unsafe or of no use to a reader, such as
// javascript: or data:, nor for a place in the same document. A link that holds
// several blocks covers the first.
func (w *Writer) StartLink(reference string) bool {
	in := &w.inline
	in.link = w.target(reference)
	// Editors cut one link into several, which would repeat its target.
	if n := len(in.runs); n > 0 && in.due != lineBreak {
		if last := in.runs[n-1].link; bytes.Equal(in.targets[last.start:last.end], in.targets[in.link.start:in.link.end]) {
			in.link = last
		}
	}
	return in.link != piece{}
}

// StartPlaceLink is StartLink for a place in the same document that a reader may
// want to ask for. Only the fragment is written, and Links does not list it.
func (w *Writer) StartPlaceLink(reference string) {
	in, start := &w.inline, len(w.inline.targets)
	resolved, ok := w.base.resolve(in.targets, reference)
	if hash := bytes.IndexByte(resolved[start:], '#'); ok && hash >= 0 && len(reference) <= maxTarget && w.isHere(resolved[start:]) {
		in.targets = append(resolved[:start], resolved[start+hash:]...)
		in.link = tail(in.targets, start)
	}
}

// EndLink ends the link, if one is open.
func (w *Writer) EndLink() { w.inline.link = piece{} }

// Image writes an image, or only its description if the source is "" or cannot
// be linked to. An image with no description is decoration, and is left out.
func (w *Writer) Image(description, source string) {
	description = oneLine(w.accept(description))
	if description == "" {
		return
	}
	kind, target := textRun, piece{}
	if source != "" {
		target = w.target(source)
		if target != (piece{}) {
			kind = imageRun
		}
	}
	w.Gap()
	w.add(description, kind, target)
	w.Gap()
}

// target adds a reference to the block's targets, if it is worth writing.
func (w *Writer) target(reference string) piece {
	w.spare += repeatsPerByte * len(reference)
	if len(reference) > maxTarget || len(w.base.query) > min(maxTarget, w.spare) && !strings.Contains(reference, "://") {
		return piece{}
	}
	start := len(w.inline.targets)
	targets, ok := w.base.resolve(w.inline.targets, reference)
	if ok && !w.isHere(targets[start:]) {
		w.spare -= max(0, len(targets)-start-len(reference))
		w.inline.targets = targets
		return tail(targets, start)
	}
	w.inline.targets = targets[:start]
	return piece{}
}

// IsRoute reports whether a fragment, such as "/users" or "!users", is an app's path to one of its pages.
func IsRoute(fragment string) bool {
	return strings.HasPrefix(fragment, "/") || strings.HasPrefix(fragment, "!")
}

// isHere reports whether a URL names a place in the document. A route names another
// page, unless it is bare: href="#!" and href="#/" make a link into a button.
func (w *Writer) isHere(url []byte) bool {
	page, fragment, found := bytes.Cut(url, []byte("#"))
	if len(fragment) > 1 && IsRoute(string(fragment[:1])) {
		return false
	}
	return len(page) == 0 || found && string(page) == w.page
}
