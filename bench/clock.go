package main

import (
	"fmt"
	"slices"
	"syscall"
	"time"
)

func milliseconds(d time.Duration) float64 { return float64(d) / float64(time.Millisecond) }

// cpuOf returns the milliseconds of CPU that this process spends during work,
// its garbage collector's included.
func cpuOf(work func()) float64 {
	used := func() time.Duration {
		var usage syscall.Rusage
		check(syscall.Getrusage(syscall.RUSAGE_SELF, &usage))
		return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
	}
	before := used()
	work()
	return milliseconds(used() - before)
}

// timeOf returns the milliseconds that work takes.
func timeOf(work func()) float64 {
	start := time.Now()
	work()
	return milliseconds(time.Since(start))
}

// median calls measure for each number below count.
func median(count int, measure func(i int) float64) float64 {
	values := make([]float64, count)
	for i := range values {
		values[i] = measure(i)
	}
	slices.Sort(values)
	return values[count/2]
}

// figure shows no more digits than a noisy machine supports.
func figure(value float64) string {
	switch {
	case value < 10:
		return fmt.Sprintf("%.2f", value)
	case value < 100:
		return fmt.Sprintf("%.1f", value)
	}
	return fmt.Sprintf("%.0f", value)
}
