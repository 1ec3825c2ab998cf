package store

import (
	"context"
	"crypto/tls"
	"fmt"
	"net"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/gomodule/redigo/redis"

	"github.com/safefetch/safefetch/internal/document"
	"github.com/safefetch/safefetch/internal/excerpt"
	"github.com/safefetch/safefetch/internal/resource"
	"github.com/safefetch/safefetch/internal/testkit"
)

func replica(t *testing.T, url string, perMinute int) *Redis {
	r, err := NewRedis(url, NewMemory(perMinute), new(net.Dialer).DialContext, func(string) *tls.Config { return nil })
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(r.Close)
	return r
}

// onBoth runs test with two handles on one store: the same Memory twice, and
// then two replicas of one Redis.
func onBoth(t *testing.T, perMinute int, test func(t *testing.T, a, b Store)) {
	t.Run("memory", func(t *testing.T) {
		m := NewMemory(perMinute)
		test(t, m, m)
	})
	t.Run("redis", func(t *testing.T) {
		url, _ := testkit.Redis(t, testkit.FreePort(t))
		test(t, replica(t, url, perMinute), replica(t, url, perMinute))
	})
}

func snapshotOf(text string) *Snapshot {
	return &Snapshot{
		Source: excerpt.NewSource(&document.Document{
			Markdown: "# 潮\n\n" + text, Blocks: []document.Block{{Start: 0, Level: 1}, {Start: 7}},
			Anchors: []document.Anchor{{ID: "a", Start: 7}},
			Title:   "Tides", Author: "Desk", Published: "2026-03-04", OmittedChars: 5, HiddenChars: 6,
		}),
		Origin: resource.Origin{Hops: []string{"https://site.test/"}, Status: 200, ContentType: "text/html",
			FetchedAt: time.Unix(1e9, 0).UTC(), RawBytes: 7, Rendered: true},
		SavedAt: time.Now(),
	}
}

func wantSnapshot(t *testing.T, s Store, want *Snapshot) {
	t.Helper()
	got, _ := s.Load(t.Context(), "key", func(int) error { return nil })
	if (got == nil) != (want == nil) || got != nil &&
		(!reflect.DeepEqual(got.Origin, want.Origin) || !reflect.DeepEqual(got.Source.Document(), want.Source.Document())) {
		t.Fatalf("got %+v, want %+v", got, want)
	}
}

func TestNewestSnapshotWins(t *testing.T) {
	onBoth(t, 0, func(t *testing.T, a, b Store) {
		wantSnapshot(t, b, nil)
		for i, saver := range []Store{a, b, a} {
			snapshot := snapshotOf(fmt.Sprint("edition ", i))
			saver.Save(t.Context(), "key", snapshot)
			wantSnapshot(t, a, snapshot)
			wantSnapshot(t, b, snapshot)
		}
		b.Forget(t.Context(), "key")
		wantSnapshot(t, a, nil)
		wantSnapshot(t, b, nil)
	})
}

func TestLimits(t *testing.T) {
	onBoth(t, 1, func(t *testing.T, a, b Store) {
		for caller := range allCallersFactor {
			name := fmt.Sprint("caller ", caller)
			if wait := a.Admit(t.Context(), name); wait != 0 {
				t.Fatalf("%s must wait %v for a first call", name, wait)
			}
			if wait := b.Admit(t.Context(), name); wait <= 0 || wait > time.Minute {
				t.Fatalf("%s must wait %v for a second", name, wait)
			}
		}
		if b.Admit(t.Context(), "one more") == 0 {
			t.Error("there is no limit for all callers together")
		}
	})
	onBoth(t, 0, func(t *testing.T, a, _ Store) {
		if a.Admit(t.Context(), "a")+a.Admit(t.Context(), "a") != 0 || !a.Reachable(t.Context()) {
			t.Error("0 is not no limit")
		}
	})
}

