package train

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/wugsmith/wugsmith/corpus"
	"github.com/wugsmith/wugsmith/internal/decode"
	"github.com/wugsmith/wugsmith/lm"
	"github.com/wugsmith/wugsmith/ngram"
	"github.com/wugsmith/wugsmith/nn/lstm"
)

// A wordList is a list split for training and validation, and dealt out in steps.
type wordList struct {
	training, validation []lm.Word // weights average 1
	heldOut              []string
	characters           int // of the training words, ends included
	longest              int // likewise
	budget, seq          int // characters in a step, and that gradients flow back

	order []lm.Word // this epoch's
	step  []lm.Word
}

func splitList(list *corpus.List, alphabet *lm.Alphabet, r Recipe) (*wordList, error) {
	n := len(list.Words)
	held := int(math.Round(r.Holdout * float64(n)))
	if r.Holdout > 0 {
		held = max(held, 1)
	}
	if n-held < MinWords {
		return nil, fmt.Errorf("--holdout leaves %d words to learn from, and %d is the least; lower it", n-held, MinWords)
	}
	var total float64
	for _, weight := range list.Weights {
		total += weight
	}
	w, rng := &wordList{training: make([]lm.Word, 0, n-held)}, rand.New(rand.NewPCG(r.Seed, holdoutStream))
	for i, spelled := range list.Words {
		tokens, err := alphabet.Encode(spelled)
		if err != nil {
			return nil, err
		}
		word := lm.Word{Tokens: tokens, Weight: 1}
		if list.Weights != nil {
			word.Weight = float32(list.Weights[i] / total * float64(n))
		}
		if rng.IntN(n-i) < held-len(w.validation) {
			w.validation, w.heldOut = append(w.validation, word), append(w.heldOut, spelled)
		} else {
			w.training = append(w.training, word)
			w.characters, w.longest = w.characters+characters(word), max(w.longest, characters(word))
		}
	}
	w.budget, w.seq = min(r.Batch*r.Seq, w.characters), r.Seq
	return w, nil
}

func (w *wordList) extent() extent {
	return extent{places: len(w.training), characters: w.characters, step: w.budget, heldOut: len(w.validation)}
}

func (w *wordList) lanes(wanted int) (int, lstm.Limits) {
	return wanted, lstm.Limits{Rows: w.budget/wanted + w.longest + 1, Streams: 1, Window: w.seq}
}

func (w *wordList) lesson(at int) lesson {
	s := w.next(at, w.budget)
	s.sort()
	return lesson{len(s.words), s.characters, s.weight, func(tree *lm.Tree, lane, lanes int) { tree.SetWords(s.cut(lane, lanes)) }}
}

func characters(word lm.Word) int { return len(word.Tokens) + 1 }

func (w *wordList) shuffle(seed uint64, epoch int) {
	w.order = append(w.order[:0], w.training...)
	rand.New(rand.NewPCG(seed, shuffleStream+uint64(epoch))).Shuffle(len(w.order), func(i, j int) {
		w.order[i], w.order[j] = w.order[j], w.order[i]
	})
}

// A step is the words that one update learns from.
type step struct {
	words      []lm.Word
	characters int
	weight     float64 // of those characters
}

// next takes the whole words from a place in the epoch on that fit the budget of characters, and at least one.
func (w *wordList) next(at, budget int) step {
	s := step{words: w.step[:0]}
	for _, word := range w.order[at:] {
		if s.characters += characters(word); s.characters > budget && len(s.words) > 0 {
			s.characters -= characters(word)
			break
		}
		s.words, s.weight = append(s.words, word), s.weight+float64(word.Weight)*float64(characters(word))
	}
	w.step = s.words
	return s
}

// cut returns the ith of n runs of words with about equal numbers of characters. The words must be sorted,
// so that few prefixes fall in two runs.
func (s step) cut(i, n int) []lm.Word {
	lo, hi, before := 0, 0, 0
	for _, word := range s.words {
		switch run := (before + characters(word)/2) * n / s.characters; {
		case run < i:
			lo, hi = lo+1, hi+1
		case run == i:
			hi++
		}
		before += characters(word)
	}
	return s.words[lo:hi]
}

func (s step) sort() {
	slices.SortFunc(s.words, func(a, b lm.Word) int { return slices.Compare(a.Tokens, b.Tokens) })
}

func tokensAndWeights(words []lm.Word) (tokens [][]lm.Token, weights []float64) {
	for _, word := range words {
		tokens, weights = append(tokens, word.Tokens), append(weights, float64(word.Weight))
	}
	return tokens, weights
}

// teacher returns the n-gram of the training words.
func (w *wordList) teacher(ctx context.Context, alphabet *lm.Alphabet) (lm.Model, error) {
	tokens, weights := tokensAndWeights(w.training)
	return ngram.Train(ctx, alphabet, tokens, weights, ngram.Options{Order: teacherOrder})
}

func (w *wordList) validate(ctx context.Context, model lm.Model, threads int) (float64, error) {
	if len(w.validation) == 0 {
		return 0, nil
	}
	var loss, count float64
	// A few words at a time, since their states come on top of a run's peak memory.
	for words := range slices.Chunk(w.validation, 128) {
		tokens, weights := tokensAndWeights(words)
		scores, err := decode.Scores(ctx, model, threads, tokens)
		if err != nil {
			return 0, err
		}
		for i, score := range scores {
			loss, count = loss+weights[i]*score, count+weights[i]*float64(len(tokens[i])+1)
		}
	}
	return loss / count, nil
}
