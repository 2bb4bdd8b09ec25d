package blend_test

import (
	"context"
	"fmt"
	"log"

	"github.com/dinalens/dinalens/models/blend"
	"github.com/dinalens/dinalens/models/dina"
)

func Example() {
	exam, _, err := dina.Simulate(dina.Simulation{Students: 20, Skills: 2})
	if err != nil {
		log.Fatal(err)
	}
	posterior, err := blend.Fit(context.Background(), exam, blend.Settings{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(len(posterior.Weights), "students with", len(posterior.Weights[0]), "weights each")
	// Output: 20 students with 4 weights each
}
