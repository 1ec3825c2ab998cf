package layout

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"strings"
)

// Running heads stand within marginShare of a page's height from its top or foot. Within
// outerShare, which is less than the usual margin of an inch, hardly anything else does.
const marginShare, outerShare = 0.125, 0.085

const (
	// marginBreak is the least distance between the baselines of a running head and the body, in ems.
	// From wideBreak it is a sign by itself.
	marginBreak = 1.9
	wideBreak   = 1.5 * marginBreak
	// Running heads and notes are often set under smallType times the body's size.
	smallType = 0.95
)

// splitMargins takes out the running head and foot, which stand apart at the edge of the
// page. Each of their parts, such as a title and a page number, becomes a column.
func splitMargins(frags []fragment, size float32, page Rect) (head [][]line, body []fragment, foot [][]line) {
	// A tagged file says which they are, so they may stand farther in.
	const taggedShare = 1.5 * marginShare
	zone := taggedShare * page.Height()
	var above, below []fragment
	frags = slices.DeleteFunc(frags, func(f fragment) bool {
		switch {
		case f.tag == nil || !f.tag.Artifact:
			return false
		case f.base > page.Top-zone:
			above = append(above, f)
		case f.base < page.Bottom+zone:
			below = append(below, f)
		default:
			return false
		}
		return true
	})
	all := rows(frags)
	top := marginRows(all, size, func(y float32) float32 { return (page.Top - y) / page.Height() })
	reversed := slices.Clone(all[top:])
	slices.Reverse(reversed)
	bottom := len(all) - marginRows(reversed, size, func(y float32) float32 { return (y - page.Bottom) / page.Height() })
	head, foot = marginColumns(slices.Concat(rows(above), all[:top])), marginColumns(slices.Concat(all[bottom:], rows(below)))
	return head, slices.Concat(all[top:bottom]...), foot
}

// marginRows counts the first rows, from an edge inward, that make a running head or foot.
func marginRows(all [][]fragment, bodySize float32, fromEdge func(y float32) float32) int {
	const (
		mostRows, mostParts = 3, 3
		largestType         = 1.1 // times the body's size
		leastApart          = 3   // ems between a page number and a title
	)
	for i := 0; i < min(mostRows, len(all)-1) && fromEdge(all[i][0].base) < marginShare; i++ {
		row := all[i]
		first, last := &row[0], &row[len(row)-1]
		isNumbered := isPageNumber(last.text) || isPageNumber(first.text) && last.left-first.right > leastApart*first.size
		// A heading stands apart at the top of a page too.
		isProminent := slices.ContainsFunc(row, func(f fragment) bool { return f.size > largestType*bodySize || isMost(f.bold, f.chars) })
		isNote := opensWithNumber(first.text) && !isNumbered && first.size < smallType*bodySize && i > 0
		isHeading, isTable := isProminent && !isNumbered, len(row) > mostParts || hasTable(row)
		if isHeading || isTable || isNote {
			break
		}
		next := &all[i+1][0]
		step := abs(first.base-next.base) / min(first.size, next.size)
		isNextRow := len(row) > 1 && len(all[i+1]) == len(row) && abs(next.left-first.left) < first.size && step < wideBreak
		looksLikeOne := fromEdge(first.base) < outerShare || isNumbered || first.size < smallType*bodySize ||
			step > wideBreak && !endsSentence(last.text)
		standsApart := step >= marginBreak || next.table != nil && len(row) > 1
		if standsApart && looksLikeOne && !isNextRow {
			return i + 1
		}
	}
	return 0
}

func marginColumns(all [][]fragment) (columns [][]line) {
	for _, row := range all {
		for _, cell := range newLine(row).cells {
			cell.place = inMargin
			columns = append(columns, []line{lineOf([]fragment{cell})})
		}
	}
	return columns
}

// pageNumberBits admits numbers up to 16,383.
const pageNumberBits = 14

func isPageNumber(word string) bool {
	_, err := strconv.ParseUint(word, 10, pageNumberBits)
	return err == nil || isRoman(word)
}

// isRoman reports whether a word is a small Roman number, such as "xiv" or "II".
func isRoman(word string) bool {
	const longest = len("xxviii")
	return word != "" && len(word) <= longest && (strings.Trim(word, "ivx") == "" || strings.Trim(word, "IVX") == "")
}

// recurrence is what stays the same in a running head from page to page.
type recurrence struct {
	// height is in steps of a few points.
	height int
	// text lacks the page number, if there is one, and offset is then how far that is from the page's index.
	text   string
	offset int
}

// recurrences returns the ways in which a block may recur: as it is, or with one of its numbers rising
// with the page, as in "Page 3 of 10". numbers holds that number for each.
func recurrences(b *Block, page int) (ways []recurrence, numbers []string) {
	const step, longest, mostNumbers = 4, 200, 4 // points, and bytes
	isAtEdge := b.place == inMargin || b.fromEdge <= outerShare && b.lines <= 1
	if !isAtEdge || b.Kind != Paragraph || len(b.Text) > longest {
		return nil, nil
	}
	height := rounded(b.box.Top / step)
	words := strings.Fields(b.Text)
	for i, word := range words {
		digits, _, _ := strings.Cut(word, "/") // "3/10"
		number, err := strconv.ParseUint(digits, 10, pageNumberBits)
		if err == nil && len(ways) < mostNumbers {
			rest := strings.Join(slices.Concat(words[:i], []string{"#" + word[len(digits):]}, words[i+1:]), " ")
			ways, numbers = append(ways, recurrence{height, rest, int(number) - page}), append(numbers, digits)
		}
	}
	return append(ways, recurrence{height: height, text: b.Text}), append(numbers, "")
}

// dropRunningHeads leaves a running head or foot only on the first page that has it, and
// moves page numbers to [Page.Number]. It takes three pages, close together, to make one.
func dropRunningHeads(ctx context.Context, pages []Page, body style) {
	const fewestPages, farthestApart = 3, 2 // The left and right pages of a book differ.
	seenOn := map[recurrence][]int{}
	for i := 0; i < len(pages) && ctx.Err() == nil; i++ {
		page := &pages[i]
		for j := range page.Blocks {
			ways, _ := recurrences(&page.Blocks[j], i)
			for _, way := range ways {
				if on := seenOn[way]; len(on) == 0 || on[len(on)-1] != i {
					seenOn[way] = append(on, i)
				}
			}
		}
	}
	for i := 0; i < len(pages) && ctx.Err() == nil; i++ {
		page := &pages[i]
		// A page is never emptied: what is alone on it is its content.
		left := countFunc(page.Blocks, func(b Block) bool { return b.Kind != Picture })
		page.Blocks = slices.DeleteFunc(page.Blocks, func(b Block) bool {
			ways, numbers := recurrences(&b, i)
			for j, way := range ways {
				on := seenOn[way]
				at, _ := slices.BinarySearch(on, i)
				isRepeat := at > 0 && i-on[at-1] <= farthestApart
				// Outside the margin it may be a heading, unless most pages have it.
				isFurniture := b.place == inMargin || isMost(len(on), len(pages)) && b.style.size <= titleType*body.size
				isBareNumber := way.text == "#"
				isRunning := len(on) >= fewestPages && (isRepeat || isBareNumber)
				if !isRunning || !isFurniture || left == 1 {
					continue
				}
				if contradicts := numbers[j] != "" && page.Number != "" && page.Number != numbers[j]; contradicts {
					continue
				}
				page.Number, left = cmp.Or(page.Number, numbers[j]), left-1
				return true
			}
			return false
		})
	}
}
