// Package vocabulary is a hash table from token to rank, laid out in one string
// so that it can be embedded and read in place, with nothing to load.
package vocabulary

import "encoding/binary"

// A Table has three parts. Its numbers are little-endian and 32 bits wide.
//
//	slots   0 if free, else a fingerprint of the hash above the rank plus one
//	starts  by rank, where each token begins in the table; then the table's length
//	tokens  their bytes, by rank, so that the common ones share a few pages
type Table string

// Unknown is the rank of a string that is no token. It is above every other.
const Unknown = 1<<32 - 1

const (
	slots    = 3 << 16 // cl100k fills half
	rankBits = 17
	rankMask = 1<<rankBits - 1
)

// Build lays out tokens, which are in order of rank.
func Build(tokens []string) Table {
	table := make([]byte, 4*(slots+len(tokens)+1))
	for rank, token := range tokens {
		slot, fingerprint := hash(token)
		for binary.LittleEndian.Uint32(table[4*slot:]) != 0 {
			slot = (slot + 1) % slots
		}
		binary.LittleEndian.PutUint32(table[4*slot:], fingerprint|uint32(rank+1))
		table = append(table, token...)
		binary.LittleEndian.PutUint32(table[4*(slots+rank):], uint32(len(table)-len(token)))
	}
	binary.LittleEndian.PutUint32(table[4*(slots+len(tokens)):], uint32(len(table)))
	return Table(table)
}

// Rank returns the rank of token, or [Unknown].
func (t Table) Rank(token string) uint32 {
	for slot, fingerprint := hash(token); ; slot = (slot + 1) % slots {
		entry := t.number(slot)
		if entry == 0 {
			return Unknown
		}
		if entry&^rankMask == fingerprint {
			rank := entry&rankMask - 1
			if string(t[t.number(slots+rank):t.number(slots+rank+1)]) == token {
				return rank
			}
		}
	}
}

func (t Table) number(i uint32) uint32 {
	b := t[4*i : 4*i+4]
	return uint32(b[0]) | uint32(b[1])<<8 | uint32(b[2])<<16 | uint32(b[3])<<24
}

func hash(token string) (slot, fingerprint uint32) {
	h := uint64(len(token))
	for i := range len(token) {
		h = (h<<7 | h>>57) ^ uint64(token[i])
	}
	h *= 0x9e3779b97f4a7c15
	return uint32(h >> 32 * slots >> 32), uint32(h) &^ rankMask
}
