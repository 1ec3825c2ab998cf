// Package ooxml reads what Word, Excel and PowerPoint files share (ECMA-376):
// parts and their relationships, properties, equations, charts and diagrams.
package ooxml

import (
	"path"
	"strings"

	"github.com/safefetch/safefetch/internal/fault"
	"github.com/safefetch/safefetch/internal/format/office/archive"
	"github.com/safefetch/safefetch/internal/format/office/compose"
	"github.com/safefetch/safefetch/internal/format/office/xmltree"
)

// maxRelationships bounds those of one part. Excel allows a sheet 65,530 links.
const maxRelationships = 1 << 17

// Part is an XML part of a file. One that is missing has no Root and no relationships.
type Part struct {
	Root xmltree.Node

	file          *archive.Archive
	folder        string
	relationships []relationship
	byID          map[string]int
}

type relationship struct {
	// kind is the last word of its type, which strict and transitional files share.
	kind string
	// target is a part's name, or if external a URL, which is never fetched.
	target   string
	external bool
}

// Package returns the relationships of the file as a whole.
func Package(file *archive.Archive) *Part { return withRelationships(file, "") }

func withRelationships(file *archive.Archive, name string) *Part {
	folder, base := path.Split(name)
	p := &Part{file: file, folder: folder, byID: map[string]int{}}
	for n := range file.XML(folder + "_rels/" + base + ".rels").All("Relationship") {
		if len(p.relationships) == maxRelationships {
			file.Fail(fault.Hintf(fault.TooComplex, "The file has too many links to read safely; look for a smaller version."))
			break
		}
		r := relationship{kind: path.Base(n.Attr("Type")), target: n.Attr("Target"), external: n.Attr("TargetMode") == "External"}
		if !r.external {
			r.target = archive.Resolve(name, r.target)
		}
		p.byID[n.Attr("Id")] = len(p.relationships)
		p.relationships = append(p.relationships, r)
	}
	return p
}

// Open reads the part of that name.
func (p *Part) Open(name string) *Part {
	if name == "" {
		return &Part{file: p.file}
	}
	opened := withRelationships(p.file, name)
	opened.Root = p.file.XML(name)
	return opened
}

// Name returns that of the part that a relationship leads to, or "" if it leads outside the file.
func (p *Part) Name(id string) string {
	if i, ok := p.byID[id]; ok && !p.relationships[i].external {
		return p.relationships[i].target
	}
	return ""
}

// First returns the name of the first part that is related in one way, such as "styles", or "".
// Some generators leave the relationship out, and rely on the usual name: styles.xml beside this part.
func (p *Part) First(kind string) string {
	for _, r := range p.relationships {
		if r.kind == kind && !r.external {
			return r.target
		}
	}
	if usual := p.folder + kind + ".xml"; p.folder != "" && p.file.Has(usual) {
		return usual
	}
	return ""
}

// Related returns the root of the first part that is related in one way.
func (p *Part) Related(kind string) xmltree.Node { return p.file.XML(p.First(kind)) }

// URL returns the outside address that a relationship leads to, or "".
func (p *Part) URL(id string) string {
	if i, ok := p.byID[id]; ok && p.relationships[i].external {
		return p.relationships[i].target
	}
	return ""
}

// Describe gives c the properties of the file whose Package is p.
func (p *Part) Describe(c *compose.Composer) {
	core := p.Related("core-properties")
	c.Title, c.Author, c.Published = core.Child("title").Text(), core.Child("creator").Text(), core.Child("created").Text()
	if c.Title == "PowerPoint Presentation" { // PowerPoint saves that for a deck with no title.
		c.Title = ""
	}
}

// Alternative returns the branch of an mc:AlternateContent to read: the newer, if it is one that we know.
func Alternative(n xmltree.Node) xmltree.Node {
	choice, fallback := n.Child("Choice"), n.Child("Fallback")
	switch requires, _, _ := strings.Cut(choice.Attr("Requires"), " "); requires {
	case "wps", "wpg", "wpc", "wp14", "w14", "a14", "v":
		return choice
	}
	if fallback.Exists() {
		return fallback
	}
	return choice
}
