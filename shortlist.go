package wugsmith

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/wugsmith/wugsmith/corpus"
	"github.com/wugsmith/wugsmith/internal/edit"
)

// Shortlist is a quick [Model.Rank], for a reader who is waiting: it picks N invented words from a small pool.
// It ranks them by percentile, best first, so that short words have no edge over long ones.
// If it finds too few, it returns them with a [*ShortError].
func (m *Model) Shortlist(ctx context.Context, opts SampleOptions) ([]Scored, error) {
	poolPerWord := 12
	if opts.Suffix != "" {
		// A suffix makes draws costly, and its own letters may be awkward. The ranking drops poor and rambling words anyway.
		poolPerWord, opts.AllowAwkward = 5, true
		if opts.Len == (Length{}) && m.needWords() == nil {
			opts.Len.Max = min(2*m.typicalLength()+len(opts.Prefix+opts.Suffix), corpus.MaxWordLength)
		}
	}
	if opts.Len.Min > 15 { // each takes long to draw
		poolPerWord = 2
	}
	s, draw, err := m.prepare(opts)
	if err != nil {
		return nil, err
	}
	n := draw.N
	draw.N, draw.Rough = poolPerWord*n, true
	result, err := s.Draw(ctx, draw)
	if err != nil {
		return nil, err
	}
	verdicts := make(map[string]Scored, len(result.Words))
	for i, word := range result.Words {
		tokens, _ := m.encode(word.Text) // it came from the model
		percentile := m.percentile(len(tokens), word.Score)
		verdicts[word.Text] = Scored{Word: s.word(word), PerLetter: word.Score / float64(len(tokens)+1), Percentile: percentile}
		result.Words[i].Score = -percentile // pickBest takes the lowest
	}
	if result.Words, err = m.pickBest(ctx, result.Words, n); err != nil {
		return nil, err
	}
	words, err := s.deliver(result, n)
	picked := make([]Scored, len(words))
	for i, word := range words {
		picked[i] = verdicts[word.Text]
	}
	return picked, err
}

// A Lookalike is a real word that is spelled much like another word.
type Lookalike struct {
	Text  string
	Edits int
}

// Lookalikes returns the n words of the model's list that are the fewest edits from a word, and among equals
// those that start as it does. It leaves out the word itself and offensive ones.
func (m *Model) Lookalikes(word string, n int) []Lookalike {
	word = corpus.Normalize(word)
	length := utf8.RuneCountInString(word)
	if length > corpus.MaxWordLength || n < 1 {
		return nil
	}
	sharedStart := func(other string) int {
		end := min(len(word), len(other))
		for !strings.HasPrefix(other, word[:end]) {
			end--
		}
		return end
	}
	var nearest []Lookalike
	worst := 2 * corpus.MaxWordLength
	for _, other := range m.words {
		if gap := utf8.RuneCountInString(other) - length; max(gap, -gap) > worst {
			continue
		}
		if edits := edit.Distance(other, word); edits > 0 && edits <= worst && !m.blocklist().Blocks(other) {
			nearest = append(nearest, Lookalike{other, edits})
			slices.SortStableFunc(nearest, func(a, b Lookalike) int {
				return cmp.Or(a.Edits-b.Edits, sharedStart(b.Text)-sharedStart(a.Text))
			})
			if len(nearest) >= n {
				nearest, worst = nearest[:n], nearest[n-1].Edits
			}
		}
	}
	return nearest
}
