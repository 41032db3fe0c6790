package wugsmith

import (
	"context"
	"math"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/wugsmith/wugsmith/corpus"
	"github.com/wugsmith/wugsmith/internal/decode"
	"github.com/wugsmith/wugsmith/lm"
)

// habits is what a model's typical words are like. Each part is worked out when first needed.
// That work is bounded and serves every later call, so no caller's context may cut it short.
type habits struct {
	typical   lazy[[][]lm.Token]
	precedent lazy[*decode.Precedent]
	sketch    lazy[*decode.Sketch]
	scores    [corpus.MaxWordLength + 1]lazy[[]float64] // by length, sorted
}

type lazy[T any] struct {
	once  sync.Once
	done  atomic.Bool
	value T
}

func (l *lazy[T]) get(compute func() T) T {
	l.once.Do(func() {
		l.value = compute()
		l.done.Store(true)
	})
	return l.value
}

// typical returns words of the model's list or, if it has none, of its own making, from the shortest up.
func (m *Model) typical() [][]lm.Token {
	const fromList, fromModel = 40_000, 5000
	return m.habits.typical.get(func() [][]lm.Token {
		words := m.words
		if len(words) == 0 {
			drawn, _ := m.rawDraws(context.Background(), fromModel, 0) // without any, the habits are merely flat
			for _, word := range drawn {
				words = append(words, word.Text)
			}
		}
		var byLength [corpus.MaxWordLength + 1][][]lm.Token
		for _, word := range m.encodeAll(some(words, fromList)) {
			length := min(len(word), corpus.MaxWordLength)
			byLength[length] = append(byLength[length], word)
		}
		return slices.Concat(byLength[:]...)
	})
}

// typicalLength is the median length of the model's words.
func (m *Model) typicalLength() int {
	if words := m.typical(); len(words) > 0 {
		return m.core.Alphabet().Length(words[len(words)/2])
	}
	return 1
}

func (m *Model) sketch() *decode.Sketch {
	return m.habits.sketch.get(func() *decode.Sketch { return decode.NewSketch(m.core.Alphabet(), m.typical()) })
}

// A network of fewer words than this spreads its bets so widely that its plain samples are often noise.
const shortList = 5000

// caution returns what keeps the network of a short list to that list's ways: a factor on the temperature, and
// the list's precedent. Other models need neither, and in a large alphabet most good pairs have never been seen.
func (m *Model) caution() (cooling float64, precedent *decode.Precedent) {
	const largeAlphabet, coldest, coldestAt = 200, 0.7, 30
	_, network := m.core.(lm.Embedder)
	if !network || len(m.words) >= shortList || m.core.Alphabet().Len() > largeAlphabet || len(m.typical()) == 0 {
		return 1, nil
	}
	size := max(0, math.Log(float64(len(m.words))/coldestAt)/math.Log(shortList/float64(coldestAt)))
	return coldest + (1-coldest)*size,
		m.habits.precedent.get(func() *decode.Precedent { return decode.NewPrecedent(m.core.Alphabet(), m.typical()) })
}
