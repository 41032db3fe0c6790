package wugsmith

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/wugsmith/wugsmith/internal/automaton"
	"github.com/wugsmith/wugsmith/internal/decode"
	"github.com/wugsmith/wugsmith/lm"
)

const (
	closeEnough    = 0.75 // nats from the source
	matchEffort    = 70   // prefixes for each match, after which a search settles for the closest so far
	mostMatchDraws = 1 << 30
)

// A matcher finds the pseudowords for one source word.
type matcher struct {
	base     *search
	source   Scored
	letters  []lm.Token
	opts     *LikeOptions
	seed     uint64
	patience int // further prefixes, before it gives up with too few

	found []decode.Word // the closest in score first
	err   error         // why they are too few
}

func (m *matcher) gap(word decode.Word) float64 { return math.Abs(word.Score - m.source.Score) }

// narrow returns the search among the words that overlap the source.
func (m *matcher) narrow() (*search, error) {
	if m.source.Err != nil {
		return nil, m.source.Err
	}
	if math.IsInf(m.source.Score, 1) {
		return nil, errors.New("the model rules this word out, so no score is close to it")
	}
	length := len(m.letters)
	places := min(int(math.Round(m.opts.Overlap*float64(length))), length-1)
	alphabet := m.base.Model.Alphabet()
	overlap, err := automaton.Overlap(alphabet, m.letters, places)
	if err == nil && alphabet.Composes() { // as many letters may make more characters, or fewer
		var alike *automaton.Automaton
		if alike, err = automaton.Length(alphabet, alphabet.Length(m.letters), alphabet.Length(m.letters)); err == nil {
			overlap, err = automaton.Intersect(overlap, alike)
		}
	}
	if err != nil {
		return nil, err
	}
	s, err := m.base.narrow(overlap)
	if s == nil && err == nil {
		err = fmt.Errorf("no word of length %d with %d of these letters meets the constraints; loosen them", length, places)
	}
	return s, err
}

// find looks for n matches that are not taken. It makes ever more draws, and drops each as soon as it scores too
// badly to displace a match that it has.
func (m *matcher) find(ctx context.Context, n int, taken map[string]bool) {
	s, err := m.narrow()
	if m.err = err; err != nil {
		return
	}
	tolerance := cmp.Or(m.opts.Tolerance, math.Inf(1))
	s.Ceiling = m.source.Score + tolerance
	draw := decode.DrawOptions{
		N: 6*n + 20, Seed: m.seed, Temperature: 0.7, KeepAwkward: true,
		Guide: s.model.sketch().Guide(s.Within),
	}
	for prefixes := 0; ; draw.N, draw.Seed = 4*draw.N, draw.Seed+1 {
		result, err := s.Tally(ctx, draw)
		if m.err = err; err != nil {
			return
		}
		prefixes += result.Prefixes
		m.found = slices.DeleteFunc(append(m.found, result.Words...), func(word decode.Word) bool {
			return taken[word.Text] || m.gap(word) > tolerance
		})
		slices.SortFunc(m.found, func(a, b decode.Word) int {
			return cmp.Or(cmp.Compare(m.gap(a), m.gap(b)), cmp.Compare(a.Text, b.Text))
		})
		m.found = slices.CompactFunc(m.found, func(a, b decode.Word) bool { return a.Text == b.Text })

		spent := result.Exhausted || draw.N >= mostMatchDraws/4 || prefixes > m.patience+matchEffort*n
		if len(m.found) >= n {
			m.found = slices.Clone(m.found[:n])
			worst := m.gap(m.found[n-1])
			if spent || worst <= closeEnough || prefixes > matchEffort*(n+3) {
				return
			}
			s.Ceiling = m.source.Score + worst
		} else if spent {
			advice := "lower --overlap, or loosen the other options"
			if m.opts.Tolerance > 0 {
				advice = "raise --tolerance, or change --overlap"
			}
			m.err = &ShortError{len(m.found), n, result.Exhausted, advice}
			return
		}
		// Draws favour plausible words, so the matches of an odd source lie out in the tail.
		if words := result.Words; len(words) >= n && words[len(words)*9/10].Score < m.source.Score-closeEnough {
			draw.Temperature *= 1.6
		}
	}
}

// choose hands out the matches. If an earlier source has taken some, it looks again.
func (m *matcher) choose(ctx context.Context, n int, taken map[string]bool) Matches {
	if slices.ContainsFunc(m.found, func(word decode.Word) bool { return taken[word.Text] }) {
		m.find(ctx, n, taken)
	}
	matches := Matches{Source: m.source.Word, Err: m.err}
	for _, word := range m.found {
		taken[word.Text] = true
		matches.Matches = append(matches.Matches, Match{Word: m.base.word(word), ScoreDiff: word.Score - m.source.Score})
	}
	return matches
}
