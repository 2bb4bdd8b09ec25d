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
)

func productAVX2(*[lanes]float64, *[lanes]int64, []float64) {}
