//go:build !amd64 || purego

package vec

const useAVX2 = false

var (
	multiplyAVX2     = multiplyGo
	spreadAVX2       = spreadGo
	weighAVX2        = weighGo
	scatterAVX2      = scatterGo
	expectNarrowAVX2 = expectNarrowGo
	pickAVX2         = pickGo
	chooseAVX2       = chooseGo
	dotsAVX2         = dotsGo
	combineAVX2      = combineGo
	expAVX2          = expGo
	logisticAVX2     = logisticGo
	tossAVX2         = tossGo
)

// These are never called, as their twins have another form.

func productAVX2(*[Lanes]float64, *[Lanes]int64, []float64)                      {}
func lineProductAVX2(*[Lanes]float64, *[Lanes]int64, []float64, *Lines, []uint8) {}
func sumWhereAVX2([]float64, []uint64, []float64, int, *[256][Block]float64)     {}
func mulAVX2(_, _, _ []float64)                                                  {}
func mulAddAVX2(_, _, _, _ []float64)                                            {}
func bendAVX2(_, _, _ []float64, _ *float64, _ float64)                          {}
func outcomesAVX2(_ *[2]float64, _, _, _ []float64, _ []int8, _, _, _ float64)   {}
