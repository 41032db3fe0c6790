package ngram_test

import (
	"fmt"
	"math/rand/v2"
	"strconv"
	"testing"

	"github.com/wugsmith/wugsmith/lm"
	"github.com/wugsmith/wugsmith/ngram"
)

// zipfText returns tokens drawn about as unevenly as those of a language.
func zipfText(vocabulary, length int) (*lm.Alphabet, []lm.Token) {
	spellings := []string{""}
	for i := range vocabulary {
		spellings = append(spellings, strconv.Itoa(i))
	}
	zipf := rand.NewZipf(rand.New(rand.NewPCG(1, 1)), 1.1, 1, uint64(vocabulary-1))
	text := make([]lm.Token, length)
	for i := range text {
		text[i] = lm.Token(1 + zipf.Uint64())
	}
	return must(lm.NewAlphabet(spellings)), text
}

func Benchmark(b *testing.B) {
	for _, size := range []struct{ vocabulary, order, length int }{{26, 7, 200_000}, {50_000, 1, 1e6}, {50_000, 3, 1e6}} {
		alphabet, text := zipfText(size.vocabulary, size.length)
		train := func() *ngram.Model {
			return must(ngram.TrainText(b.Context(), alphabet, text, ngram.Options{Order: size.order}))
		}
		m, name := train(), fmt.Sprintf("/tokens=%d/order=%d", size.vocabulary, size.order)
		b.Run("Train"+name, func(b *testing.B) {
			for b.Loop() {
				train()
			}
		})
		b.Run("Load"+name, func(b *testing.B) {
			for b.Loop() {
				must(ngram.Load(alphabet, m.Tensors()))
			}
		})
		b.Run("Step"+name, func(b *testing.B) {
			edges := []lm.Edge{lm.Start(m)}
			for i, edge := 0, &edges[0]; b.Loop(); i++ {
				m.Step(edges)
				edge.From, edge.Token, edge.To = edge.To, text[i%len(text)], edge.From
			}
		})
	}
}
