package flight

import (
	"context"
	"testing"
	"testing/synctest"
)

func TestWorkLastsUntilTheLastCallerLeaves(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var group Group[int]
		started, stopped := 0, false
		join := func() context.CancelFunc {
			ctx, leave := context.WithCancel(t.Context())
			go group.Do(ctx, "key", func(ctx context.Context) int { //nolint:errcheck // each caller leaves
				started++
				<-ctx.Done()
				stopped = true
				return 1
			})
			synctest.Wait()
			return func() { leave(); synctest.Wait() }
		}
		first, second := join(), join()
		if first(); started != 1 || stopped {
			t.Fatalf("after one left: started %d times, stopped = %v", started, stopped)
		}
		if second(); !stopped {
			t.Fatal("the work outlives its callers")
		}
		if value, shared, err := group.Do(t.Context(), "key", func(context.Context) int { return 2 }); value != 2 || shared || err != nil {
			t.Errorf("a later call got %d, %v, %v", value, shared, err)
		}
	})
}
