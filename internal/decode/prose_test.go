package decode

import (
	"math"
	"strings"
	"testing"

	"github.com/wugsmith/wugsmith/lm"
	"github.com/wugsmith/wugsmith/ngram"
)

func TestPickerFollowsTheTemperedChances(t *testing.T) {
	const tokens, draws = 3*pickBlock + 5, 20_000
	chances := map[lm.Token]float64{lm.Boundary: 0.2, 1: 0.25, pickBlock: 0.2, 2 * pickBlock: 0.2, tokens - 1: 0.15}
	logProbs := make([]float32, tokens)
	for t := range logProbs {
		logProbs[t] = float32(math.Log(chances[lm.Token(t)]))
	}
	delete(chances, lm.Boundary)
	delete(chances, pickBlock)
	for _, temperature := range []float64{0.1, 0.5, 1, 3} {
		p, drawn, total := newPicker(tokens, temperature, 1), map[lm.Token]float64{}, 0.0
		for range draws {
			token, _ := p.pick(logProbs, func(t lm.Token) bool { return t != pickBlock })
			drawn[token]++
		}
		for _, chance := range chances {
			total += math.Pow(chance, 1/temperature)
		}
		for token, count := range drawn {
			if want := math.Pow(chances[token], 1/temperature) / total; want == 0 || math.Abs(count/draws-want) > 0.015 {
				t.Errorf("at %v, token %d has a share of %v, want %v", temperature, token, count/draws, want)
			}
		}
	}
}

func TestTextLossIsThatOfOneLongReading(t *testing.T) {
	text := strings.Repeat("the cat sat on the mat, and then some. ", 3*stretch/39)
	alphabet := must(lm.AlphabetOf([]string{text}))
	tokens := must(alphabet.Encode(text))
	model := must(ngram.TrainText(t.Context(), alphabet, tokens[:60], ngram.Options{Order: 4}))
	want, edge := 0.0, lm.Start(model)
	for _, token := range tokens {
		model.Step([]lm.Edge{edge})
		want -= float64(edge.LogProbs[token])
		edge.From, edge.To, edge.Token = edge.To, edge.From, token
	}
	if loss, scored, err := TextLoss(t.Context(), model, 2, tokens); err != nil || scored != len(tokens) || math.Abs(loss-want) > 1e-6 {
		t.Errorf("got %v over %d (%v), want %v over %d", loss, scored, err, want, len(tokens))
	}
}
