package wugsmith

import (
	"context"
	"math"
	"unicode/utf8"

	"github.com/wugsmith/wugsmith/corpus"
	"github.com/wugsmith/wugsmith/internal/decode"
	"github.com/wugsmith/wugsmith/lm"
)

// ScoreOptions ask for more than the score.
type ScoreOptions struct {
	Percentile bool // costs the scores of some real words, once for each length
	Explain    bool
}

// A Scored is the verdict on one word. Its score is +Inf if the model cannot make the word.
type Scored struct {
	Word
	PerLetter  float64    // the score over the letters, of which the word's end is one
	Percentile float64    // the share, out of 100, of real words of its length that are less plausible
	Surprises  []Surprise // with Explain; they add up to the score
	Err        error      // why it has no score, such as an [*lm.UnknownLetterError] or the sound rule that it breaks
}

// A Surprise is -ln p of one letter, given those before. The word's end is the empty letter.
type Surprise struct {
	Letter string
	Nats   float64
}

// Score scores words, in their order. A word's score does not depend on the others,
// but many words in one call cost less, since they share their prefixes.
func (m *Model) Score(ctx context.Context, words []string, opts ScoreOptions) ([]Scored, error) {
	scored, encoded := m.readWords(words)
	return scored, m.score(ctx, scored, encoded, opts)
}

// readWords does the part of scoring that needs no model. A word that cannot be scored is encoded as empty.
func (m *Model) readWords(words []string) ([]Scored, [][]lm.Token) {
	scored, encoded := make([]Scored, len(words)), make([][]lm.Token, len(words))
	const share = 4096
	m.inParallel(context.Background(), (len(words)+share-1)/share, func(part int) {
		for i := part * share; i < min(len(words), (part+1)*share); i++ {
			s := &scored[i]
			s.Text = m.normalize(words[i])
			s.Real = m.real.has(s.Text)
			encoded[i], s.Err = m.encodeGiven(s.Text)
		}
	})
	return scored, encoded
}

func (m *Model) score(ctx context.Context, scored []Scored, encoded [][]lm.Token, opts ScoreOptions) error {
	if err := m.needWords(); err != nil {
		return err
	}
	var scores []float64
	var err error
	if opts.Percentile {
		scores, err = m.scoresWithYardsticks(ctx, encoded)
	} else {
		scores, err = decode.Scores(ctx, m.core, m.threads, encoded)
	}
	if err != nil {
		return err
	}
	for i := range scored {
		s := &scored[i]
		if s.Score = scores[i]; s.Err != nil {
			s.Score = math.Inf(1)
		}
		if m.sounds != nil && math.IsInf(s.Score, 1) && s.Text != "" && utf8.RuneCountInString(s.Text) <= corpus.MaxWordLength {
			s.Err = m.sounds.Explain(s.Text)
		}
		s.PerLetter = s.Score / float64(len(encoded[i])+1)
		if opts.Percentile && s.Err == nil {
			s.Percentile = m.percentile(len(encoded[i]), s.Score)
		}
	}
	if opts.Explain {
		return m.explain(ctx, scored, encoded)
	}
	return nil
}

func (m *Model) explain(ctx context.Context, scored []Scored, encoded [][]lm.Token) error {
	surprises, err := decode.Surprises(ctx, m.core, m.threads, encoded)
	if err != nil {
		return err
	}
	letters := m.core.Alphabet().Letters()
	for i, word := range encoded {
		if scored[i].Err == nil {
			for place, t := range append(word, lm.Boundary) {
				scored[i].Surprises = append(scored[i].Surprises, Surprise{letters[t], surprises[i][place]})
			}
		}
	}
	return nil
}
