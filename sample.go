package wugsmith

import (
	"cmp"
	"context"

	"github.com/wugsmith/wugsmith/internal/decode"
)

// SampleOptions say which words to invent. The zero value asks for ten.
type SampleOptions struct {
	N    int
	Seed uint64
	// Temperature runs from 0.01 to 100, and 0 means 1. Lower gives more ordinary words, and higher stranger ones.
	Temperature float64
	// AllowAwkward keeps the words with a letter that the model all but rules out, at their natural rate.
	// Otherwise they come only where the constraints leave few others, or a Plausibility band asks for them.
	// It also lifts the caution with which a network of a short list is sampled.
	AllowAwkward bool

	Constraints
	Filter
}

// Sample invents distinct words. If it finds too few, it returns them with a [*ShortError].
func (m *Model) Sample(ctx context.Context, opts SampleOptions) ([]Word, error) {
	s, draw, err := m.prepare(opts)
	if err != nil {
		return nil, err
	}
	result, err := s.Draw(ctx, draw)
	if err != nil {
		return nil, err
	}
	return s.deliver(result, draw.N)
}

// prepare checks the options, and turns them into a search and the way to draw from it.
func (m *Model) prepare(opts SampleOptions) (s *search, draw decode.DrawOptions, err error) {
	draw = decode.DrawOptions{
		Seed:        opts.Seed,
		KeepAwkward: opts.AllowAwkward || opts.Plausibility != Band{},
	}
	if draw.N, err = count(opts.N); err != nil {
		return nil, draw, err
	}
	if draw.Temperature, err = checkTemperature(opts.Temperature); err != nil {
		return nil, draw, err
	}
	if s, err = m.newSearch(opts.Constraints, opts.Filter); err != nil {
		return nil, draw, err
	}
	if !draw.KeepAwkward {
		var cooling float64
		cooling, draw.Precedent = m.caution()
		draw.Temperature *= cooling
	}
	if opts.needLookAhead() {
		draw.Guide = m.sketch().Guide(s.Within)
	}
	return s, draw, nil
}

// checkTemperature checks a temperature, of which 0 means 1.
func checkTemperature(temperature float64) (float64, error) {
	if valid := temperature == 0 || temperature >= 0.01 && temperature <= 100; !valid {
		return 0, badRequest("--temp %g: give 0.01 to 100; 0.7 is tame and 1.3 is wild", temperature)
	}
	return cmp.Or(temperature, 1), nil
}

// rawDraws returns the distinct words among about so many draws, with no filter at all.
func (m *Model) rawDraws(ctx context.Context, draws int, seed uint64) ([]decode.Word, error) {
	unjudged := *m
	unjudged.judges = nil
	s, err := unjudged.newSearch(Constraints{}, Filter{AllowReal: true, AllowOffensive: true})
	if err != nil {
		return nil, err
	}
	result, err := s.Tally(ctx, decode.DrawOptions{N: draws, Seed: seed, Temperature: 1, KeepAwkward: true})
	return result.Words, err
}
