package site

import (
	"math"
	"path"
	"slices"
	"strings"

	"github.com/safefetch/safefetch/internal/ascii"
	"github.com/safefetch/safefetch/internal/excerpt"
)

// A priority is about the share of the query that speaks for a candidate, so 1 is a link that says all of it.
// What lists other pages has a priority of its own, by how much it is likely to tell.
const (
	searchIndexPriority = 9.0
	// listPriority is that of an A to Z index or a table of contents, and docsLinkPriority that of a link such as "Documentation".
	listPriority     = 0.6
	docsLinkPriority = 0.35
	llmsPriority     = 0.4
	// A sitemap has only paths. One that robots.txt names is at least sure to be there.
	namedSitemapPriority   = 0.4
	guessedSitemapPriority = 0.2
	// folderPriority is that of a folder's first page, and anyPriority that of any page one link away.
	folderPriority = 0.08
	anyPriority    = 0.04

	// Once more than manyPages are known, a link such as "Documentation" promises less and less.
	manyPages = 60
	// A list or a link to documentation that is n links from the start, with n above 1, keeps nearDepth/n of its priority.
	nearDepth = 1.5
	// lesserShare is how much the lesser of a page's role and its relevance adds to the greater.
	lesserShare = 0.5

	// ownRarityWeight is what a term's rarity among the mentions counts for, beside that in the pages read.
	ownRarityWeight = 0.5
	// triedWeight is how much a term loses with each page that was taken for it.
	triedWeight = 0.2
	// unionWeight is the share of relevance that comes from all of a page's mentions together, and not its best.
	unionWeight = 0.4
	// oftenWeight is what each doubling of its mentions adds, as a share.
	oftenWeight = 0.05
	// indexWeight is what the best score in a search index adds, and citedWeight a link in the best passage.
	indexWeight = 0.8
	citedWeight = 0.15
	// minorPageWeight scales the priority of what seldom has the answer, though it has the words.
	minorPageWeight = 0.5
)

const (
	listNames = " index contents tableofcontents toc sitemap allpages az quickreference " +
		"目录 索引 目次 목차 inhalt inhaltsverzeichnis sommaire tabledesmatières " +
		"índice indice содержание оглавление "
	docsLinkNames = " docs doc documentation manual reference guide guides userguide handbook help faq learn " +
		"文档 ドキュメント dokumentation "
	// historyWords mark release notes, which mention everything once.
	historyWords = " release releases relnotes releasenotes releaselog changelog changes whatsnew news history version "
	// copyWords mark other forms of what the pages say.
	copyWords = " print _sources _modules pdf tag tags search login signin signup register "
)

// role is what a page is likely to be, whatever the query. A later one lists more of the site.
type role uint8

const (
	plainPage role = iota
	folderPage
	docsLink
	listPage
)

// roleOf judges a link by its name alone: "Index", "Keyword index" and sitemap.html list much.
func roleOf(name, p string) role {
	const longest, mostWords = 40, 3
	if len(name) > longest {
		name = ""
	}
	file := strings.TrimSuffix(path.Base(p), path.Ext(p))
	words := strings.Fields(name)
	lastWord := ""
	if 0 < len(words) && len(words) <= mostWords {
		lastWord = letters(words[len(words)-1])
	}
	// "CREATE INDEX" at sql-createindex.html is no list.
	hasListPath := file != "index" && hasAny(pathWords(strings.ReplaceAll(p, "_", " ")), listNames)
	isFolder := file == "index" || strings.HasSuffix(p, "/")
	switch {
	case isIn(letters(name), listNames), file != "index" && isIn(letters(file), listNames):
		return listPage
	case isIn(lastWord, " index contents ") && hasListPath:
		return listPage
	case name == "API", isIn(lastWord, docsLinkNames):
		return docsLink
	case isFolder:
		return folderPage
	}
	return plainPage
}

func pathWords(p string) []string {
	return strings.FieldsFunc(strings.ToLower(p), func(r rune) bool { return r != '_' && !ascii.IsLower(r) })
}

func hasAny(words []string, list string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return isIn(word, list) })
}

// weightOf judges a page by its path alone.
func (f *frontier) weightOf(p string) float32 {
	words := pathWords(strings.TrimPrefix(p, f.scope.folder))
	weight := float32(1)
	isUnwantedHistory := !f.asksForHistory && hasAny(words, historyWords)
	isCopy := len(words) > 0 && isIn(words[0], copyWords) || path.Ext(p) == ".pdf"
	if isUnwantedHistory || isCopy {
		weight *= minorPageWeight
	}
	if !strings.HasPrefix(p, f.home) { // another version or language than the site chose for us
		weight *= minorPageWeight
	}
	return weight
}

// shares returns what each term is worth, given its weight in the pages read. Those pages
// are about the query, so its words seem commoner there than they are: the mentions count too.
func (f *frontier) shares(weights []float32) []float32 {
	weights = slices.Clone(weights)
	for t, term := range f.query.Terms {
		weights[t] += ownRarityWeight * term.Weight * excerpt.Rarity(f.holders[t], f.pages)
	}
	return f.normalized(weights)
}

// normalized scales weights, in place, so that those of the query's words come to 1.
func (f *frontier) normalized(weights []float32) []float32 {
	var sum float32
	for t, term := range f.query.Terms {
		if term.Kind == excerpt.Word {
			sum += weights[t]
		}
	}
	for t := range weights {
		weights[t] /= sum
	}
	return weights
}

func (m mention) score(shares []float32) (score float32) {
	for t, strength := range m.strengths {
		score += shares[t] * float32(strength) / fullStrength
	}
	return score
}

// relevance is how well all that was said of a page matches the query.
func (f *frontier) relevance(c *candidate, shares []float32) float32 {
	if len(c.mentions) == 0 {
		return indexWeight * c.indexed
	}
	var best float32
	union := mention{strengths: c.union}
	for _, m := range c.mentions {
		best = max(best, m.score(shares))
	}
	often := 1 + oftenWeight*float32(math.Log2(float64(len(c.mentions))))
	return (best+unionWeight*(union.score(shares)-best))*often + indexWeight*c.indexed
}

func (f *frontier) priority(c *candidate, shares []float32) float32 {
	prior := f.prior(c)
	if c.kind != pageKind {
		return prior
	}
	relevance := f.relevance(c, shares) + citedWeight*c.cited
	sum := max(prior, relevance) + lesserShare*min(prior, relevance) + anyPriority/float32(max(c.depth, 1))
	return sum * c.weight / float32(1+c.series)
}

// prior is a candidate's priority if nothing of the query speaks for it.
func (f *frontier) prior(c *candidate) float32 {
	if f.hasIndex {
		return 0
	}
	if c.kind != pageKind {
		return c.filePriority
	}
	prior := [...]float32{folderPage: folderPriority, docsLink: docsLinkPriority, listPage: listPriority}[c.role]
	if c.role == docsLink && f.pages > manyPages {
		prior *= float32(manyPages) / float32(f.pages)
	}
	// A link to documentation that has been scaled down for the site's size is not scaled again.
	leadsToMany := c.role == listPage || c.role == docsLink && f.pages <= manyPages
	if leadsToMany && c.depth > 1 {
		prior /= float32(c.depth) / nearDepth
	}
	return prior
}
