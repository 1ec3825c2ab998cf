package egress

import (
	"hash/maphash"

	"github.com/safefetch/safefetch/internal/capacity"
)

// hostSet is a Bloom filter: it never forgets a host, and may take another for one of its own.
// With 100,000 hosts in it, that befalls about 1 in 7,000 others.
type hostSet struct {
	seed maphash.Seed
	bits []byte
}

func newHostSet() hostSet {
	return hostSet{seed: maphash.MakeSeed(), bits: make([]byte, capacity.PublicHosts)}
}

func (s hostSet) add(host string) {
	for _, bit := range s.bitsOf(host) {
		s.bits[bit/8] |= 1 << (bit % 8)
	}
}

func (s hostSet) mayHave(host string) bool {
	for _, bit := range s.bitsOf(host) {
		if s.bits[bit/8]&(1<<(bit%8)) == 0 {
			return false
		}
	}
	return true
}

func (s hostSet) bitsOf(host string) [2]uint32 {
	hash, size := maphash.String(s.seed, host), uint32(len(s.bits))*8
	return [2]uint32{uint32(hash) % size, uint32(hash>>32) % size}
}
