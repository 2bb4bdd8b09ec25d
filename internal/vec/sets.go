package vec

import (
	"math/bits"

	"github.com/dinalens/dinalens/internal/stream"
)

// Set holds a bit for each element of a vector, from the lowest bit of its first word.
type Set = []uint64

// WordBits is the number of elements in a word of a Set.
const WordBits = 64

// NewSet returns an empty Set for n elements.
func NewSet(n int) Set { return make(Set, (n+WordBits-1)/WordBits) }

// AddWhere adds a gain to each of sums that is in where: the second gain if it is in
// second too, and otherwise the first. The length of sums is a multiple of Block.
func AddWhere(sums []float64, where, second Set, gains *[2]float64) {
	if useAVX2 {
		addWhereAVX2(sums, where, second, gains)
		return
	}
	addWhereGo(sums, where, second, gains)
}

// Toss draws a yes or no for each of values, whose length is a multiple of Block.
// Its own line's intercept weighs no, and the slope times the value weighs yes. The
// value becomes the chance of yes, and the outcome goes both to yes and to bit of its
// entry in flags. Each draw uses up one of random, from stream.Fill.
func Toss(values []float64, lines []Line, lineOf []uint8, random []int32, yes Set, flags []uint32, bit uint32) {
	if useAVX2 {
		tossAVX2(values, lines, lineOf, random, yes, flags, bit)
		return
	}
	tossGo(values, lines, lineOf, random, yes, flags, bit)
}

func addWhereGo(sums []float64, where, second Set, gains *[2]float64) {
	for w, word := range where {
		for own, seconds := sums[w*WordBits:], second[w]; word != 0; word &= word - 1 {
			i := bits.TrailingZeros64(word)
			own[i] += gains[seconds>>i&1]
		}
	}
}

func tossGo(values []float64, lines []Line, lineOf []uint8, random []int32, yes Set, flags []uint32, bit uint32) {
	clear(yes)
	for i, value := range values {
		own := &lines[lineOf[i]]
		with := own[1] * value
		values[i] = with / (own[0] + with)
		outcome := Passed(stream.Uniform(random[i]), values[i])
		yes[uint(i)/WordBits] |= uint64(outcome) << (uint(i) % WordBits)
		flags[i] = flags[i]&^bit | bit&-uint32(outcome)
	}
}
