package main

import (
	"math"
	"math/rand/v2"
	"sort"

	"github.com/safefetch/safefetch/internal/format/page/content/score"
)

const (
	stepsPerPage = 600
	firstRate    = 0.004 // it falls evenly to 0
	weightDecay  = 0.005

	// These keep a feature that hardly varies from getting a huge weight.
	extraVariance, extraDeviation = 0.25, 0.5
	// Input weights start at random with this deviation, and output weights at plus and minus firstOutput in turn.
	firstInputSpread, firstOutput = 0.03, 0.2
	// keptShare of the features take part in a step, and are scaled up to make good the others.
	keptShare = 5.0 / 8
)

// perceptron is a score.Network in training. Its inputs are standardised.
type perceptron struct {
	mean, scale  [score.Features]float32
	input        [score.Features]layer
	bias, output layer
	offset       float32
}

type layer [score.Hidden]float32

// addScaled is unrolled because training spends its time here.
func (l *layer) addScaled(other *layer, by float32) {
	for i := 0; i <= len(l)-5; i += 5 {
		l[i] += by * other[i]
		l[i+1] += by * other[i+1]
		l[i+2] += by * other[i+2]
		l[i+3] += by * other[i+3]
		l[i+4] += by * other[i+4]
	}
}

// fitNetwork learns from the first features of the open blocks, by stochastic
// gradient descent on log loss. Rows are drawn in proportion to their weight.
func fitNetwork(examples []*example, features int, random *rand.Rand) *score.Network {
	var rows []*[score.Features]uint8
	var targets []float32
	var reach []float64
	total := 0.0
	for _, e := range examples {
		for _, i := range e.blocks.Open {
			total += float64(e.weight[i])
			rows, targets, reach = append(rows, e.blocks.Rows[i].Levels()), append(targets, e.target[i]), append(reach, total)
		}
	}
	draw := func() int { return sort.SearchFloat64s(reach, random.Float64()*total) }

	p := new(perceptron)
	const sample = 20_000
	var squares [score.Features]float32
	for range sample {
		for f, level := range rows[draw()] {
			p.mean[f] += float32(level) / sample
			squares[f] += float32(level) * float32(level) / sample
		}
	}
	for f := range features {
		p.scale[f] = float32(1 / (math.Sqrt(float64(max(0, squares[f]-p.mean[f]*p.mean[f]))+extraVariance) + extraDeviation))
		for unit := range p.input[f] {
			p.input[f][unit] = float32(random.NormFloat64() * firstInputSpread)
		}
	}
	for unit := range p.output {
		p.output[unit] = float32(unit%2*2-1) * firstOutput
	}

	steps := stepsPerPage * len(examples)
	for step := range steps {
		rate, i := firstRate*(1-float32(step)/float32(steps)), draw()
		p.learn(rows[i][:features], targets[i], rate, random)
		const every = 100
		if step%every == 0 {
			decay := -every * rate * weightDecay
			for f := range features {
				p.input[f].addScaled(&p.input[f], decay)
			}
			p.output.addScaled(&p.output, decay)
		}
	}
	return p.layers().Encode()
}

// learn takes one step. Three in eight of the features sit out, so that the network leans on no few of them.
func (p *perceptron) learn(row []uint8, target, rate float32, random *rand.Rand) {
	var features [score.Features]uint16
	var values [score.Features]float32
	var dice uint64
	n := 0
	for f, level := range row {
		if f%64 == 0 {
			// Each bit is set with a chance of 1/2 + 1/2 * 1/4.
			dice = random.Uint64() | random.Uint64()&random.Uint64()
		}
		features[n], values[n] = uint16(f), (float32(level)-p.mean[f])*p.scale[f]*(1/keptShare)
		n += int(dice >> (f % 64) & 1)
	}
	hidden, odds := p.bias, p.offset
	for i, f := range features[:n] {
		hidden.addScaled(&p.input[f], values[i])
	}
	for unit, h := range hidden {
		odds += max(h, 0) * p.output[unit]
	}
	miss := float32(logistic(float64(odds))) - target
	var change layer
	for unit, h := range hidden {
		if h > 0 {
			change[unit] = -rate * miss * p.output[unit]
			p.output[unit] -= rate * miss * h
		}
	}
	p.offset -= rate * miss
	p.bias.addScaled(&change, 1)
	for i, f := range features[:n] {
		p.input[f].addScaled(&change, values[i])
	}
}

// layers rounds the weights, and folds the standardising into them.
func (p *perceptron) layers() *score.Layers {
	round := func(x float32) int32 { return int32(math.Round(float64(x))) }
	l := &score.Layers{Offset: round(p.offset * score.Unit)}
	for unit := range score.Hidden {
		bias := p.bias[unit] * score.HiddenUnit
		for f := range p.input {
			l.Input[f][unit] = round(p.input[f][unit] * p.scale[f] * score.HiddenUnit)
			bias -= float32(l.Input[f][unit]) * p.mean[f]
		}
		l.Bias[unit], l.Output[unit] = round(bias), round(p.output[unit]*score.Unit)
	}
	return l
}
