// Command dinalens-cli diagnoses exams without a display. See docs/command-line.md.
package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"

	"github.com/dinalens/dinalens/app/internal/cli"
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	// The first Ctrl-C stops tidily, and a second at once.
	context.AfterFunc(ctx, stop)
	os.Exit(cli.Run(ctx, os.Args[1:], os.Stdout, os.Stderr))
}
