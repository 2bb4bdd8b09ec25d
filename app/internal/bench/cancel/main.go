// Command cancel measures how long each job goes on after it is cancelled. It times
// the job once, cancels it at evenly spread moments, and prints the worst delay.
package main

import (
	"bytes"
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"time"

	"github.com/dinalens/dinalens/app/internal/analysis"
	"github.com/dinalens/dinalens/app/internal/exam"
	"github.com/dinalens/dinalens/app/internal/report"
)

var moments = flag.Int("moments", 5, "how many times to cancel each job")

func main() {
	flag.Parse()
	if err := run(); err != nil {
		log.Fatal(err)
	}
}

func run() error {
	folder, err := os.MkdirTemp("", "dinalens-cancel")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(folder) }()
	fmt.Println("| Job | Worst delay, seconds | At |\n| --- | --- | --- |")
	coin := analysis.ClassroomCoin()
	return errors.Join(
		measure("Coin, a million draws", func(ctx context.Context) error {
			_, err := analysis.RunCoin(ctx, coin, nil)
			return err
		}),
		measureExam(folder, 100_000, 40, 6, true),
		measureExam(folder, 5000, 180, 20, false),
	)
}

func measureExam(folder string, students, items, skills int, withFiles bool) error {
	simulation := analysis.DefaultSimulation()
	simulation.Students, simulation.Items, simulation.Skills = students, items, skills
	e, _, err := analysis.Simulate(simulation)
	if err != nil {
		return err
	}
	// A short run has every stage, and gives the later ones their share of the moments.
	size, settings := fmt.Sprintf(" %d x %d x %d", students, items, skills), analysis.Defaults()
	settings.Warmup, settings.Draws = 10, 20
	var result *analysis.Result
	err = measure("Diagnosing"+size, func(ctx context.Context) error {
		r, err := analysis.Run(ctx, e, settings, nil)
		if err == nil {
			result = r
		}
		return err
	})
	if err != nil || !withFiles {
		return err
	}
	var text bytes.Buffer
	if err := report.WriteResponses(context.Background(), &text, e); err != nil {
		return err
	}
	source := exam.Source{}
	source.File.Name, source.File.Data = "responses.csv", text.Bytes()
	return errors.Join(
		measure("Reading"+size, func(ctx context.Context) error {
			_, err := exam.Read(ctx, exam.Inputs{Responses: []exam.Source{source}})
			return err
		}),
		measure("Exporting"+size, func(ctx context.Context) error {
			_, err := report.Save(ctx, result, filepath.Join(folder, "report.xlsx"), report.Options{})
			return err
		}),
	)
}

func measure(name string, job func(context.Context) error) error {
	start := time.Now()
	if err := job(context.Background()); err != nil {
		return err
	}
	whole := time.Since(start)
	var worst, worstAt time.Duration
	for i := range *moments {
		moment := whole * time.Duration(2*i+1) / time.Duration(2**moments)
		deadline := time.Now().Add(moment)
		ctx, cancel := context.WithCancel(context.Background())
		timer := time.AfterFunc(moment, cancel)
		err := job(ctx)
		if delay := time.Since(deadline); delay > worst {
			worst, worstAt = delay, moment
		}
		timer.Stop()
		cancel()
		if err != nil && !errors.Is(err, context.Canceled) {
			return err
		}
	}
	fmt.Printf("| %s | %.3f | %.1f of %.1f s |\n", name, worst.Seconds(), worstAt.Seconds(), whole.Seconds())
	return nil
}
