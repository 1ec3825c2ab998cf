package score

import (
	"encoding/binary"
	"math/bits"
)

const (
	// Unit is a score of 1. Scores are the log odds of being main content.
	Unit = 1024

	// Hidden is the number of units in a network's one hidden layer.
	Hidden = 30
	// HiddenUnit is an input of 1 to a hidden unit.
	HiddenUnit = 1 << 13

	// Three units share a machine word, so one multiplication serves all three.
	// A lane may borrow from the next on the way; only its final sum must fit.
	laneBits     = 21
	laneZero     = 1 << (laneBits - 1)
	hiddenWords  = Hidden / 3
	hiddenBytes  = 8 * hiddenWords
	biasAt       = Features * hiddenBytes
	outputAt     = biasAt + hiddenBytes
	networkBytes = outputAt + 4*Hidden + 4
)

// Layers are the weights of a network with rectified hidden units.
type Layers struct {
	// Input and Bias are in HiddenUnits; Output and Offset are in Units.
	Input  [Features][Hidden]int32
	Bias   [Hidden]int32
	Output [Hidden]int32
	Offset int32
}

// Network is encoded Layers.
type Network [networkBytes]byte

// Encode packs the layers for Score.
func (l *Layers) Encode() *Network {
	var data []byte
	pack := func(weights *[Hidden]int32, plus int64) {
		for unit := 0; unit < Hidden; unit += 3 {
			word := int64(0)
			for lane, weight := range weights[unit : unit+3] {
				word += (int64(weight) + plus) << (lane * laneBits)
			}
			data = binary.LittleEndian.AppendUint64(data, uint64(word))
		}
	}
	for feature := range l.Input {
		pack(&l.Input[feature], 0)
	}
	pack(&l.Bias, laneZero)
	for _, weight := range append(l.Output[:], l.Offset) {
		data = binary.LittleEndian.AppendUint32(data, uint32(weight))
	}
	return (*Network)(data)
}

// Score sets scores[i] to the network's score for rows[i], for each i in which.
// Neighbouring blocks share most features, so it adds up only what changes.
func (n *Network) Score(scores []int32, rows []Row, which []int32) {
	var sums [hiddenWords]uint64
	for w := range sums {
		sums[w] = binary.LittleEndian.Uint64(n[biasAt+8*w:])
	}
	var output [Hidden + 1]int64
	for unit := range output {
		output[unit] = int64(int32(binary.LittleEndian.Uint32(n[outputAt+4*unit:])))
	}
	previous := new([Features]uint8)
	for _, i := range which {
		n.advance(&sums, previous, rows[i].Levels())
		previous = rows[i].Levels()
		total := int64(0)
		for w, sum := range &sums {
			unit := func(lane int) int64 {
				return max(int64(sum>>(lane*laneBits)&(2*laneZero-1))-laneZero, 0) * output[3*w+lane]
			}
			total += unit(0) + unit(1) + unit(2)
		}
		scores[i] = int32(total/HiddenUnit + output[Hidden])
	}
}

// advance turns the hidden sums for one row into those for another.
func (n *Network) advance(sums *[hiddenWords]uint64, from, to *[Features]uint8) {
	for start := 0; start < Features; start += 64 {
		for changed := differences((*[64]uint8)(from[start:]), (*[64]uint8)(to[start:])); changed != 0; changed &= changed - 1 {
			feature := start + bits.TrailingZeros64(changed)
			step := uint64(to[feature]) - uint64(from[feature])
			w := (*[hiddenBytes]byte)(n[feature*hiddenBytes:])
			sums[0] += step * binary.LittleEndian.Uint64(w[0:])
			sums[1] += step * binary.LittleEndian.Uint64(w[8:])
			sums[2] += step * binary.LittleEndian.Uint64(w[16:])
			sums[3] += step * binary.LittleEndian.Uint64(w[24:])
			sums[4] += step * binary.LittleEndian.Uint64(w[32:])
			sums[5] += step * binary.LittleEndian.Uint64(w[40:])
			sums[6] += step * binary.LittleEndian.Uint64(w[48:])
			sums[7] += step * binary.LittleEndian.Uint64(w[56:])
			sums[8] += step * binary.LittleEndian.Uint64(w[64:])
			sums[9] += step * binary.LittleEndian.Uint64(w[72:])
		}
	}
}

// differences has a bit for each of 64 features that is not the same in a and b.
func differences(a, b *[64]uint8) uint64 {
	const everyByte, gather = 0x0101010101010101, 0x0102040810204080
	eight := func(at int) uint64 {
		differ := binary.LittleEndian.Uint64(a[at:]) ^ binary.LittleEndian.Uint64(b[at:])
		// Carry each byte's "not zero" into its bit 6, then gather those bits.
		return (differ + (Levels-1)*everyByte) >> 6 & everyByte * gather >> 56 << at
	}
	return eight(0) | eight(8) | eight(16) | eight(24) | eight(32) | eight(40) | eight(48) | eight(56)
}
