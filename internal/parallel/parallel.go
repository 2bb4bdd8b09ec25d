// Package parallel spreads independent jobs over the processor's cores.
package parallel

import (
	"context"
	"fmt"
	"runtime"
	"runtime/debug"
	"sync/atomic"

	"golang.org/x/sync/errgroup"
)

// For runs job for 0 to n-1 on as many goroutines as there are cores. It
// returns the first error, after which no more jobs start. A panic in a job becomes
// an error, since no caller could recover it from another goroutine.
func For(ctx context.Context, n int, job func(ctx context.Context, i int) error) error {
	group, groupCtx := errgroup.WithContext(ctx)
	var next atomic.Int64
	for range min(runtime.GOMAXPROCS(0), n) {
		group.Go(func() (err error) {
			defer func() {
				if cause := recover(); cause != nil {
					err = fmt.Errorf("internal error: %v\n%s", cause, debug.Stack())
				}
			}()
			for err == nil && groupCtx.Err() == nil {
				i := int(next.Add(1)) - 1
				if i >= n {
					break
				}
				err = job(groupCtx, i)
			}
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return err
	}
	return ctx.Err()
}
