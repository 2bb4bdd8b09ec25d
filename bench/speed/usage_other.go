//go:build !unix

package main

import (
	"math"
	"os"
	"time"
)

var started = time.Now()

// cpuTime falls back on the clock, which is close for one chain on an idle machine.
func cpuTime() time.Duration { return time.Since(started) }

func peakMegabytes(*os.ProcessState) float64 { return math.NaN() }
