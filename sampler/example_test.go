package sampler_test

import (
	"context"
	"fmt"
	"log"

	"github.com/dinalens/dinalens/sampler"
)

// Four chains of NUTS sample a normal distribution with mean 3, until their checks pass.
func Example() {
	normal := func(x, grad []float64) float64 {
		grad[0] = 3 - x[0]
		return -grad[0] * grad[0] / 2
	}
	model := sampler.Model{Quantities: 1, NewKernel: func(c sampler.Chain) sampler.Kernel {
		return sampler.NewNUTS(c, normal, []float64{10 * c.Rand.NormFloat64()}, sampler.NUTSSettings{})
	}}
	result, err := sampler.Run(context.Background(), model, sampler.Settings{Seed: 1})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("mean %.0f, SD %.0f, %d warnings\n", result.Summaries[0].Mean, result.Summaries[0].SD, len(result.Warnings))
	// Output: mean 3, SD 1, 0 warnings
}
