package page

import (
	"context"
	"errors"
	"strings"
	"testing"

	"github.com/safefetch/safefetch/internal/document"
	"github.com/safefetch/safefetch/internal/fault"
)

// impatient is a context that ends once it has been asked a number of times.
type impatient struct {
	context.Context
	asked, patience int
}

func (c *impatient) Err() error {
	if c.asked++; c.asked > c.patience {
		return context.Canceled
	}
	return nil
}

// A page is cancelled at each point at which a stage looks at the context, and no stage may then finish its work.
func TestEveryStageStopsWithItsContext(t *testing.T) {
	src := []byte(`<style>div p:not(.a){color:#333}</style><div>` + strings.Repeat("<p>The <b>tide</b> is in.", 3000))
	for _, opts := range []Options{{Whole: true}, {Selector: "div p"}} {
		patient := &impatient{Context: t.Context(), patience: 1 << 30}
		if _, err := Convert(patient, src, opts); err != nil || patient.asked < 10 {
			t.Fatalf("%+v: looked at the context %d times: %v", opts, patient.asked, err)
		}
		for patience := range patient.asked {
			if _, err := Convert(&impatient{Context: t.Context(), patience: patience}, src, opts); !errors.Is(err, context.Canceled) {
				t.Errorf("%+v: cancelled at look %d of %d: got %v", opts, patience, patient.asked, err)
			}
		}
	}
}

func TestFragmentsShareOneBudget(t *testing.T) {
	if testing.Short() {
		t.Skip("skipped: spends whole budgets")
	}
	for name, piece := range map[string]string{
		"nodes":     strings.Repeat("<span></span>", 50_000),
		"searching": "<x-y><div>" + strings.Repeat("<span>", 450) + strings.Repeat("</x-y>", 5000),
		"styles": "<style>" + strings.Repeat("div ",
			30) + "p:contains('b'){display:none}</style>" + strings.Repeat("<p>"+strings.Repeat("a", 999)+"<object>", 200),
	} {
		var fragments Fragments
		var err error
		written := 0
		for ; err == nil && written < 200; written++ {
			err = fragments.Write(t.Context(), document.NewWriter(), piece, here)
		}
		if written == 1 || !fault.Is(err, fault.TooComplex) {
			t.Errorf("%s: after %d pieces: %v", name, written, err)
		}
	}
}
