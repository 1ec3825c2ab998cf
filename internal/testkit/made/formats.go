package made

// Format is a kind of document that the product reads.
type Format struct {
	Name string
	Make func(parts int) File
	// Slowness is about how many times longer a part takes to read than one of other formats. 0 is as 1.
	Slowness int
}

// Formats has a generator for each row of the table in package format, whose tests fail if one is missing.
// The tests of cancelling, the soak test and the benchmark all range over it.
var Formats = []Format{
	{Name: "HTML", Make: Manual},
	{Name: "text", Make: Text},
	{Name: "Markdown", Make: Markdown},
	{Name: "JSON", Make: JSON},
	{Name: "CSV", Make: CSV},
	{Name: "XML", Make: XML},
	{Name: "RSS", Make: RSS},
	{Name: "DOCX", Make: DOCX},
	{Name: "XLSX", Make: XLSX},
	{Name: "PPTX", Make: PPTX},
	{Name: "ODT", Make: ODT},
	{Name: "EPUB", Make: EPUB},
	{Name: "notebook", Make: Notebook},
	{Name: "SVG", Make: SVG},
	{Name: "PNG", Make: PNG},
	{Name: "PDF", Make: PDF, Slowness: 10},
}
