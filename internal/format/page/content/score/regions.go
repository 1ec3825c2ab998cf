package score

import "github.com/safefetch/safefetch/internal/format/page/content/segment"

// regions holds the features of each element and group once a block has asked for them. Blocks is 0 until then.
type regions struct{ ofElements, ofGroups []regionFeatures }

func (p *Page) forgetRegions() {
	p.ofElements, p.ofGroups = segment.Zeroed(p.ofElements, len(p.Elements)), segment.Zeroed(p.ofGroups, len(p.Groups))
}

func (p *Page) elementRegion(index int32) *regionFeatures {
	f := &p.ofElements[index]
	if f.Blocks == 0 {
		e := &p.Elements[index]
		t := p.Sum(e.Blocks)
		p.describeTally(f, &t, e.Blocks.Len(), p.wordingOver(e.Blocks))
		f.FromHeadline = offset(-e.Blocks.Distance(p.Headline))
		f.NamesOrSpan, f.SiblingsOrDensity = p.ownNamesLevel(index), magnitude(p.Alike(e.Top))
		f.HeadingsOrStops = ratio(2*t.Headings, e.Blocks.Len())
	}
	return f
}

func (p *Page) groupRegion(index int32) *regionFeatures {
	f := &p.ofGroups[index]
	if f.Blocks == 0 {
		g := &p.Groups[index]
		p.describeTally(f, &g.Tally, g.Blocks, p.groupWording[index])
		f.FromHeadline = offset(g.Extent.First - p.Headline)
		f.NamesOrSpan, f.SiblingsOrDensity = ratio(p.Bulk(g.Extent), p.Bulk(p.All())), ratio(g.Size, p.Size(g.Extent))
		f.HeadingsOrStops = ratio(8*g.Stops, g.Size)
	}
	return f
}

func (p *Page) describeTally(f *regionFeatures, t *segment.Tally, blocks, wording int32) {
	page, n := p.Before(p.Len()), t.Size
	f.SizeShare, f.ProseShare = ratio(n, page.Size), ratio(t.Prose, page.Prose)
	f.Blocks, f.MeanSize, f.Wording = magnitude(blocks), magnitude(n/blocks), wordingLevel(wording/n)
	f.Linked, f.Prose, f.Topical, f.Repeated = ratio(t.Linked, n), ratio(t.Prose, n), ratio(2*t.Topical, n), ratio(t.Repeated, n)
	f.Images, f.Dates, f.Prices = ratio(t.Images, blocks), ratio(2*t.Dates, blocks), ratio(2*t.Prices, blocks)
	f.Teasers, f.Fields = ratio(t.Teasers, blocks), ratio(2*t.Fields, blocks)
}
