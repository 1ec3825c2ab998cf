package score

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"testing"
	"unsafe"
)

func TestPackedNetworkAgreesWithPlainArithmetic(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	weight := func(limit int32) int32 { return random.Int32N(2*limit) - limit }
	layers := Layers{Offset: weight(Unit)}
	for unit := range Hidden {
		layers.Bias[unit], layers.Output[unit] = weight(10*HiddenUnit), weight(Unit)
		for f := range Features {
			layers.Input[f][unit] = weight(200)
		}
	}
	rows := make([]Row, 100)
	want := make([]int32, len(rows))
	var which []int32
	for i := 1; i < len(rows); i++ {
		rows[i] = rows[i-1]
		for range random.IntN(Features) {
			rows[i].Levels()[random.IntN(Features)] = uint8(random.IntN(Levels))
		}
		if i%7 == 0 {
			continue
		}
		var total int64
		for unit, sum := range layers.Bias {
			for f, level := range rows[i].Levels() {
				sum += int32(level) * layers.Input[f][unit]
			}
			total += int64(max(sum, 0)) * int64(layers.Output[unit])
		}
		which, want[i] = append(which, int32(i)), int32(total/HiddenUnit)+layers.Offset
	}
	got := make([]int32, len(rows))
	if layers.Encode().Score(got, rows, which); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestShippedModelSurvivesARoundTrip(t *testing.T) {
	if !bytes.Equal(Shipped().Encode(), []byte(embedded)) {
		t.Error("model.bin is not what Encode writes")
	}
}

func TestAModelOfOtherFeaturesIsRefused(t *testing.T) {
	renamed := bytes.Replace([]byte(embedded), []byte("Place.FromHeadline"), []byte("Place.FromFootnote"), 1)
	for what, data := range map[string][]byte{"renamed": renamed, "cut short": []byte(embedded[:len(embedded)-1])} {
		if _, err := Decode(data); err == nil {
			t.Errorf("%s: no error", what)
		}
	}
}

func TestRowIsAsTheNetworksExpect(t *testing.T) {
	if size, first := unsafe.Sizeof(Row{}), unsafe.Offsetof(Row{}.Second); size != Features || first != FirstFeatures {
		t.Errorf("Features should be %d, and FirstFeatures %d", size, first)
	}
}
