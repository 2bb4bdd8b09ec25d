package main

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"time"

	"github.com/dinalens/dinalens/internal/parallel"
	"github.com/dinalens/dinalens/models/dina"
	"github.com/dinalens/dinalens/sampler"
)

// scaling measures the gain from a second core, and the cost of larger exams.
func (bench) scaling() error {
	if err := secondCore(); err != nil {
		return err
	}
	fmt.Println("| Sampler and exam | Ten times the | Time per draw | Memory allocated |\n| --- | --- | --- | --- |")
	for _, c := range []struct {
		name   string
		exam   dina.Simulation
		method dina.Method
	}{
		{"NUTS, 1,000 x 30 x 4", dina.Simulation{Students: 1000, Items: 30, Skills: 4}, dina.NUTS},
		{"Gibbs, 10,000 x 40 x 6", dina.Simulation{Students: 10_000, Items: 40, Skills: 6}, dina.Gibbs},
		{"Gibbs by skill, 500 x 40 x 12", dina.Simulation{Students: 500, Items: 40, Skills: 12}, dina.Gibbs},
	} {
		students, items := c.exam, c.exam
		students.Students *= 10
		items.Items *= 10
		s := dina.Settings{Method: c.method, Sampler: sampler.Settings{Chains: 1, Warmup: 20, Draws: 100}}
		if c.method == dina.NUTS {
			s.Sampler.Warmup, s.Sampler.Draws = 0, 500
		}
		var times, bytes [2][]float64
		for s.Sampler.Seed = range uint64(5) {
			var costs []cost
			for _, exam := range []dina.Simulation{c.exam, students, items} {
				exam.Seed = s.Sampler.Seed
				own, err := measure(exam, s)
				if err != nil {
					return err
				}
				costs = append(costs, own)
			}
			for i, larger := range costs[1:] {
				times[i] = append(times[i], larger.draws.Seconds()/costs[0].draws.Seconds())
				bytes[i] = append(bytes[i], larger.bytes/costs[0].bytes)
			}
		}
		for i, what := range []string{"students", "items"} {
			fmt.Printf("| %s | %s | %.1f x | %.1f x |\n", c.name, what, median(times[i]), median(bytes[i]))
		}
	}
	return nil
}

// secondCore also measures what the host allows: two lone chains at once, which share nothing.
func secondCore() error {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	var gains, ceilings []float64
	for seed := range uint64(15) {
		e, err := simulate(dina.Simulation{Students: 3000, Items: 28})
		var seconds []float64
		for _, c := range []struct{ cores, fits, chains int }{{1, 1, 4}, {2, 1, 4}, {1, 2, 1}, {2, 2, 1}} {
			runtime.GOMAXPROCS(c.cores)
			start := time.Now()
			err = errors.Join(err, parallel.For(context.Background(), c.fits, func(ctx context.Context, _ int) error {
				_, err := dina.Fit(ctx, e, dina.Settings{Sampler: sampler.Settings{Chains: c.chains, Draws: 1000, Seed: seed}})
				return err
			}))
			seconds = append(seconds, time.Since(start).Seconds())
		}
		if err != nil {
			return err
		}
		gains, ceilings = append(gains, seconds[0]/seconds[1]), append(ceilings, seconds[2]/seconds[3])
	}
	fmt.Printf("Four chains on two cores against one: %.2f x. Two separate fits: %.2f x.\n\n", median(gains), median(ceilings))
	return nil
}

type cost struct {
	draws time.Duration
	bytes float64
}

func simulate(s dina.Simulation) (dina.Exam, error) {
	errs := dina.Range{Min: 0.05, Max: 0.3}
	s.Slip, s.Guess, s.Correlation = errs, errs, 0.5
	e, _, err := dina.Simulate(s)
	return e, err
}

func measure(simulation dina.Simulation, s dina.Settings) (cost, error) {
	e, err := simulate(simulation)
	if err != nil {
		return cost{}, err
	}
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	p, err := dina.Fit(context.Background(), e, s)
	if err != nil {
		return cost{}, err
	}
	runtime.ReadMemStats(&after)
	return cost{p.Draws.SamplingTime, float64(after.TotalAlloc - before.TotalAlloc)}, nil
}
