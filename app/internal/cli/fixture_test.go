package cli

import (
	"encoding/csv"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// call runs a command line in English, unless it names a language, and checks its exit code.
func call(t *testing.T, wantCode int, line string, more ...string) (stdout, stderr string) {
	t.Helper()
	var out, errs strings.Builder
	if code := Run(t.Context(), slices.Concat([]string{"--lang", "en"}, strings.Fields(line), more), &out, &errs); code != wantCode {
		t.Fatalf("%s %v: exit %d, want %d\n%s", line, more, code, wantCode, errs.String())
	}
	return out.String(), errs.String()
}

// inExam moves to a folder with a simulated exam of 60 students, 14 items and 3 skills.
func inExam(t *testing.T) {
	t.Chdir(t.TempDir())
	call(t, 0, "simulate --students 60 --out .")
}

const diagnoseExam = "diagnose responses.csv --q q.csv "

func write(t *testing.T, path, content string) {
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
}

func content(path ...string) string { return string(must(os.ReadFile(filepath.Join(path...)))) }

func records(text string) [][]string { return must(csv.NewReader(strings.NewReader(text)).ReadAll()) }

func firstSheet(path string) string {
	f := must(excelize.OpenFile(path))
	defer func() { _ = f.Close() }()
	return strings.Join(slices.Concat(must(f.GetRows(f.GetSheetName(0)))...), "\n")
}

// figures and document spell the promised JSON out again, so that a renamed field fails.
type figures struct {
	Mean, SD, Lower, Upper float64
	MCSE, RHat             *float64
	Bulk                   *float64 `json:"ess_bulk"`
	Tail                   *float64 `json:"ess_tail"`
}

type document struct {
	Converged bool
	Meaning   string
	Seconds   struct{ Warmup, Sampling float64 }
	Settings  struct {
		Model, Structure, Sampler, Blank string
		Chains, Draws                    int
		Mastered                         float64
	}
	Skills []struct {
		Name string
		Rate figures
	}
	Items []struct {
		Name        string
		Slip, Guess figures
	}
	Students []struct {
		ID, Name    string
		Mastery     []float64
		Patterns    map[string]float64
		MeanWeights map[string]float64 `json:"mean_weights"`
		Late        bool
	}
	Warnings []struct{ Code, Severity, Message string }
	Checks   *struct{ Rules struct{ Better string } }
	Recovery *struct {
		SkillsRight float64 `json:"skills_right"`
	}

	Heads      figures
	Exact      struct{ Mean, SD float64 }
	Acceptance float64
}

func decoded(t *testing.T, text string) (d document) {
	t.Helper()
	if err := json.Unmarshal([]byte(text), &d); err != nil {
		t.Fatal(err)
	}
	return d
}

// asJSON runs a command line with --json -.
func asJSON(t *testing.T, line string, more ...string) document {
	t.Helper()
	stdout, _ := call(t, 0, line+" --json -", more...)
	return decoded(t, stdout)
}

func expectIn(t *testing.T, text string, wanted ...string) {
	t.Helper()
	for _, part := range wanted {
		if !strings.Contains(text, part) {
			t.Errorf("%q is missing from:\n%.1000s", part, text)
		}
	}
}
