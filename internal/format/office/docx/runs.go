package docx

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/safefetch/safefetch/internal/format/office/compose"
	"github.com/safefetch/safefetch/internal/format/office/ooxml"
	"github.com/safefetch/safefetch/internal/format/office/xmltree"
)

// field is a field that has begun. Its instruction is never run: the result that the file keeps is what is read.
type field struct {
	instruction string
	link        string
}

// inline writes the content of a paragraph of style s.
func (r *reader) inline(parent xmltree.Node, s *style) {
	for n := range r.c.Children(parent) {
		switch n.Name() {
		case "r":
			r.run(n, s)
		case "hyperlink":
			target := r.part.URL(n.PrefixedAttr("id"))
			if anchor := n.Attr("anchor"); target != "" && anchor != "" {
				target += "#" + anchor
			}
			r.linked(target, n, s)
		case "fldSimple":
			r.linked(hyperlinkOf(n.Attr("instr")), n, s)
		case "sdt", "sdtContent", "smartTag", "customXml", "ins", "moveTo", "dir", "bdo":
			r.inline(n, s)
		case "AlternateContent":
			r.inline(ooxml.Alternative(n), s)
		case "del", "moveFrom":
			r.hide(n)
		case "bookmarkStart":
			r.bookmark(n)
		case "oMath", "oMathPara":
			ooxml.Equation(r.c, n)
		}
	}
}

func (r *reader) linked(target string, n xmltree.Node, s *style) {
	outer := r.link
	r.link = cmp.Or(target, outer)
	r.startLink()
	r.inline(n, s)
	r.link = outer
	r.startLink()
}

// startLink starts the link that now holds, or ends the last if none does.
func (r *reader) startLink() {
	target := r.link
	for _, f := range r.fields {
		target = cmp.Or(f.link, target)
	}
	r.c.StartLink(target)
}

// hyperlinkOf returns the target in an instruction such as HYPERLINK "https://example.com/" \l "top", or "".
func hyperlinkOf(instruction string) string {
	arguments, found := strings.CutPrefix(strings.TrimSpace(instruction), "HYPERLINK")
	arguments = strings.TrimSpace(arguments)
	if !found || strings.HasPrefix(arguments, "\\") {
		return ""
	}
	target, rest, _ := strings.Cut(arguments, " ")
	if quoted, found := strings.CutPrefix(arguments, `"`); found {
		target, rest, _ = strings.Cut(quoted, `"`)
	}
	if _, anchor, found := strings.Cut(rest, `\l "`); found {
		anchor, _, _ = strings.Cut(anchor, `"`)
		target += "#" + anchor
	}
	return target
}

func (r *reader) run(n xmltree.Node, s *style) {
	run := r.styles.run(s, n.Child("rPr"))
	r.runContent(n, s, &run)
}

func (r *reader) runContent(parent xmltree.Node, s *style, run *runStyle) {
	format := run.format(r.backed || s.shaded, cmp.Or(s.fill, r.fill))
	for n := range r.c.Children(parent) {
		switch name := n.Name(); name {
		case "rPr":
		case "t":
			r.c.Text(ooxml.InFont(run.font, strings.ReplaceAll(n.Text(), "\n", " ")), format)
		case "delText":
			r.c.Hide(n.Text())
		case "tab", "ptab":
			r.c.Tab(format)
		case "br", "cr":
			r.c.Text("\n", format)
		case "noBreakHyphen":
			r.c.Text("-", format)
		case "sym":
			if code, err := strconv.ParseUint(n.Attr("char"), 16, 16); err == nil {
				r.c.Text(ooxml.InFont(n.Attr("font"), string(rune(code))), format)
			}
		case "fldChar":
			r.fieldMark(n, format)
		case "instrText":
			const longest = 8 << 10
			if last := len(r.fields) - 1; last >= 0 && len(r.fields[last].instruction) < longest {
				r.fields[last].instruction += n.Text()
			}
		case "AlternateContent":
			r.runContent(ooxml.Alternative(n), s, run)
		case "ruby":
			r.inline(n.Child("rubyBase"), s)
		case "footnoteReference", "endnoteReference", "commentReference":
			if run.on&hidden != 0 {
				continue
			}
			// A mark of the author's own, such as a dagger, is the run's text. Ours replaces it.
			r.note(strings.TrimSuffix(name, "Reference"), n.Attr("id"))
			if n.Bool("customMarkFollows") {
				return
			}
		case "drawing", "pict", "object":
			if run.on&hidden != 0 {
				r.hide(n)
			} else {
				r.drawing(n)
			}
		}
	}
}

func (r *reader) fieldMark(n xmltree.Node, format compose.Format) {
	const mostOpen = 20 // Word's own limit.
	switch last := len(r.fields) - 1; n.Attr("fldCharType") {
	case "begin":
		if len(r.fields) < mostOpen {
			r.fields = append(r.fields, field{})
		}
		r.c.Text(formValue(n.Child("ffData")), format)
	case "separate":
		if last >= 0 {
			r.fields[last].link = hyperlinkOf(r.fields[last].instruction)
			r.startLink()
		}
	case "end":
		r.fields = r.fields[:max(last, 0)]
		r.startLink()
	}
}

// formValue returns what a form's check box or list shows. They keep no result as text.
func formValue(data xmltree.Node) string {
	if box := data.Child("checkBox"); box.Exists() {
		if isSet(cmp.Or(box.Child("checked"), box.Child("default"))) {
			return "☒"
		}
		return "☐"
	}
	list := data.Child("ddList")
	chosen := cmp.Or(list.Child("result"), list.Child("default")).Int("val", 0)
	for entry := range list.All("listEntry") {
		chosen--
		if chosen < 0 {
			return entry.Attr("val")
		}
	}
	return ""
}

// drawing marks the pictures in n, and has its text boxes, charts and diagrams follow the paragraph.
func (r *reader) drawing(parent xmltree.Node) {
	properties := parent.Child("docPr")
	if properties.Bool("hidden") || strings.Contains(parent.Attr("style"), "visibility:hidden") {
		r.hide(parent)
		return
	}
	if properties.Exists() && parent.Find("blip").Exists() {
		r.c.Picture(ooxml.Description(properties))
	}
	part := r.part
	for n := range r.c.Children(parent) {
		switch n.Name() {
		case "txbxContent":
			r.c.After(func() {
				backed, fill := r.backed, r.fill
				r.backed, r.fill = true, ""
				r.story(part, n)
				r.backed, r.fill = backed, fill
			})
		case "chart":
			r.c.After(func() { part.Chart(r.c, n, true) })
		case "relIds":
			r.c.After(func() { part.Diagram(r.c, n) })
		case "imagedata":
			r.c.Picture(parent.Attr("alt"))
		case "textpath":
			r.c.Text(n.Attr("string"), compose.Format{})
		case "OLEObject":
			r.c.Object("Embedded object", n.Attr("ProgID"))
		case "AlternateContent":
			r.drawing(ooxml.Alternative(n))
		default:
			r.drawing(n)
		}
	}
}
