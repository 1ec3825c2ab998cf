// Package metrics counts a client's calls for Prometheus. No label holds a URL,
// a host or a caller.
//
// Prometheus's own library is not used, since its packages' initialisers slow
// every start of the command, though only a team server has metrics.
package metrics

import (
	"context"
	"fmt"
	"net/http"
	"time"

	"github.com/VictoriaMetrics/metrics"
	"golang.org/x/sync/semaphore"

	"github.com/safefetch/safefetch"
	"github.com/safefetch/safefetch/internal/resource"
)

// Counted is a client whose calls are counted. It serves the counts over HTTP.
type Counted struct {
	*safefetch.Client

	set      *metrics.Set
	latency  *metrics.PrometheusHistogram
	inFlight *metrics.Gauge
	scrapes  *semaphore.Weighted
}

// mostScrapes bounds the work that those with no token can ask for at once.
const mostScrapes = 4

// New wraps client. hasRedis adds the gauge for it.
func New(client *safefetch.Client, hasRedis bool) *Counted {
	metrics.ExposeMetadata(true)
	set := metrics.NewSet()
	if hasRedis {
		set.NewGauge("safefetch_redis_up", func() float64 {
			if client.Degraded(context.Background()) {
				return 0
			}
			return 1
		})
	}
	seconds := []float64{.001, .005, .025, .1, .25, .5, 1, 2.5, 5, 10, 25}
	return &Counted{
		Client: client, set: set, scrapes: semaphore.NewWeighted(mostScrapes),
		inFlight: set.NewGauge("safefetch_calls_in_flight", nil),
		latency:  set.NewPrometheusHistogramExt("safefetch_call_duration_seconds", seconds),
	}
}

// ServeHTTP writes the counts in Prometheus's text format.
func (c *Counted) ServeHTTP(w http.ResponseWriter, _ *http.Request) {
	if !c.scrapes.TryAcquire(1) {
		http.Error(w, "too many requests for metrics at once", http.StatusServiceUnavailable)
		return
	}
	defer c.scrapes.Release(1)
	w.Header().Set("Content-Type", "text/plain; version=0.0.4; charset=utf-8")
	c.set.WritePrometheus(w)
	metrics.WriteProcessMetrics(w)
	metrics.WriteFDMetrics(w)
}

// FetchThen counts [safefetch.Client.FetchThen].
func (c *Counted) FetchThen(ctx context.Context, request safefetch.Request, deliver func(safefetch.Result)) {
	defer c.begin()()
	c.Client.FetchThen(ctx, request, func(r safefetch.Result) { deliver(c.count(r)) })
}

// SearchSite counts [safefetch.Client.SearchSite].
func (c *Counted) SearchSite(ctx context.Context, request safefetch.SearchRequest) safefetch.Result {
	defer c.begin()()
	return c.count(c.Client.SearchSite(ctx, request))
}

// FetchAll counts [safefetch.Client.FetchAll].
func (c *Counted) FetchAll(ctx context.Context, urls []string, request safefetch.Request) []safefetch.Result {
	defer c.begin()()
	results := c.Client.FetchAll(ctx, urls, request)
	for _, result := range results {
		c.count(result)
	}
	return results
}

// Reject counts [safefetch.Client.Reject].
func (c *Counted) Reject(ctx context.Context, caller, hint string) safefetch.Result {
	return c.count(c.Client.Reject(ctx, caller, hint))
}

func (c *Counted) begin() (end func()) {
	start := time.Now()
	c.inFlight.Inc()
	return func() {
		c.inFlight.Dec()
		c.latency.UpdateDuration(start)
	}
}

func (c *Counted) count(r safefetch.Result) safefetch.Result {
	c.add(1, "safefetch_calls_total{reason=%q,status=%q}", r.BlockedReason, r.FetchStatus)
	if r.FromCache {
		c.add(1, `safefetch_cache_total{result="hit"}`)
		return r
	}
	if r.OK {
		c.add(1, `safefetch_cache_total{result="miss"}`)
	}
	c.add(r.RawBytes, `safefetch_body_bytes_total{stage="raw"}`)
	c.add(r.DecompressedBytes, `safefetch_body_bytes_total{stage="decompressed"}`)
	if r.RenderMode == resource.ModeBrowser {
		c.add(1, `safefetch_renders_total{fallback="%t",ok="%t"}`, r.FallbackUsed, r.OK)
	}
	return r
}

func (c *Counted) add(amount int64, series string, labels ...any) {
	c.set.GetOrCreateCounter(fmt.Sprintf(series, labels...)).AddInt64(amount)
}
