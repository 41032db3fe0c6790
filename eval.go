package wugsmith

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/wugsmith/wugsmith/internal/decode"
	"github.com/wugsmith/wugsmith/lm"
	"github.com/wugsmith/wugsmith/ngram"
)

// An Evaluation says how well a model fits a list, and how much of its own list it has memorised.
// Losses are in nats, and a word's end counts as a character. A loss that cannot be measured is NaN.
type Evaluation struct {
	Words       int // scored
	Unscorable  int // left out, for a letter that the model lacks or a sequence that it rules out
	Trained     int // those of the scored words that the model was trained on
	LossPerChar float64
	LossPerWord float64

	TrainingLoss float64 // a character, on training words
	UnseenLoss   float64 // a character, on the list's other words or, if those are few, on the held-out words
	BaselineLoss float64 // the same, for a Kneser-Ney n-gram of the training words

	// The shares of raw samples, repeats included, that are training words, other real words and new.
	TrainingShare, RealShare, NewShare float64
}

const (
	evalDraws     = 20_000
	baselineOrder = 5
	fewestUnseen  = 20
	mostUnseen    = 20_000
	mostTraining  = 5000    // scored for the training loss
	mostBaseline  = 300_000 // learned by the baseline
)

// Evaluate measures the model on a list of words. The seed is for its raw samples.
func (m *Model) Evaluate(ctx context.Context, words []string, seed uint64) (Evaluation, error) {
	var e Evaluation
	scored, encoded := m.readWords(words)
	if err := m.score(ctx, scored, encoded, ScoreOptions{}); err != nil {
		return e, err
	}
	var unseen []string
	var total, characters float64
	for i, word := range scored {
		switch {
		case math.IsInf(word.Score, 1):
			e.Unscorable++
			continue
		case m.trainedOn(word.Text):
			e.Trained++
		default:
			unseen = append(unseen, word.Text)
		}
		e.Words++
		total, characters = total+word.Score, characters+float64(len(encoded[i])+1)
	}
	if e.Words == 0 {
		return e, fmt.Errorf("the model can score no word of this list; %s", m.listLetters())
	}
	e.LossPerChar, e.LossPerWord = total/characters, total/float64(e.Words)
	if len(unseen) < fewestUnseen {
		unseen = m.heldOut
	}
	if err := m.measureFit(ctx, &e, unseen); err != nil {
		return e, err
	}
	return e, m.measureSamples(ctx, &e, seed)
}

func (m *Model) trainedOn(word string) bool {
	_, listed := slices.BinarySearch(m.words, word)
	_, heldOut := slices.BinarySearch(m.heldOut, word)
	return listed && !heldOut
}

func (m *Model) measureFit(ctx context.Context, e *Evaluation, unseenWords []string) error {
	e.TrainingLoss, e.UnseenLoss, e.BaselineLoss = math.NaN(), math.NaN(), math.NaN()
	trained := m.encodeAll(slices.Values(slices.DeleteFunc(
		slices.Collect(some(m.words, mostBaseline)), func(word string) bool { return !m.trainedOn(word) })))
	if len(trained) == 0 {
		return nil
	}
	baseline, err := ngram.Train(ctx, m.core.Alphabet(), trained, nil, ngram.Options{Order: baselineOrder})
	if err != nil {
		return err
	}
	loss := func(model lm.Model, words [][]lm.Token) float64 {
		scores, failure := decode.Scores(ctx, model, m.threads, words)
		err = errors.Join(err, failure)
		var total, characters float64
		for i, score := range scores {
			total, characters = total+score, characters+float64(len(words[i])+1)
		}
		return total / characters
	}
	e.TrainingLoss = loss(m.core, slices.Collect(some(trained, mostTraining)))
	if unseen := m.encodeAll(some(unseenWords, mostUnseen)); len(unseen) >= fewestUnseen {
		e.UnseenLoss, e.BaselineLoss = loss(m.core, unseen), loss(baseline, unseen)
	}
	return err
}

func (m *Model) measureSamples(ctx context.Context, e *Evaluation, seed uint64) error {
	drawn, err := m.rawDraws(ctx, evalDraws, seed)
	var draws float64
	for _, word := range drawn {
		draws += word.Draws
	}
	for _, word := range drawn {
		switch share := word.Draws / draws; {
		case m.trainedOn(word.Text):
			e.TrainingShare += share
		case m.real.has(word.Text):
			e.RealShare += share
		default:
			e.NewShare += share
		}
	}
	return err
}

// Verdict says in plain words whether the model underfits or has memorised, and what to do about it.
func (e Evaluation) Verdict() string {
	const mostlyCopies, manyLeftOut, wideGap, margin = 0.6, 0.2, 0.4, 0.03
	leftOut := float64(e.Unscorable) / float64(e.Words+e.Unscorable)
	behind, gap := e.UnseenLoss-e.BaselineLoss, e.UnseenLoss-e.TrainingLoss
	switch {
	case e.TrainingShare > mostlyCopies:
		return fmt.Sprintf("The model has memorised its list: %.0f%% of its samples are training words. "+
			"Give it more words, or make it smaller or train it less.", 100*e.TrainingShare)
	case leftOut > manyLeftOut:
		return fmt.Sprintf("The model cannot make %.0f%% of these words, so its loss on the rest says little. "+
			"sample score tells why; an n-gram needs its smoothing, and any model the list's letters.", 100*leftOut)
	case math.IsNaN(e.TrainingLoss):
		return "The model has no word list, so it has nothing to memorise."
	case math.IsNaN(behind):
		return "Most of the model's samples are not copies. To tell whether it underfits, evaluate words that it was not trained on."
	case behind > margin && gap > wideGap:
		return fmt.Sprintf("The model has memorised part of its list: it loses %.2f nats a character more on unseen words "+
			"than on its own, and a simple n-gram predicts them better. Give it more words, or train it less.", gap)
	case behind > margin:
		return fmt.Sprintf("The model underfits: a simple n-gram predicts unseen words better, by %.2f nats a character. "+
			"Train it longer, or make it larger.", behind)
	}
	return fmt.Sprintf("The model fits well: it predicts unseen words no worse than a simple n-gram, "+
		"and %.0f%% of its samples are new.", 100*e.NewShare)
}
