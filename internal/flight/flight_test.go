package flight

import (
	"context"
	"log/slog"
	"testing"
	"testing/synctest"

	"github.com/safefetch/safefetch/internal/fault"
)

func TestWorkLastsUntilTheLastCallerLeaves(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		started, discarded := 0, 0
		group := Group[int]{Discard: func(value int) { discarded += value }}
		join := func() context.CancelFunc {
			ctx, leave := context.WithCancel(t.Context())
			go func() {
				share, _ := group.Do(ctx, "key", func(ctx context.Context) (int, error) {
					started++
					<-ctx.Done()
					return 1, nil
				})
				share.Leave()
			}()
			synctest.Wait()
			return func() { leave(); synctest.Wait() }
		}
		first, second := join(), join()
		if first(); started != 1 || discarded != 0 {
			t.Fatalf("after one left: started %d times, discarded %d", started, discarded)
		}
		if second(); discarded != 1 {
			t.Fatal("the work outlives its callers")
		}
		share, err := group.Do(t.Context(), "key", func(context.Context) (int, error) { return 2, nil })
		if share.Value != 2 || share.IsJoined || err != nil || discarded != 1 {
			t.Errorf("a later call got %+v, %v", share, err)
		}
		if share.Leave(); discarded != 3 {
			t.Error("a value that was used is not discarded")
		}
	})
}

func TestPanicFailsOnlyItsCallers(t *testing.T) {
	defer slog.SetDefault(slog.Default())
	slog.SetDefault(slog.New(slog.DiscardHandler))
	var group Group[int]
	if _, err := group.Do(t.Context(), "key", func(context.Context) (int, error) { panic("on purpose") }); !fault.Is(err, fault.Internal) {
		t.Errorf("got %v", err)
	}
}
