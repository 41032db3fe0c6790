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
	// KeepAwkward treats awkward words like any others. Otherwise they only fill in where others are scarce.
	KeepAwkward bool
}

const (
	// The first round has at most so many draws. It shows how many of them a new word costs.
	firstRound = 4096
	// Later rounds grow by at most maxGrowth, and by blindGrowth after one that found nothing.
	maxGrowth, blindGrowth = 64, 4
	// Awkward words fill in once the search has found so many times the words that it needs.
	awkwardSurplus = 3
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
	target, draws := float64(opts.N), min(2*float64(opts.N)+16, firstRound)
	if opts.Guide != nil && !opts.Rough {
		target += min(3*target, 50_000)
		draws = min(100*float64(opts.N)+500, 2*firstRound)
	}
	found := pool{seen: map[string]struct{}{}}
	r := round{search: s, DrawOptions: opts, draws: draws}
	exhausted := false
	for debt := 0; ; r.number++ {
		words, prefixes, complete, err := r.run(ctx)
		if err != nil {
			return Result{}, err
		}
		before := found.progress()
		debt = max(0, debt+prefixes-prefixesPerWord*found.add(words))
		exhausted = complete
		if found.progress() >= target || exhausted || debt > maxDebt || r.draws > maxDraws {
			break
		}
		growth := float64(blindGrowth)
		if gain := found.progress() - before; gain > 0 {
			// New words only get rarer, so going on at the last round's rate errs on the side of too few.
			growth = min(maxGrowth, (1.05*(target-found.progress())+8)/gain)
		}
		r.earlier += r.draws
		r.draws *= growth
	}
	return Result{Words: found.earliest(opts.N), Exhausted: exhausted}, nil
}

// Tally returns the distinct words among about so many plain draws, in order of score, each with its count.
func (s *Search) Tally(ctx context.Context, draws int, seed uint64) ([]Word, error) {
	r := round{search: s, DrawOptions: DrawOptions{Seed: seed, Temperature: 1}, draws: float64(draws)}
	words, _, _, err := r.run(ctx)
	slices.SortFunc(words, ByScore)
	return words, err
}

// A pool holds the distinct words of all rounds.
type pool struct {
	seen            map[string]struct{}
	smooth, awkward []Word
}

// add takes a round's words and counts the new ones.
func (p *pool) add(words []Word) int {
	before := len(p.seen)
	for _, word := range words {
		known := len(p.seen)
		p.seen[word.Text] = struct{}{}
		switch {
		case len(p.seen) == known:
		case word.Awkward:
			p.awkward = append(p.awkward, word)
		default:
			p.smooth = append(p.smooth, word)
		}
	}
	return len(p.seen) - before
}

func (p *pool) progress() float64 {
	return max(float64(len(p.smooth)), float64(len(p.seen))/awkwardSurplus)
}

func (p *pool) earliest(n int) []Word {
	byTime := func(a, b Word) int {
		if order := cmp.Compare(a.due, b.due); order != 0 {
			return order
		}
		return strings.Compare(a.Text, b.Text)
	}
	slices.SortFunc(p.smooth, byTime)
	slices.SortFunc(p.awkward, byTime)
	words := append(p.smooth, p.awkward...) //nolint:gocritic // the pool is spent
	return words[:min(n, len(words))]
}
