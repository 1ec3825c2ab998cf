package main

import (
	"slices"
	"sort"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/safefetch/safefetch/internal/corpus"
	"github.com/safefetch/safefetch/internal/format/page/tree"
)

const (
	// How far a label is trusted that is only inferred, and that is only guessed.
	inferred, guessed = 0.7, 0.4
	// A block with more words than these is a paragraph, and a long one.
	paragraphWords, longParagraphWords = 15, 25
	// A lead may stand leadBlocks before the first wanted snippet, and an ending endingBlocks after the last.
	leadBlocks, endingBlocks = 8, 3
	// A page with only snippets is trusted less than one with its whole text, but a snippet's own block has leastSnippetWeight.
	snippetPageTrust, leastSnippetWeight = 0.7, 0.05
	// A snippet that is in more than mostCopies blocks labels none.
	mostCopies = 3
)

// labelBySnippets spreads a page's few labelled snippets to the blocks that
// surely share their fate. The other blocks get no weight.
func (e *example) labelBySnippets() {
	with, without := e.locate(e.With, false), e.locate(e.Without, true)
	if len(with) == 0 {
		return
	}
	// holders counts the wanted snippets under each element.
	holders := map[*html.Node]int{}
	bodies, looks := map[*html.Node]bool{}, map[string]bool{}
	for _, i := range with {
		for n := range e.starts[i].Ancestors() {
			holders[n]++
		}
		bodies[boxOf(e.starts[i]).Parent], looks[lookOf(boxOf(e.starts[i]))] = true, true
	}
	// branch returns the largest part of the page around a block that holds no wanted snippet.
	branch := func(i int) *html.Node {
		n := e.starts[i]
		for holders[n.Parent] == 0 {
			n = n.Parent
		}
		return n
	}
	unwanted, unwantedLooks := map[*html.Node]bool{}, map[string]bool{}
	without = slices.DeleteFunc(without, func(i int) bool { return slices.Contains(with, i) })
	for _, i := range without {
		unwanted[branch(i)], unwantedLooks[lookOf(boxOf(e.starts[i]))] = true, true
	}

	first, last := slices.Min(with), slices.Max(with)
	trust := make([]float32, len(e.words))
	contentWords := 0
	for i, words := range e.words {
		box, part, between := boxOf(e.starts[i]), branch(i), first <= i && i <= last
		plain := box.DataAtom != atom.Div && bodies[box.Parent] || box.DataAtom == atom.Li && bodies[box.Parent.Parent]
		alike := looks[lookOf(box)]
		// A paragraph may well be content wherever it stands, unless it is like one that is not.
		doubtful := len(words) > paragraphWords && !unwantedLooks[lookOf(box)]
		followsUnwanted := slices.ContainsFunc(without, func(j int) bool { return last < j && j < i })
		isBesideText := len(with) > 1 && holders[part.Parent] == len(with) && !bodies[part.Parent]
		isFar := i > last+endingBlocks || i < first-leadBlocks
		switch {
		case slices.Contains(with, i):
			e.target[i], trust[i] = 1, 1
		case slices.Contains(without, i):
			trust[i] = 1
		case unwanted[part] && !alike && (!doubtful || !between): // the rest of a sidebar that holds an unwanted snippet
			trust[i] = inferred
		case unwanted[part]: // The signs disagree, so it gets no weight.
		case between && (plain || alike): // a paragraph between two wanted ones
			e.target[i], trust[i] = 1, inferred
		case alike && len(words) > longParagraphWords && !followsUnwanted: // one like them, before or after
			e.target[i], trust[i] = 1, guessed
		case !between && !alike && isBesideText && isFar: // another box, well away from the text's
			if !doubtful || followsUnwanted {
				trust[i] = guessed
			}
		}
		contentWords += len(words) * int(e.target[i])
	}
	e.weigh(float64(contentWords), snippetPageTrust)
	for i := range trust {
		e.weight[i] *= trust[i]
	}
	for _, i := range slices.Concat(with, without) {
		e.weight[i] = max(e.weight[i], leastSnippetWeight)
	}
}

// locate returns the blocks that hold the snippets: all of them, or else only the longest for each snippet.
func (e *example) locate(snippets []string, all bool) (blocks []int) {
	var joined strings.Builder
	ends := make([]int, len(e.words))
	for i, words := range e.words {
		joined.WriteString(strings.Join(words, ""))
		ends[i] = joined.Len()
	}
	for _, snippet := range snippets {
		needle := strings.Join(corpus.Words(snippet), "")
		var found []int
		for from := 0; needle != ""; {
			at := strings.Index(joined.String()[from:], needle)
			if at < 0 {
				break
			}
			found = append(found, sort.SearchInts(ends, from+at+len(needle)/2+1))
			from += at + len(needle)
		}
		if !all && len(found) > 1 {
			found = []int{slices.MaxFunc(found, func(i, j int) int { return len(e.words[i]) - len(e.words[j]) })}
		}
		if len(found) <= mostCopies {
			blocks = append(blocks, found...)
		}
	}
	return blocks
}

// lookOf spells out the tags and classes of an element and its nearest ancestors.
func lookOf(n *html.Node) (look string) {
	const levels = 3
	for range levels {
		if n != nil {
			look, n = look+n.Data+"."+tree.Attr(n, "class")+"/", n.Parent
		}
	}
	return look
}

func boxOf(n *html.Node) *html.Node {
	for n.DataAtom != atom.Body && !tree.IsBlock(n.DataAtom) {
		n = n.Parent
	}
	return n
}
