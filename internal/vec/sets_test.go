package vec

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func has(s Set, i int) bool { return s[i/WordBits]>>(i%WordBits)&1 == 1 }

func randomSet(rng *rand.Rand, n int) Set {
	s := NewSet(n)
	for i := range n {
		s[i/WordBits] |= rng.Uint64N(2) << (i % WordBits)
	}
	return s
}

func TestSumWhereFollowsTheSets(t *testing.T) {
	rng := rand.New(rand.NewPCG(9, 10))
	for range 100 {
		n := SumBlock * rng.IntN(8)
		var sets []uint64
		gains, want := make([]float64, rng.IntN(6)), make([]float64, n)
		for s := range gains {
			set, members := randomSet(rng, n), 0
			sets, gains[s] = append(sets, set...), rng.NormFloat64()
			for i := range want {
				if has(set, i) {
					want[i] += gains[s]
					members++
				}
			}
			if got := Count(set); got != members {
				t.Fatalf("counted %d of %d", got, members)
			}
		}
		got, twin := slices.Repeat([]float64{7}, n), slices.Repeat([]float64{7}, n)
		SumWhere(got, sets, gains)
		if sumWhereGo(twin, sets, gains, len(NewSet(n))); !slices.Equal(got, want) || !slices.Equal(twin, want) {
			t.Fatalf("got %v and from the twin %v, want %v", got, twin, want)
		}
	}
}

func TestTossFollowsTheChances(t *testing.T) {
	rng := rand.New(rand.NewPCG(11, 12))
	lines := []Line{{1, 0}, {0, 1}, {0.3, 0.7}, {0.9, 0.1}}
	for range 100 {
		n, bit := Block*rng.IntN(30), uint32(1)<<rng.IntN(32)
		values, lineOf, random, before := make([]float64, n), make([]uint8, n), make([]int32, n), make([]uint32, n)
		for i := range n {
			values[i], lineOf[i], before[i] = math.Exp(2*rng.NormFloat64()), uint8(rng.IntN(len(lines))), rng.Uint32()
			random[i] = []int32{math.MinInt32, math.MaxInt32, int32(rng.Uint32()), int32(rng.Uint32())}[rng.IntN(4)]
		}
		for name, toss := range map[string]func([]float64, []Line, []uint8, []int32, Set, []uint32, uint32){"Toss": Toss, "its twin": tossGo} {
			chances, yes, flags := slices.Clone(values), randomSet(rng, n), slices.Clone(before)
			toss(chances, lines, lineOf, random, yes, flags, bit)
			for i, l := range lineOf {
				chance := 1 - lines[l][0]/(lines[l][0]+lines[l][1]*values[i])
				want := (float64(random[i])-math.MinInt32+0.5)/(1<<32) < chance
				if math.Abs(chances[i]-chance) > 1e-14 || has(yes, i) != want || (flags[i]&bit != 0) != want || flags[i]&^bit != before[i]&^bit {
					t.Fatalf("%s: element %d has chance %v, outcome %v and flags %x; want %v, %v and %x but for bit %x",
						name, i, chances[i], has(yes, i), flags[i], chance, want, before[i], bit)
				}
			}
		}
	}
}
