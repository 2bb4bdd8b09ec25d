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
	addWhereAVX2     = addWhereGo
	tossAVX2         = tossGo
)

// These two are never called, as their twins return their results in another form.

func productAVX2(*[Lanes]float64, *[Lanes]int64, []float64)                      {}
func lineProductAVX2(*[Lanes]float64, *[Lanes]int64, []float64, []Line, []uint8) {}
