package main

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/dinalens/dinalens/internal/reference"
)

// path is one use of the command line. Its exam is a public one or is simulated.
// Each repeat has another seed.
type path struct {
	name, public, simulate, args string
	repeats                      int
}

const (
	realistic = " --slip 0.05,0.3 --guess 0.05,0.3 --correlation 0.5"
	published = " --warmup 3000 --draws 1000"
)

var paths = []path{
	{name: "A class of 32 x 20 x 4", simulate: "--students 32 --items 20 --skills 4" + realistic, repeats: 5},
	{name: "A class of 32 x 20 x 6", simulate: "--students 32 --items 20 --skills 6" + realistic, repeats: 3},
	{name: "A class of 32 x 20 x 8", simulate: "--students 32 --items 20 --skills 8" + realistic, repeats: 3},
	{name: "`ecpe`", public: "ecpe", repeats: 3},
	{name: "`fraction`", public: "fraction", repeats: 3},
	{name: "`timss07`", public: "timss07", repeats: 5},
	{name: "5,000 x 180 x 10, 85% missing", simulate: "--students 5000 --items 180 --skills 10 --missing 0.85" + realistic, repeats: 1},
	{name: "100,000 x 40 x 6, to a workbook", simulate: "--students 100000 --items 40 --skills 6" + realistic, args: "--out report.xlsx", repeats: 1},
	{name: "`weights` on `seed`, 4 x (3,000 + 1,000)", public: "seed", args: "--model weights" + published, repeats: 3},
	{name: "`blend` on `seed`, 4 x (3,000 + 1,000)", public: "seed", args: "--model blend" + published, repeats: 1},
	{name: "Coin, 4 x 250,000 draws", args: "coin --heads 5 --tails 5 --step 0.01 --draws 250000", repeats: 3},
	{name: "Coin, 4 x 1,000,000 draws", args: "coin --heads 5 --tails 5 --step 0.01 --draws 1000000", repeats: 3},
}

func (b bench) paths() error {
	if _, err := output(exec.Command("go", "build", "-o", b.cli, "./app/cmd/dinalens-cli")); err != nil {
		return err
	}
	fmt.Println("| Work | Seconds | Slowest | Peak MB | Converged |\n| --- | --- | --- | --- | --- |")
	for _, p := range paths {
		if p.public != "" && reference.Dir() == "" {
			continue
		}
		if err := b.time(p); err != nil {
			return fmt.Errorf("%s: %w", p.name, err)
		}
	}
	return nil
}

func (b bench) command(args ...string) *exec.Cmd {
	cmd := exec.Command(b.cli, args...)
	cmd.Dir = b.scratch
	return cmd
}

func (b bench) time(p path) error {
	dir, err := filepath.Abs(filepath.Join(reference.Dir(), p.public))
	if p.simulate != "" {
		if dir, err = os.MkdirTemp(b.scratch, "exam"); err == nil {
			_, err = output(b.command(append(strings.Fields("simulate "+p.simulate), "--out", dir)...))
		}
	}
	if err != nil {
		return err
	}
	args := strings.Fields(p.args + " --json result.json")
	if p.public != "" || p.simulate != "" {
		args = append([]string{"diagnose", filepath.Join(dir, "responses.csv"), "--q", filepath.Join(dir, "q.csv")}, args...)
	}
	var seconds, megabytes []float64
	converged := true
	for seed := range p.repeats {
		cmd, start := b.command(append(args, "--seed", strconv.Itoa(1+seed))...), time.Now()
		if _, err := output(cmd); err != nil {
			return err
		}
		seconds, megabytes = append(seconds, time.Since(start).Seconds()), append(megabytes, peakMegabytes(cmd.ProcessState))
		passed, err := readConverged(filepath.Join(b.scratch, "result.json"))
		if err != nil {
			return err
		}
		converged = converged && passed
	}
	fmt.Printf("| %s | %.2f | %.2f | %.0f | %v |\n", p.name, median(seconds), slices.Max(seconds), slices.Max(megabytes), converged)
	return nil
}

// readConverged streams, since on Linux this process's own peak memory would count
// towards that of its next child.
func readConverged(file string) (converged bool, err error) {
	in, err := os.Open(file)
	if err != nil {
		return false, err
	}
	defer func() { _ = in.Close() }()
	for decoder := json.NewDecoder(in); ; {
		token, err := decoder.Token()
		if err != nil {
			return false, err
		}
		if token == "converged" {
			err := decoder.Decode(&converged)
			return converged, err
		}
	}
}
