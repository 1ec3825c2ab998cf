package epub

import (
	"cmp"
	"strings"

	"github.com/safefetch/safefetch/internal/format/office/archive"
	"github.com/safefetch/safefetch/internal/format/office/xmltree"
)

// chapterTitles returns what the book's table of contents calls each chapter. Many books set their
// headings as styled paragraphs, and would have no outline without it. One that cannot be parsed is ignored.
func chapterTitles(file *archive.Archive, packageName string, manifest xmltree.Node) map[string]string {
	var name string
	for item := range manifest.All("item") {
		if strings.Contains(item.Attr("properties"), "nav") || name == "" && item.Attr("media-type") == "application/x-dtbncx+xml" {
			name = archive.Resolve(packageName, item.Attr("href"))
		}
	}
	root, _ := xmltree.Parse(file.Context(), file.Text(name))
	titles := map[string]string{}
	add := func(reference, title string) {
		reference, _, _ = strings.Cut(reference, "#")
		chapter := archive.Resolve(name, reference)
		titles[chapter] = cmp.Or(titles[chapter], title)
	}
	for link := range root.Find("nav").Descendants("a") {
		add(link.Attr("href"), link.Text())
	}
	var addPoints func(parent xmltree.Node)
	addPoints = func(parent xmltree.Node) {
		for point := range parent.All("navPoint") {
			add(point.Child("content").Attr("src"), point.Child("navLabel", "text").Text())
			addPoints(point)
		}
	}
	addPoints(root.Child("navMap"))
	return titles
}

// hasHeading looks for h1 to h6 in a chapter whose tags have been written in lower case.
func hasHeading(source string) bool {
	for found := true; found; {
		_, source, found = strings.Cut(source, "<h")
		if source != "" && source[0] >= '1' && source[0] <= '6' {
			return true
		}
	}
	return false
}
