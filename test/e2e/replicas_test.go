//go:build linux

package e2e

import (
	"fmt"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/safefetch/safefetch/internal/testkit"
	"github.com/safefetch/safefetch/internal/testkit/drive"
)

// library serves a long page for each path, and counts the downloads.
func library(t *testing.T) (url string, downloads *atomic.Int64) {
	downloads = new(atomic.Int64)
	return testkit.Web(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		downloads.Add(1)
		if r.URL.Path == "/no-store" {
			w.Header().Set("Cache-Control", "no-store")
		}
		fmt.Fprint(w, manual(r.URL.Path, 40))
	})).URL, downloads
}

// readAll pages through url, asking the replicas in turn, and the next one when
// one does not answer, as a load balancer would.
func readAll(t *testing.T, replicas []*drive.HTTP, url string) (text string, pages int) {
	args := drive.Arguments{URL: url, MaxTokens: new(300)}
	for turn, misses := 0, 0; misses < 10; turn++ {
		page, err := drive.Fetch(t.Context(), replicas[turn%len(replicas)], args)
		if err != nil {
			misses++
			continue
		}
		text, pages, misses, args.Offset = text+page.ContentMarkdown, pages+1, 0, page.NextOffset
		if !page.Truncated {
			break
		}
	}
	return text, pages
}

func twoReplicas(t *testing.T, args ...string) []*drive.HTTP {
	return []*drive.HTTP{startHTTP(t, args...), startHTTP(t, args...)}
}

func TestReplicasShareSnapshots(t *testing.T) {
	redis, _ := testkit.Redis(t, testkit.FreePort(t))
	site, downloads := library(t)
	replicas := twoReplicas(t, "--redis-url", redis)
	credentialed := twoReplicas(t, "--redis-url", redis, "--headers-file",
		writeFile(t, fmt.Sprintf(`{%q: {"X-Key": "open sesame"}}`, site)))
	for _, c := range []struct {
		replicas  []*drive.HTTP
		path      string
		downloads int64
	}{
		{replicas, "/public", 1},
		{replicas, "/no-store", 2},
		{credentialed, "/members", 2},
		{[]*drive.HTTP{replicas[0], startHTTP(t, "--redis-url", redis, "--block-domains", "other.test")}, "/other-policy", 2},
	} {
		downloads.Store(0)
		text, pages := readAll(t, c.replicas, site+c.path)
		if downloads.Load() != c.downloads || pages < 4 ||
			text != fetch(t, replicas[0], drive.Arguments{URL: site + c.path, MaxTokens: new(0)}).ContentMarkdown {
			t.Errorf("%s: %d pages from %d downloads", c.path, pages, downloads.Load())
		}
	}
}

func TestLimitHoldsAcrossReplicas(t *testing.T) {
	redis, _ := testkit.Redis(t, testkit.FreePort(t))
	replicas, page := twoReplicas(t, "--redis-url", redis, "--rate-limit", "2"), onePage(t)
	for i, want := range []string{"", "", "rate_limited", "rate_limited"} {
		if got := fetch(t, replicas[i%2], drive.Arguments{URL: page}).BlockedReason; got != want {
			t.Errorf("call %d: got %q, want %q", i, got, want)
		}
	}
}

func TestKillingRedisOrAReplicaGivesNoWrongAnswer(t *testing.T) {
	port := testkit.FreePort(t)
	redis, killRedis := testkit.Redis(t, port)
	site, _ := library(t)
	replicas := twoReplicas(t, "--redis-url", redis, "--rate-limit", "1000000")
	model := fetch(t, replicas[0], drive.Arguments{URL: site + "/MARK", MaxTokens: new(0)}).ContentMarkdown

	const mostDocuments = 20_000
	var read atomic.Int64
	var stop atomic.Bool
	var readers sync.WaitGroup
	defer readers.Wait()
	defer stop.Store(true)
	for range 8 {
		readers.Go(func() {
			for !stop.Load() && read.Load() < mostDocuments {
				mark := fmt.Sprint("/d", read.Add(1))
				if text, _ := readAll(t, replicas, site+mark); text != strings.ReplaceAll(model, "/MARK", mark) {
					t.Errorf("%s is wrong: %.200q", mark, text)
					return
				}
			}
		})
	}
	keepsServing := func(redisUp float64) {
		t.Helper()
		testkit.Eventually(t, "the gauge follows Redis", func() bool { return replicas[0].Metric("safefetch_redis_up") == redisUp })
		goal := min(read.Load()+40, mostDocuments)
		testkit.Eventually(t, "documents are read", func() bool { return read.Load() >= goal })
	}
	keepsServing(1)
	killRedis()
	keepsServing(0)
	testkit.Redis(t, port)
	keepsServing(1)
	replicas[1].Kill()
	keepsServing(1)
	if log := replicas[0].Log(); !strings.Contains(log, "Redis is down") || !strings.Contains(log, "Redis is back") ||
		strings.Contains(log, "hunter2") {
		t.Errorf("the log is\n%s", log)
	}
	t.Logf("%d documents were paged", read.Load())
}