func TestWhatRedisHolds(t *testing.T) {
	url, _ := testkit.Redis(t, testkit.FreePort(t))
	r := replica(t, url, 5)
	r.Admit(t.Context(), "ada")
	r.Save(t.Context(), "key", snapshotOf("public"))
	r.Save(t.Context(), "other", snapshotOf("public"))
	private := snapshotOf("members only")
	private.Private = true
	r.Save(t.Context(), "key", private)
	wantSnapshot(t, r, private)
	wantSnapshot(t, replica(t, url, 5), nil)

	conn := r.pool.Get()
	defer conn.Close()
	keys, err := redis.Strings(conn.Do("KEYS", "*"))
	if len(keys) != 4 {
		t.Errorf("the keys are %q, %v", keys, err)
	}
	for _, key := range keys {
		if ttl, _ := redis.Int(conn.Do("TTL", key)); ttl <= 0 || !strings.HasPrefix(key, keyPrefix) {
			t.Errorf("%s expires in %d", key, ttl)
		}
	}
}

func TestSnapshotWaitsForRoom(t *testing.T) {
	onBoth(t, 0, func(t *testing.T, a, b Store) {
		a.Save(t.Context(), "key", snapshotOf(strings.Repeat("x", 5000)))
		asked := 0
		got, err := b.Load(t.Context(), "key", func(size int) error { asked = size; return context.DeadlineExceeded })
		if got != nil || err == nil || asked < 5000 {
			t.Errorf("with no room for %d bytes: %v, %v", asked, got, err)
		}
	})
}

func TestSeenURLsAreSharedByReplicasAndNotByCallers(t *testing.T) {
	onBoth(t, 0, func(t *testing.T, a, b Store) {
		a.Remember(t.Context(), "ada", []string{"https://site.test/a", "https://site.test/b"})
		if !b.HasSeen(t.Context(), "ada", "https://site.test/b") {
			t.Error("another replica does not know")
		}
		if b.HasSeen(t.Context(), "bo", "https://site.test/b") || a.HasSeen(t.Context(), "ada", "https://site.test/c") {
			t.Error("what was not shown counts as seen")
		}
	})
}

// formOf lists the names and types in a stored value.
func formOf(t reflect.Type, within ...reflect.Type) (form string) {
	switch {
	case slices.Contains(within, t) || t == reflect.TypeFor[time.Time]():
	case t.Kind() == reflect.Pointer || t.Kind() == reflect.Slice:
		form = formOf(t.Elem(), within...)
	case t.Kind() == reflect.Struct:
		for field := range t.Fields() {
			form += field.Name + " " + formOf(field.Type, append(within, t)...)
		}
	}
	return form + t.Kind().String() + ";"
}

func TestStoredFormat(t *testing.T) {
	if got := keyPrefix + digest(formOf(reflect.TypeFor[storedSnapshot]())); got != "safefetch:v3:d57a9e5e40dac2b676ae437d85589d9a" {
		t.Errorf("the format has changed, which needs a new keyPrefix after a release: %s", got)
	}
	encoded := encodeSnapshot(snapshotOf("text"))
	for cut := range encoded {
		if decodeSnapshot(encoded[:cut]) != nil {
			t.Fatalf("%d of its bytes are taken for a snapshot", cut)
		}
	}
}

func TestRedisGoesAndComesBack(t *testing.T) {
	port := testkit.FreePort(t)
	url, kill := testkit.Redis(t, port)
	a, b := replica(t, url, 1), replica(t, url, 1)
	gone, cancel := context.WithCancel(t.Context())
	cancel()
	if !a.Reachable(gone) {
		t.Fatal("a caller who left counts as a failure of Redis")
	}

	kill()
	snapshot := snapshotOf("while it was down")
	a.Save(t.Context(), "key", snapshot)
	wantSnapshot(t, a, snapshot)
	if a.Reachable(t.Context()) || a.Admit(t.Context(), "ada") != 0 || a.Admit(t.Context(), "ada") == 0 {
		t.Error("the local limit does not take over")
	}

	testkit.Redis(t, port)
	testkit.Eventually(t, "Redis is used again", func() bool { return a.Reachable(t.Context()) })
	if a.Admit(t.Context(), "bo") != 0 || b.Admit(t.Context(), "bo") == 0 {
		t.Error("the limit is not shared again")
	}
}
