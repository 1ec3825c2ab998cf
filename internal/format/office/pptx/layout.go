package pptx

import (
	"cmp"

	"github.com/safefetch/safefetch/internal/format/office/ooxml"
	"github.com/safefetch/safefetch/internal/format/office/xmltree"
)

// layout is what a layout or a master hands down to placeholders.
type layout struct {
	// byIndex and byType have the list style of each placeholder.
	byIndex, byType map[string]*bullets
	// body is a master's style for body text.
	body     bullets
	master   *layout
	backdrop backdrop
	// theme is a master's.
	theme ooxml.Theme
}

// layout returns the layout or the master of that name, which is read once.
func (d *deck) layout(from *ooxml.Part, name string) *layout {
	if l := d.layouts[name]; l != nil || len(d.layouts) == maxLayouts {
		return cmp.Or(l, new(layout))
	}
	l := &layout{byIndex: map[string]*bullets{}, byType: map[string]*bullets{}}
	d.layouts[name] = l
	part := from.Open(name)
	for shape := range part.Root.Child("cSld", "spTree").All("sp") {
		if holder := placeholder(shape); holder.Exists() && len(l.byIndex)+len(l.byType) < maxPlaceholders {
			style := new(bullets)
			style.apply(shape.Child("txBody", "lstStyle"))
			l.byIndex[holder.Attr("idx")], l.byType[holder.Attr("type")] = style, style
		}
	}
	l.body.apply(part.Root.Child("txStyles", "bodyStyle"))
	l.backdrop = backdropOf(part.Root)
	if part.Root.Name() == "sldLayout" {
		l.master = d.layout(part, part.First("slideMaster"))
	} else if part.Root.Exists() {
		l.theme = part.Theme()
	}
	return l
}

// bullets returns those that a placeholder inherits. A shape that is none has none.
func (l *layout) bullets(holder xmltree.Node) (all bullets) {
	kind := holder.Attr("type")
	if isBody := kind == "" || kind == "body" || kind == "obj"; !holder.Exists() || !isBody {
		return all
	}
	if l.master != nil {
		all = l.master.body
		all.override(l.master.byType["body"])
	}
	style, found := l.byIndex[holder.Attr("idx")]
	if !found {
		style = l.byType[kind]
	}
	all.override(style)
	return all
}
