package lru

import (
	"testing"
	"testing/synctest"
	"time"
)

func TestBoundAndExpiry(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		cache := New[int](25_000)
		holds := func(want string) {
			t.Helper()
			got := ""
			for _, key := range []string{"c", "b", "a", "d"} {
				if _, found := cache.Get(key); found {
					got += key
				}
			}
			if got != want {
				t.Errorf("holds %q, want %q", got, want)
			}
		}
		for _, key := range []string{"a", "a", "a", "b"} {
			cache.Put(key, 0, 10_000, time.Minute)
		}
		holds("ba")
		cache.Put("c", 0, 10_000, time.Minute)
		holds("ca")
		cache.Put("d", 0, 1_000_000, time.Minute)
		holds("d")
		time.Sleep(time.Minute)
		holds("")
	})
}
