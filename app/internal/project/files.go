package project

import "slices"

// ResultFiles names the files that the Result was read from, late sitters last. It
// names none once the exam has changed, since Inputs are then the new exam's.
func (p Project) ResultFiles() (names []string) {
	if p.ExamChanged() {
		return nil
	}
	sources := slices.Clone(p.Inputs.Responses)
	if p.Inputs.Q != nil {
		sources = append(sources, *p.Inputs.Q)
	}
	for _, source := range append(sources, p.Late...) {
		if !slices.Contains(names, source.File.Name) {
			names = append(names, source.File.Name)
		}
	}
	return names
}
