// DinaLens shows a teacher which skills each student has mastered.
//
//	dinalens [--lang en|zh|ja] [FILE...]
package main

import (
	"os"

	"github.com/dinalens/dinalens/app"
)

func main() { os.Exit(app.Main(os.Args[1:])) }
