package tree

// NamesNote reports whether one of the NameParts of a class or id, with the part before it, names a footnote
// or its mark: "footnote", "fnref", "side-note" or LaTeXML's "ltx_note". The stage that removes hidden
// text and the one that writes notes both ask here, so that a note is not removed before it is written.
func NamesNote(previous, word string) bool {
	switch word {
	case "footnote", "footnotes", "sidenote", "marginnote", "endnote", "noteref", "fnref":
		return true
	case "note":
		return previous == "ltx" || previous == "side" || previous == "margin" || previous == "foot" || previous == "inline"
	}
	return false
}
