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
		cache.Put("b", 0, 1_000_000, time.Minute)
		holds("cba")
		time.Sleep(time.Minute)
		holds("")
	})
}

func TestOneOwnerCannotPushOutAnother(t *testing.T) {
	cache := New[int](100_000)
	cache.PutFor("ada", "hers", 1, 10_000, time.Minute)
	for _, key := range "abcdefghijklmnop" {
		cache.PutFor("bo", string(key), 0, 30_000, time.Minute)
	}
	_, hasHers := cache.Get("hers")
	if _, hasNewest := cache.Get("p"); !hasHers || !hasNewest || cache.size > cache.maxBytes {
		t.Errorf("hers: %v; the newest: %v; %d bytes", hasHers, hasNewest, cache.size)
	}
}
