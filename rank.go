package wugsmith

import (
	"context"
	"errors"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/wugsmith/wugsmith/internal/decode"
	"github.com/wugsmith/wugsmith/internal/edit"
	"github.com/wugsmith/wugsmith/lm"
)

// A Ranking sets the best invented words beside real ones that meet the same constraints.
type Ranking struct {
	Invented  []Word // best first
	BestReal  []Word // best first
	WorstReal []Word // worst first
}

// Rank draws a large pool and picks N of its best words. It passes over near copies of a word already picked, and
// real words cut short or with a common affix. Scores grow with length, so with no constraints it takes the
// model's usual length.
// If it finds too few words, it returns the ranking with a [*ShortError].
func (m *Model) Rank(ctx context.Context, opts SampleOptions) (Ranking, error) {
	if opts.Prefix == "" && !opts.needLookAhead() {
		opts.Len = Length{m.typicalLength(), m.typicalLength()}
	}
	s, draw, err := m.prepare(opts)
	if err != nil {
		return Ranking{}, err
	}
	n := draw.N
	draw.N, draw.Rough = n+min(max(30*n, 5000), 200_000), true
	result, err := s.Draw(ctx, draw)
	if err != nil {
		return Ranking{}, err
	}
	if result.Words, err = m.pickBest(ctx, result.Words, n); err != nil {
		return Ranking{}, err
	}
	listed, err := s.listedWords(ctx)
	if err != nil {
		return Ranking{}, err
	}
	best := min(n, (len(listed)+1)/2)
	r := Ranking{BestReal: listed[:best:best], WorstReal: listed[max(best, len(listed)-n):]}
	slices.Reverse(r.WorstReal)
	r.Invented, err = s.deliver(result, n)
	return r, err
}

// pickBest returns the n best words that are fresh, best first. Stale ones fill in if those are too few.
func (m *Model) pickBest(ctx context.Context, pool []decode.Word, n int) ([]decode.Word, error) {
	slices.SortFunc(pool, decode.ByScore)
	var picked, stale []decode.Word
	var taken edit.Index
	for _, word := range pool {
		if len(picked) == n || ctx.Err() != nil {
			break
		}
		compact := m.compact(word.Text)
		nearCopy := min(2, (utf8.RuneCountInString(compact)-1)/3)
		if word.Awkward || m.real.affixes().Derived(word.Text) || m.cutShort(word.Text) || taken.Within(compact, nearCopy) {
			stale = append(stale, word)
		} else {
			picked = append(picked, word)
			taken.Add(compact)
		}
	}
	picked = append(picked, stale[:min(len(stale), n-len(picked))]...)
	slices.SortFunc(picked, decode.ByScore)
	return picked, ctx.Err()
}

// cutShort reports whether a word is a listed one without its end. Nearly every short word is, and is let off.
func (m *Model) cutShort(word string) bool {
	const shortest = 5
	next, _ := slices.BinarySearch(m.words, word+"\x00")
	return utf8.RuneCountInString(m.compact(word)) >= shortest && next < len(m.words) && strings.HasPrefix(m.words[next], word)
}

// listedWords scores the words of the model's list that meet the constraints, best first.
func (s *search) listedWords(ctx context.Context) ([]Word, error) {
	m := s.model
	var found []decode.Word
	var encoded [][]lm.Token
	for _, word := range m.words {
		if tokens, ok := s.fits(word); ok {
			found, encoded = append(found, decode.Word{Text: word}), append(encoded, tokens)
		}
	}
	scores, err := decode.Scores(ctx, m.core, m.threads, encoded)
	for i, score := range scores {
		found[i].Score = score
	}
	slices.SortFunc(found, decode.ByScore)
	words := make([]Word, len(found))
	for i, word := range found {
		words[i] = Word{word.Text, word.Score, true}
	}
	return words, err
}

// fits encodes a real word, and reports whether it meets the constraints and is not blocked.
func (s *search) fits(word string) ([]lm.Token, bool) {
	tokens, err := s.model.encode(word)
	return tokens, err == nil && s.Within.Allows(tokens) && s.matches(word) && !s.blocks(word)
}

// Best returns the n words that are truly the most probable of all that pass, best first. Unlike [Model.Rank] it
// draws nothing and passes over nothing. If it finds too few, it returns them with a [*ShortError].
func (m *Model) Best(ctx context.Context, n int, constraints Constraints, filter Filter) ([]Word, error) {
	n, err := count(n)
	if err != nil {
		return nil, err
	}
	s, err := m.newSearch(constraints, filter)
	if err != nil {
		return nil, err
	}
	result, err := s.Best(ctx, n)
	if err != nil {
		return nil, err
	}
	words, err := s.deliver(result, n)
	if short, ok := errors.AsType[*ShortError](err); ok && !short.Exhausted {
		short.advice = "loosen the constraints, or rank without --exact"
	}
	return words, err
}
