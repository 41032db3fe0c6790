package decode

import (
	"cmp"
	"context"
	"slices"
	"strings"
)

// DrawOptions say how to draw words.
type DrawOptions struct {
	N           int
	Seed        uint64
	Temperature float64 // positive; 1 is the model as it is

	// Guide steers toward the constraints. Without one they only mask letters, which is exact for a prefix.
	Guide *Guide
	// Rough spares the larger pool that makes up for a guide's mistakes.
	Rough bool
	// KeepAwkward leaves awkward letters their chance. Otherwise they come only where the others run out.
	KeepAwkward bool
	// Precedent makes more letters awkward.
	Precedent *Precedent
}

const (
	// The first round has at most so many draws. It shows how many of them a new word costs.
	firstRound = 4096
	// Later rounds grow by at most maxGrowth, and by blindGrowth after one that found nothing.
	maxGrowth, blindGrowth = 64, 4
	// Each new word pays for prefixesPerWord, and the search gives up when it is maxDebt prefixes behind.
	prefixesPerWord, maxDebt = 20_000, 250_000
	maxDraws                 = 1e290
)

// Draw returns distinct words, as if it drew from the model again and again and kept each new word that meets the
// constraints and is admitted. The result depends on the seed, and not on the threads.
//
// Draws arrive at random times. A round walks the tree of all those in one stretch of time, so a prefix costs
// one step however many draws share it, and a round of 10³⁰ draws is cheap where nearly all of them repeat.
// Rounds follow until there are enough words, and the earliest are returned. A guide makes some words arrive
// sooner than the model would; their times are corrected, and a pool of later words is there to overtake them.
func (s *Search) Draw(ctx context.Context, opts DrawOptions) (Result, error) {
	target, draws := opts.N, min(2*opts.N+16, firstRound)
	if opts.Guide != nil && !opts.Rough {
		target += min(10*target, 50_000)
		draws = min(100*opts.N+500, 2*firstRound)
	}
	var pool []Word
	seen := map[string]bool{}
	r := round{search: s, DrawOptions: opts, draws: float64(draws)}
	for debt := 0; ; r.number++ {
		last, err := r.run(ctx)
		if err != nil {
			return Result{}, err
		}
		gain := 0
		for _, word := range last.Words {
			if !seen[word.Text] {
				seen[word.Text], pool, gain = true, append(pool, word), gain+1
			}
		}
		debt = max(0, debt+last.Prefixes-prefixesPerWord*gain)
		if len(pool) >= target || last.Exhausted || debt > maxDebt || r.draws > maxDraws {
			slices.SortFunc(pool, byTime)
			return Result{Words: pool[:min(opts.N, len(pool))], Exhausted: last.Exhausted}, nil
		}
		growth := float64(blindGrowth)
		if gain > 0 {
			// New words only get rarer, so going on at the last round's rate errs on the side of too few.
			growth = min(maxGrowth, (1.03*float64(target-len(pool))+8)/float64(gain))
		}
		r.earlier += r.draws
		r.draws *= growth
	}
}

// Tally returns the distinct words among about opts.N draws, best first, each with its count.
// Unlike Draw it makes no correction for a guide.
func (s *Search) Tally(ctx context.Context, opts DrawOptions) (Result, error) {
	r := round{search: s, DrawOptions: opts, draws: float64(opts.N)}
	result, err := r.run(ctx)
	slices.SortFunc(result.Words, ByScore)
	return result, err
}

func byTime(a, b Word) int {
	if order := cmp.Compare(a.due, b.due); order != 0 {
		return order
	}
	return strings.Compare(a.Text, b.Text)
}
