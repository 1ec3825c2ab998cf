// Package vocabulary is a hash table from token to rank, laid out in one string
// so that it can be embedded and read in place, with nothing to load.
package vocabulary

import "encoding/binary"

// A Table has two parts.
//
//	slots    32 bits, little-endian: 0 if free, else a fingerprint of the hash above the offset of a record
//	records  a token's length in one byte, then its bytes; by rank, so that the common ones share a few pages
type Table string

// Unknown is the rank of a string that is no token. It is above every other.
const Unknown = 1<<32 - 1

const (
	slots      = 3 << 16 // cl100k fills half
	offsetBits = 21
	offsetMask = 1<<offsetBits - 1
)

// Build lays out tokens, which are in order of rank.
func Build(tokens []string) Table {
	table := make([]byte, 4*slots)
	for _, token := range tokens {
		slot, fingerprint := hash(token)
		for binary.LittleEndian.Uint32(table[4*slot:]) != 0 {
			slot = (slot + 1) % slots
		}
		binary.LittleEndian.PutUint32(table[4*slot:], fingerprint|uint32(len(table)))
		table = append(append(table, byte(len(token))), token...)
	}
	return Table(table)
}

// Rank returns a number that orders tokens as their ranks do, or [Unknown]. It is the offset of the token's record.
func (t Table) Rank(token string) uint32 {
	for slot, fingerprint := hash(token); ; slot = (slot + 1) % slots {
		entry := t.entry(slot)
		if entry == 0 {
			return Unknown
		}
		if at := entry & offsetMask; entry-at == fingerprint && string(t[at+1:][:t[at]]) == token {
			return at
		}
	}
}

func (t Table) entry(slot uint32) uint32 {
	b := t[4*slot : 4*slot+4]
	return uint32(b[0]) | uint32(b[1])<<8 | uint32(b[2])<<16 | uint32(b[3])<<24
}

func hash(token string) (slot, fingerprint uint32) {
	h := uint64(len(token))
	for i := range len(token) {
		h = (h<<7 | h>>57) ^ uint64(token[i])
	}
	h *= 0x9e3779b97f4a7c15
	return uint32(h >> 32 * slots >> 32), uint32(h>>16) << offsetBits
}
