package dina_test

import (
	"context"
	"fmt"
	"log"

	"github.com/dinalens/dinalens/models/dina"
)

func Example() {
	ctx, errs := context.Background(), dina.Range{Min: 0.05, Max: 0.15}
	exam, truth, err := dina.Simulate(dina.Simulation{Students: 300, Skills: 3, Slip: errs, Guess: errs})
	if err != nil {
		log.Fatal(err)
	}
	posterior, err := dina.Fit(ctx, exam, dina.Settings{})
	if err != nil {
		log.Fatal(err)
	}
	scores, err := posterior.Score(ctx, exam.Answers, posterior.Thin(1000), 1)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("R-hat under 1.01:", posterior.Summaries[0].RHat < 1.01)
	found := 0
	for i, score := range scores {
		if score.Patterns[0].Pattern == truth.Patterns[i] {
			found++
		}
	}
	fmt.Println("over three quarters of the patterns found:", found > 225)
	// Output:
	// R-hat under 1.01: true
	// over three quarters of the patterns found: true
}
