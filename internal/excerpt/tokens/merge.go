package tokens

import (
	"slices"

	"github.com/cespare/xxhash/v2"

	"github.com/safefetch/safefetch/internal/excerpt/tokens/vocabulary"
)

const (
	longestToken = 128 // bytes
	fanOut       = 8
	mostLevels   = 22 // enough for any length
)

// merger does byte-pair encoding: starting from single bytes, it joins the two
// neighbours that make the token of lowest rank, leftmost first, until none do.
// Its buffers are reused from piece to piece.
type merger struct {
	// merged is the piece that sizes and levels describe.
	merged string
	// sizes holds each token's length at its first byte, and 0 at its others.
	sizes []uint8
	// levels[0] holds, at each token's first byte, its rank when joined to the
	// next. Each level above holds the least of every fanOut below, which makes
	// a long word cost n log n.
	levels [][]uint32
	ranks  []uint32 // the memory of levels

	// counted holds pieces of several tokens that were met lately: a page repeats its names and its links' parts.
	counted [256]struct {
		piece string
		count int
	}

	// done, if it is closed, ends the work. It is looked at once in pollSteps steps.
	done    <-chan struct{}
	steps   uint
	stopped bool
}

func (m *merger) isStopped() bool {
	const pollSteps = 1 << 12
	m.steps++
	if m.steps%pollSteps == 0 {
		select {
		case <-m.done:
			m.stopped = true
		default:
		}
	}
	return m.stopped
}

// count returns the number of tokens in a piece.
func (m *merger) count(piece string) int {
	if len(piece) == 1 || len(piece) <= longestToken && table.Rank(piece) != vocabulary.Unknown {
		return 1
	}
	known := &m.counted[xxhash.Sum64String(piece)%uint64(len(m.counted))]
	if known.piece != piece {
		known.piece, known.count = piece, m.merge(piece)
	}
	return known.count
}

// merge splits a piece into its tokens, and returns their number.
func (m *merger) merge(piece string) int {
	m.start(piece)
	for count := len(piece); ; count-- {
		at := m.best()
		if at < 0 || m.isStopped() {
			return count
		}
		next := at + int(m.sizes[at])
		m.sizes[at] += m.sizes[next]
		m.sizes[next] = 0
		m.set(next, vocabulary.Unknown)
		m.set(at, m.joined(piece, at))
		if at > 0 {
			for at--; m.sizes[at] == 0; {
				at--
			}
			m.set(at, m.joined(piece, at))
		}
	}
}

// length returns the bytes in the first n tokens of a piece that has more.
func (m *merger) length(piece string, n int) int {
	if n > 0 && m.merged != piece {
		m.merge(piece)
	}
	end := 0
	for range n {
		end += int(m.sizes[end])
	}
	return end
}

func (m *merger) start(piece string) {
	m.merged = piece
	n := len(piece)
	if len(m.sizes) < n {
		room := max(n, longestToken)
		m.sizes, m.ranks = make([]uint8, room), make([]uint32, room+room/(fanOut-1)+mostLevels)
	}
	for i := range n {
		m.sizes[i] = 1
	}
	level, free := m.ranks[:n], m.ranks[n:]
	for i := range level {
		level[i] = m.joined(piece, i)
	}
	m.levels = append(m.levels[:0], level)
	for len(level) > fanOut {
		above := free[:(len(level)+fanOut-1)/fanOut]
		for i := range above {
			above[i] = slices.Min(group(level, i))
		}
		level, free = above, free[len(above):]
		m.levels = append(m.levels, level)
	}
}

// joined returns the rank of the token at i together with the next.
func (m *merger) joined(piece string, i int) uint32 {
	next := i + int(m.sizes[i])
	if next == len(piece) {
		return vocabulary.Unknown
	}
	return table.Rank(piece[i : next+int(m.sizes[next])])
}

// best returns where the pair to join next starts, or -1.
func (m *merger) best() int {
	least := slices.Min(m.levels[len(m.levels)-1])
	if least == vocabulary.Unknown {
		return -1
	}
	at := 0
	for depth := len(m.levels) - 1; depth >= 0; depth-- {
		at = at*fanOut + slices.Index(group(m.levels[depth], at), least)
	}
	return at
}

func (m *merger) set(at int, rank uint32) {
	for depth, level := range m.levels {
		old := level[at]
		level[at] = rank
		if old == rank || depth == len(m.levels)-1 {
			return
		}
		at /= fanOut
		if least := m.levels[depth+1][at]; old == least {
			rank = slices.Min(group(level, at))
		} else {
			rank = min(rank, least)
		}
	}
}

func group(level []uint32, i int) []uint32 {
	return level[i*fanOut : min((i+1)*fanOut, len(level))]
}
