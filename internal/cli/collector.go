package cli

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"time"
)

const (
	// headroom is the garbage allowed between collections. Go's default, as much
	// as is live, is too little for a new process, which would collect every few
	// pages, and too much for one whose caches are full.
	headroom     = 20 << 20
	leastPercent = 40
	// Go sizes its first heap as 4 MiB for each 100 percent.
	mostPercent = 100 * headroom / (4 << 20)

	// Near softLimit it collects as often as it must. The limit rises with what is
	// live, so that raised size limits cost memory and not endless collecting.
	softLimit = 400 << 20

	// After a burst, memory past this is handed back once it has been quiet for a while.
	idleMemory = 80 << 20
	quietTime  = 3 * time.Second
)

// tuneCollector fits the garbage collector to a process that is mostly small,
// and now and then holds large documents. GOGC or GOMEMLIMIT turn it off.
func tuneCollector() {
	if os.Getenv("GOGC")+os.Getenv("GOMEMLIMIT") != "" {
		return
	}
	debug.SetGCPercent(mostPercent)
	debug.SetMemoryLimit(softLimit)
	c := &collector{samples: []metrics.Sample{
		{Name: "/gc/heap/live:bytes"}, {Name: "/memory/classes/total:bytes"}, {Name: "/memory/classes/heap/released:bytes"},
	}}
	c.quiet = time.AfterFunc(time.Hour, func() {
		runtime.GC() // pools are emptied only by a second collection
		debug.FreeOSMemory()
		// Those two collections must not call for another round.
		time.AfterFunc(quietTime/10, func() { c.quiet.Stop() })
	})
	c.quiet.Stop()
	c.awaitCycle()
}

type collector struct {
	samples []metrics.Sample
	quiet   *time.Timer
}

// awaitCycle has afterCycle called when a collection has run, with no polling.
func (c *collector) awaitCycle() {
	runtime.AddCleanup(new(*int), (*collector).afterCycle, c)
}

func (c *collector) afterCycle() {
	metrics.Read(c.samples)
	live, held := c.samples[0].Value.Uint64(), c.samples[1].Value.Uint64()-c.samples[2].Value.Uint64()
	debug.SetGCPercent(int(min(max(100*headroom/(live+1), leastPercent), mostPercent)))
	debug.SetMemoryLimit(int64(max(softLimit, live+live/8+headroom)))
	if held > idleMemory {
		c.quiet.Reset(quietTime)
	}
	c.awaitCycle()
}
