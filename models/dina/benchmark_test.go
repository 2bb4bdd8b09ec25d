package dina

import (
	"testing"

	"github.com/dinalens/dinalens/sampler"
)

// BenchmarkChain runs one chain of the defaults' length, for profiles.
func BenchmarkChain(b *testing.B) {
	errs := Range{0.05, 0.3}
	for _, c := range []struct {
		name             string
		students, skills int
	}{{"class4", 32, 4}, {"class6", 32, 6}, {"class8", 32, 8}, {"class12", 32, 12}, {"year6", 300, 6}, {"seed", 0, 0}, {"ecpe", 0, 0}, {"fraction", 0, 0}} {
		b.Run(c.name, func(b *testing.B) {
			e, _ := mustSimulate(b, Simulation{Students: c.students, Skills: c.skills, Items: 20, Slip: errs, Guess: errs, Correlation: 0.5})
			s := Settings{Sampler: sampler.Settings{Chains: 1, Draws: 1000}}
			if c.students == 0 {
				e, s.Structure, s.SlipPrior, s.GuessPrior = referenceExam(b, c.name), Free, flat, flat
			}
			var gradients, effective float64
			for b.Loop() {
				s.Sampler.Seed++
				p := mustFit(b, e, s)
				least := p.Summaries[0].BulkESS
				for _, summary := range p.Summaries[:2*len(e.Needs)] {
					least = min(least, summary.BulkESS)
				}
				gradients, effective = gradients+float64(p.Draws.Chains[0].Gradients), effective+least
			}
			b.ReportMetric(gradients/1000/float64(b.N), "gradients/draw")
			b.ReportMetric(effective/1000/float64(b.N), "ESS/draw")
		})
	}
}
