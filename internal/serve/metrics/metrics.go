// Package metrics counts a client's calls for Prometheus. No label holds a URL,
// a host or a caller.
package metrics

import (
	"context"
	"net/http"
	"strconv"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"github.com/safefetch/safefetch"
)

// Counted is a client whose calls are counted. It serves the counts over HTTP.
type Counted struct {
	http.Handler
	*safefetch.Client

	calls, bytes, cache, renders *prometheus.CounterVec
	latency                      prometheus.Histogram
	inFlight                     prometheus.Gauge
}

// New wraps client. hasRedis adds the gauge for it.
func New(client *safefetch.Client, hasRedis bool) *Counted {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	declare := promauto.With(registry)
	counter := func(name, help string, labels ...string) *prometheus.CounterVec {
		return declare.NewCounterVec(prometheus.CounterOpts{Name: name, Help: help}, labels)
	}
	if hasRedis {
		declare.NewGaugeFunc(prometheus.GaugeOpts{Name: "safefetch_redis_up", Help: "1 if Redis answers; 0 if limits and snapshots are local."}, func() float64 {
			if client.Degraded(context.Background()) {
				return 0
			}
			return 1
		})
	}
	return &Counted{
		Handler:  promhttp.HandlerFor(registry, promhttp.HandlerOpts{MaxRequestsInFlight: 4}),
		Client:   client,
		calls:    counter("safefetch_calls_total", "URLs asked for, by fetch_status and blocked_reason.", "status", "reason"),
		bytes:    counter("safefetch_body_bytes_total", "Bytes of the documents downloaded, raw and decompressed.", "stage"),
		cache:    counter("safefetch_cache_total", "Successful calls, by whether they downloaded no body.", "result"),
		renders:  counter("safefetch_renders_total", "Calls answered by the browser.", "fallback", "ok"),
		inFlight: declare.NewGauge(prometheus.GaugeOpts{Name: "safefetch_calls_in_flight", Help: "Tool calls under way."}),
		latency: declare.NewHistogram(prometheus.HistogramOpts{
			Name: "safefetch_call_duration_seconds", Help: "Time that a tool call took.",
			Buckets: []float64{.001, .005, .025, .1, .25, .5, 1, 2.5, 5, 10, 25},
		}),
	}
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
		c.latency.Observe(time.Since(start).Seconds())
	}
}

func (c *Counted) count(r safefetch.Result) safefetch.Result {
	c.calls.WithLabelValues(r.FetchStatus, r.BlockedReason).Inc()
	if r.FromCache {
		c.cache.WithLabelValues("hit").Inc()
		return r
	}
	if r.OK {
		c.cache.WithLabelValues("miss").Inc()
	}
	c.bytes.WithLabelValues("raw").Add(float64(r.RawBytes))
	c.bytes.WithLabelValues("decompressed").Add(float64(r.DecompressedBytes))
	if r.RenderMode == "playwright" {
		c.renders.WithLabelValues(strconv.FormatBool(r.FallbackUsed), strconv.FormatBool(r.OK)).Inc()
	}
	return r
}
