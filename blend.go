package wugsmith

import (
	"context"
	"math"
	"slices"

	"github.com/wugsmith/wugsmith/corpus"
	"github.com/wugsmith/wugsmith/internal/decode"
	"github.com/wugsmith/wugsmith/internal/modelfile"
	"github.com/wugsmith/wugsmith/lm"
)

// BlendOptions say how to blend models.
type BlendOptions struct {
	Weights []float64 // one for each model; only their ratios matter, and nil weighs all alike
	// InAll asks for words that are plausible in all the models, where the default mixes their predictions.
	InAll bool
}

// A word is plausible in a model when it reaches this percentile there.
const plausiblePercentile = 2

// Blend joins models letter by letter into one: with [lm.Pool] if they all learned one list, and else with [lm.Blend].
// A word is real in it when it is real in any of them. It writes running text if they all do.
func Blend(models []*Model, opts BlendOptions) (*Model, error) {
	weights, err := lm.RelativeWeights(opts.Weights, len(models))
	if err != nil {
		return nil, badRequest("--weights: %v", err)
	}
	var members []*Model
	var cores, texts []lm.Model
	for i, m := range models {
		if weights[i] > 0 {
			members, cores, texts = append(members, m), append(cores, m.core), append(texts, m.text)
		}
	}
	if len(members) == 1 {
		return members[0], nil
	}
	weights = slices.DeleteFunc(weights, func(w float64) bool { return w == 0 })
	join := lm.Blend
	if opts.InAll {
		join = lm.Product
	} else if shareList(members) {
		join = lm.Pool
	}
	core, err := join(cores, weights)
	if err != nil {
		return nil, badRequest("%v", err)
	}
	blend := newModel(core, mergeLists(members))
	switch {
	case slices.Contains(texts, nil):
	case members[0].needWords() != nil:
		blend.text = core
	default:
		if blend.text, err = join(texts, weights); err != nil {
			return nil, badRequest("%v", err)
		}
	}
	for _, m := range members {
		blend.respelled = append(blend.respelled, m.respelled...)
		for _, known := range m.real.sets[1:] {
			if !slices.Contains(blend.real.sets, known) {
				blend = blend.WithKnown(known)
			}
		}
	}
	if opts.InAll {
		blend.judges = members
	}
	return blend, nil
}

func shareList(models []*Model) bool {
	list := models[0].words
	return len(list) > 0 && !slices.ContainsFunc(models[1:], func(m *Model) bool { return !slices.Equal(m.words, list) })
}

// mergeLists returns the words of all the models. One is held out if none of them was trained on it.
func mergeLists(models []*Model) *modelfile.File {
	var words, heldOut []string
	for _, m := range models {
		words, heldOut = append(words, m.words...), append(heldOut, m.heldOut...)
	}
	heldOut = slices.DeleteFunc(heldOut, func(word string) bool {
		return slices.ContainsFunc(models, func(m *Model) bool { return m.trainedOn(word) })
	})
	return &modelfile.File{Words: slices.Collect(corpus.NewSet(words).All()), HeldOut: slices.Collect(corpus.NewSet(heldOut).All())}
}

// plausibleInAll reports whether each of the model's judges finds a word plausible.
func (m *Model) plausibleInAll(word string) bool {
	for _, judge := range m.judges {
		tokens, err := judge.encodeGiven(word)
		if err != nil {
			return false
		}
		scores, _ := decode.Scores(context.Background(), judge.core, 1, [][]lm.Token{tokens}) // fails only when cancelled
		if judge.percentile(len(tokens), scores[0]) < plausiblePercentile {
			return false
		}
	}
	return true
}

// An Origin says which of several models a word comes from.
type Origin struct {
	Word          string
	Model         int       // the likeliest, by its place; -1 if none can make the word
	Probabilities []float64 // by model; they add up to 1, or are all NaN
}

// Which weighs, for each word, the models that it may have come from. priors say how likely each model is
// beforehand; only their ratios matter, and nil takes all alike.
func Which(ctx context.Context, models []*Model, priors []float64, words []string) ([]Origin, error) {
	if len(models) < 2 {
		return nil, badRequest("which compares models; give --model twice or more, or try score")
	}
	priors, err := lm.RelativeWeights(priors, len(models))
	if err != nil {
		return nil, badRequest("--weights: %v", err)
	}
	origins := make([]Origin, len(words))
	for i, m := range models {
		scored, err := m.Score(ctx, words, ScoreOptions{})
		if err != nil {
			return nil, err
		}
		for j, word := range scored {
			origins[j].Word = word.Text
			origins[j].Probabilities = append(origins[j].Probabilities, math.Log(priors[i])-word.Score)
		}
	}
	for i := range origins {
		origins[i].normalize()
	}
	return origins, nil
}

// normalize turns logarithms of joint probabilities into shares of their sum.
func (o *Origin) normalize() {
	peak, sum := slices.Max(o.Probabilities), 0.0
	if o.Model = slices.Index(o.Probabilities, peak); math.IsInf(peak, -1) {
		o.Model = -1
	}
	for i, logProb := range o.Probabilities {
		o.Probabilities[i] = math.Exp(logProb - peak)
		sum += o.Probabilities[i]
	}
	for i := range o.Probabilities {
		o.Probabilities[i] /= sum
	}
}
