package capacity

import (
	"context"
	"math/rand/v2"
	"strconv"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
)

func TestACallDoesNotWaitBehindAnotherCallersQueue(t *testing.T) {
	for spare, longestWait := range map[int64]time.Duration{0: time.Second, 1: 0} {
		synctest.Test(t, func(t *testing.T) {
			q := NewQueue(2+spare, spare)
			var all sync.WaitGroup
			for range 120 {
				all.Go(func() {
					lease, _ := q.Take(For(t.Context(), "busy"), 1)
					time.Sleep(time.Second)
					lease.Release()
				})
			}
			synctest.Wait()
			start := time.Now()
			lease, err := q.Take(For(t.Context(), "other"), 1)
			if waited := time.Since(start); err != nil || waited > longestWait {
				t.Errorf("with %d spare it waited %v: %v", spare, waited, err)
			}
			lease.Release()
			all.Wait()
		})
	}
}

func TestCallersTakeTurnsAtOnePlace(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		q, order := NewQueue(1, 0), ""
		first := q.TryTake(For(t.Context(), "a"), 1)
		var all sync.WaitGroup
		for _, caller := range "aaabbb" {
			all.Go(func() {
				lease, _ := q.Take(For(t.Context(), string(caller)), 1)
				order += string(caller)
				lease.Release()
			})
			synctest.Wait()
		}
		first.Release()
		if all.Wait(); order != "ababab" {
			t.Error(order)
		}
	})
}

func TestQueueKeepsItsTotalAndForgetsWhoLeft(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const total = 20
		q := NewQueue(total, 4)
		var used, served atomic.Int64
		var all sync.WaitGroup
		for n := range uint64(400) {
			all.Go(func() {
				random := rand.New(rand.NewPCG(1, n))
				ctx, cancel := context.WithTimeout(For(t.Context(), strconv.Itoa(random.IntN(5))),
					time.Duration(random.IntN(200))*time.Second)
				defer cancel()
				weight := 1 + random.Int64N(16)
				lease, err := q.Take(ctx, weight)
				if err != nil {
					return
				}
				if served.Add(1); used.Add(weight) > total {
					t.Error("more than the total is held")
				}
				time.Sleep(time.Second)
				used.Add(-weight)
				lease.Release()
				lease.Release()
			})
		}
		if all.Wait(); served.Load() == 0 || served.Load() == 400 || q.used != 0 || len(q.accounts) > 0 || q.IsCrowded() {
			t.Errorf("%d were served, and %d units and %d accounts are left", served.Load(), q.used, len(q.accounts))
		}
	})
}

func TestIdleHostsAreForgotten(t *testing.T) {
	var hosts Hosts
	leave, _ := hosts.Enter(t.Context(), "site.test")
	if leave(); len(hosts.hosts) > 0 {
		t.Error("an idle host is remembered")
	}
}
