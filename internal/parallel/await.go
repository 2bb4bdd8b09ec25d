package parallel

import (
	"context"
	"fmt"
	"runtime/debug"
)

// Await returns what work does, or ctx's error as soon as there is one. It is for work
// with stretches that cannot be stopped, which is then left to end by itself and so must
// change nothing that it shares. A panic passes to the caller, if that is still waiting.
func Await[T any](ctx context.Context, work func() (T, error)) (none T, _ error) {
	if err := ctx.Err(); err != nil {
		return none, err
	}
	var result T
	ended, panicked := make(chan error, 1), make(chan string, 1)
	go func() {
		defer func() {
			if cause := recover(); cause != nil {
				panicked <- fmt.Sprintf("%v\n%s", cause, debug.Stack())
			}
		}()
		var err error
		result, err = work()
		ended <- err
	}()
	select {
	case err := <-ended:
		return result, err
	case cause := <-panicked:
		panic(cause)
	case <-ctx.Done():
		return none, ctx.Err()
	}
}
