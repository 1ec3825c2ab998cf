package content

import "encoding/binary"

const (
	// Features is the length of a Row, and Levels the number of values in each.
	Features = 256
	Levels   = 64
	// Depth is the number of questions that a tree asks.
	Depth = 6
	// Unit is a score of 1. Scores are the log odds of being main content.
	Unit = 1024

	treeBytes = 2*Depth + 2<<Depth
)

// Row holds the features of one block, each below Levels.
type Row [Features]uint8

// Tree is an oblivious decision tree: it asks the same questions of every row,
// so it needs no branches and can answer for eight rows in one machine word.
type Tree struct {
	// Question d is whether row[Feature[d]] > Above[d].
	Feature, Above [Depth]uint8
	// Leaves holds the score for each set of answers; bit d is the answer to question d.
	Leaves [1 << Depth]int16
}

// Forest is a run of encoded trees, whose scores add up.
type Forest []byte

// Append returns the forest with one more tree.
func (f Forest) Append(t *Tree) Forest {
	f = append(append(f, t.Feature[:]...), t.Above[:]...)
	for _, leaf := range t.Leaves {
		f = binary.LittleEndian.AppendUint16(f, uint16(leaf))
	}
	return f
}

const (
	lanes     = 8 // rows in a word
	batchRows = 8 * lanes
	everyLane = 0x0101010101010101
)

// batch holds some rows by feature, a byte for each row.
type batch [Features][batchRows / lanes]uint64

// Add adds the forest's score for rows[i] to scores[i], for each i in which.
func (f Forest) Add(scores []int32, rows []Row, which []int32) {
	var columns batch
	for len(which) > 0 {
		some := which[:min(len(which), batchRows)]
		which = which[len(some):]
		words := (len(some) + lanes - 1) / lanes
		for word := range words {
			var eight [lanes]*Row
			for lane := range eight {
				eight[lane] = &rows[some[min(word*lanes+lane, len(some)-1)]]
			}
			columns.load(word, &eight)
		}
		var sums [batchRows / lanes][lanes]int32
		for rest := f; len(rest) >= treeBytes; rest = rest[treeBytes:] {
			columns.score((*[treeBytes]byte)(rest), sums[:words])
		}
		for at, i := range some {
			scores[i] += sums[at/lanes][at%lanes]
		}
	}
}

// load transposes eight rows into one word of every column, 8×8 bytes at a time.
func (b *batch) load(word int, rows *[lanes]*Row) {
	const bytes, pairs, halves = 0x00ff00ff00ff00ff, 0x0000ffff0000ffff, 0x00000000ffffffff
	swap := func(x, y, mask uint64, shift uint) (uint64, uint64) {
		differ := (x>>shift ^ y) & mask
		return x ^ differ<<shift, y ^ differ
	}
	word &= len(b[0]) - 1
	for at := 0; at <= Features-lanes; at += lanes {
		read := func(lane int) uint64 { return binary.LittleEndian.Uint64(rows[lane][at : at+lanes]) }
		r0, r1 := swap(read(0), read(1), bytes, 8)
		r2, r3 := swap(read(2), read(3), bytes, 8)
		r4, r5 := swap(read(4), read(5), bytes, 8)
		r6, r7 := swap(read(6), read(7), bytes, 8)
		r0, r2 = swap(r0, r2, pairs, 16)
		r1, r3 = swap(r1, r3, pairs, 16)
		r4, r6 = swap(r4, r6, pairs, 16)
		r5, r7 = swap(r5, r7, pairs, 16)
		b[at][word], b[at+4][word] = swap(r0, r4, halves, 32)
		b[at+1][word], b[at+5][word] = swap(r1, r5, halves, 32)
		b[at+2][word], b[at+6][word] = swap(r2, r6, halves, 32)
		b[at+3][word], b[at+7][word] = swap(r3, r7, halves, 32)
	}
}

// score adds one tree's leaves to sums. It is unrolled because it is where the model's time goes.
func (b *batch) score(tree *[treeBytes]byte, sums [][lanes]int32) {
	// Adding Levels-1-above to a value carries into bit 6 just when it is greater.
	const carry = Levels * everyLane
	bias := func(d int) uint64 { return uint64(Levels-1-tree[Depth+d]) * everyLane }
	c0, c1, c2, c3, c4, c5 := &b[tree[0]], &b[tree[1]], &b[tree[2]], &b[tree[3]], &b[tree[4]], &b[tree[5]]
	b0, b1, b2, b3, b4, b5 := bias(0), bias(1), bias(2), bias(3), bias(4), bias(5)
	leaf := func(offset uint64) int32 {
		at := 2*Depth + offset&(2<<Depth-2)
		return int32(int16(uint16(tree[at]) | uint16(tree[at+1])<<8))
	}
	for word := range sums {
		w := word & (len(c0) - 1)
		// Each byte becomes the offset of its row's leaf.
		offsets := (c0[w]+b0)&carry>>5 | (c1[w]+b1)&carry>>4 | (c2[w]+b2)&carry>>3 |
			(c3[w]+b3)&carry>>2 | (c4[w]+b4)&carry>>1 | (c5[w]+b5)&carry
		sum := &sums[word]
		sum[0] += leaf(offsets)
		sum[1] += leaf(offsets >> 8)
		sum[2] += leaf(offsets >> 16)
		sum[3] += leaf(offsets >> 24)
		sum[4] += leaf(offsets >> 32)
		sum[5] += leaf(offsets >> 40)
		sum[6] += leaf(offsets >> 48)
		sum[7] += leaf(offsets >> 56)
	}
}
