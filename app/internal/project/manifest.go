package project

import (
	"cmp"
	"context"
	"io"

	"github.com/dinalens/dinalens/app/internal/analysis"
	"github.com/dinalens/dinalens/app/internal/version"
	"github.com/dinalens/dinalens/models/dina"
)

// The types whose names end in Record are the file format. They repeat the
// program's own types on purpose, so that changing those cannot change it.

const (
	formatName    = "dinalens"
	formatVersion = 1

	headerEntry   = "format.json"
	manifestEntry = "project.json"
	currentExam   = "exam/"
	analysedExam  = "result/exam/"
)

type headerRecord struct {
	Format    string `json:"format"`
	Version   int    `json:"version"`
	WrittenBy string `json:"written_by"`
}

type manifestRecord struct {
	// Exam is "own", "result" when it is the result's, or empty.
	Exam     string         `json:"exam,omitempty"`
	Result   bool           `json:"result,omitempty"`
	Settings settingsRecord `json:"settings"`
	Mastered float64        `json:"mastered,omitempty"`
	NotYet   float64        `json:"not_yet,omitempty"`
	Groups   int            `json:"groups,omitempty"`
	Truth    *truthRecord   `json:"truth,omitempty"`
}

type settingsRecord struct {
	Model      string     `json:"model"`
	Structure  string     `json:"structure"`
	Sampler    string     `json:"sampler"`
	SlipPrior  [2]float64 `json:"slip_prior"`
	GuessPrior [2]float64 `json:"guess_prior"`
	Chains     int        `json:"chains"`
	Warmup     int        `json:"warmup"`
	Draws      int        `json:"draws"`
	Seed       uint64     `json:"seed,string"`
}

type truthRecord struct {
	Slip     []float64      `json:"slip"`
	Guess    []float64      `json:"guess"`
	Patterns []dina.Pattern `json:"patterns"`
}

type newerError struct{ writtenBy string }

func (newerError) Error() string { return "project: written by a newer version" }

// Write writes p as a project file.
func Write(ctx context.Context, to io.Writer, p Project) error {
	w := newWriter(ctx, to)
	m := manifestRecord{
		Result: p.Result != nil, Settings: recordSettings(p.Settings),
		Mastered: p.Criteria.Mastered, NotYet: p.Criteria.NotYet, Groups: p.Criteria.Groups, Truth: recordTruth(p.Truth),
	}
	putJSON(w, headerEntry, headerRecord{formatName, formatVersion, version.Number})
	if p.Result != nil && p.Exam == p.Result.Exam {
		m.Exam = "result"
	} else if p.Exam != nil {
		m.Exam = "own"
		writeExam(w, currentExam, p.Exam)
	}
	if p.Result != nil {
		writeResult(w, p.Result)
	}
	writeInputs(w, p.Inputs, p.Late)
	putJSON(w, manifestEntry, m)
	return w.close()
}

func read(r *reader) (Project, error) {
	if r.find(headerEntry) == nil && r.find(manifestEntry) == nil {
		return Project{}, errNotProject
	}
	header := takeJSON[headerRecord](r, headerEntry)
	if r.require(header.Format == formatName && header.Version >= 1) && header.Version > formatVersion {
		return Project{}, newerError{header.WrittenBy}
	}
	m := takeJSON[manifestRecord](r, manifestEntry)
	p := Project{Settings: m.Settings.settings(), Truth: m.Truth.truth()}
	p.Criteria = cmp.Or(analysis.Criteria{Mastered: m.Mastered, NotYet: m.NotYet, Groups: m.Groups}, analysis.DefaultCriteria())
	r.require(p.Settings.Validate() == nil && p.Criteria.Validate() == nil)
	p.Inputs, p.Late = readInputs(r)
	if m.Result {
		p.Result = readResult(r, p.Criteria)
	}
	switch {
	case m.Exam == "own":
		p.Exam = readExam(r, currentExam)
	case m.Exam == "result" && p.Result != nil:
		p.Exam = p.Result.Exam
	default:
		r.require(m.Exam == "")
	}
	return p, r.err
}

func isShare(x float64) bool { return x >= 0 && x <= 1 }

func recordSettings(s analysis.Settings) settingsRecord {
	return settingsRecord{
		Model: string(s.Model), Structure: string(s.Structure), Sampler: string(s.Sampler),
		SlipPrior: [2]float64{s.SlipPrior.A, s.SlipPrior.B}, GuessPrior: [2]float64{s.GuessPrior.A, s.GuessPrior.B},
		Chains: s.Chains, Warmup: s.Warmup, Draws: s.Draws, Seed: s.Seed,
	}
}

func (s settingsRecord) settings() analysis.Settings {
	return analysis.Settings{
		Model: analysis.Model(s.Model), Structure: analysis.Structure(s.Structure), Sampler: analysis.Sampler(s.Sampler),
		SlipPrior: analysis.Prior{A: s.SlipPrior[0], B: s.SlipPrior[1]}, GuessPrior: analysis.Prior{A: s.GuessPrior[0], B: s.GuessPrior[1]},
		Chains: s.Chains, Warmup: s.Warmup, Draws: s.Draws, Seed: s.Seed,
	}
}

func recordTruth(t *analysis.Truth) *truthRecord {
	if t == nil {
		return nil
	}
	return &truthRecord{Slip: t.Slip, Guess: t.Guess, Patterns: t.Patterns}
}

func (t *truthRecord) truth() *analysis.Truth {
	if t == nil {
		return nil
	}
	return &analysis.Truth{Slip: t.Slip, Guess: t.Guess, Patterns: t.Patterns}
}
