// Package train fits an LSTM to a word list: the recipe, the loop, the optimiser, and saving and resuming.
// Programs reach it through the root package's Train.
package train

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/wugsmith/wugsmith/corpus"
	"github.com/wugsmith/wugsmith/internal/modelfile"
	"github.com/wugsmith/wugsmith/lm"
	"github.com/wugsmith/wugsmith/nn/lstm"
)

// A Run is the training of one network.
type Run struct {
	recipe   Recipe
	model    modelfile.File // holds the best weights so far, which are also the ones to go back to
	list     *corpus.List
	words    *wordList
	position position
	resumed  *modelfile.File // until Train has taken the weights from it
}

// New plans a run from random weights, or from those of a parent model.
func New(list *corpus.List, settings Settings, parent *modelfile.File) (*Run, error) {
	if err := settings.Validate(); err != nil {
		return nil, err
	}
	if len(list.Words) < MinWords {
		return nil, fmt.Errorf("the list is too small to learn from: it needs %d different words and has %d; a few hundred work far better",
			MinWords, len(list.Words))
	}
	r := &Run{list: list, position: position{RateScale: 1}}
	r.model = modelfile.File{Kind: modelfile.LSTM, Words: list.Words, English: list.IsEnglish()}
	var err error
	if r.model.Alphabet, err = lm.AlphabetOf(list.Words); err != nil {
		return nil, err
	}
	var adapted *lstm.Shape
	if parent != nil {
		if adapted, err = r.inherit(parent); err != nil {
			return nil, err
		}
	}
	size := listSize{words: len(list.Words), letters: r.model.Alphabet.Len()}
	for _, word := range list.Words {
		size.characters += len([]rune(word)) + 1
	}
	if r.recipe, err = recipeFor(settings, size, adapted); err != nil {
		return nil, err
	}
	return r, r.split()
}

// inherit takes over a parent's weights, letters and known words. New letters go after the old.
func (r *Run) inherit(parent *modelfile.File) (*lstm.Shape, error) {
	if parent.Kind != modelfile.LSTM {
		return nil, fmt.Errorf("--init needs an LSTM, and that model's kind is %q", parent.Kind)
	}
	shape, err := lstm.ShapeOf(parent.Tensors)
	if err != nil || shape.Letters != parent.Alphabet.Len() {
		return nil, fmt.Errorf("--init: %w", modelfile.ErrDamaged)
	}
	letters := slices.Clone(parent.Alphabet.Letters())
	for _, letter := range r.model.Alphabet.Letters() {
		if _, known := parent.Alphabet.Token(letter); !known {
			letters = append(letters, letter)
		}
	}
	inherited := slices.Concat(parent.Words, parent.Inherited)
	slices.Sort(inherited)
	r.model.Tensors, r.model.Inherited, r.model.English = parent.Tensors, slices.Compact(inherited), r.model.English || parent.English
	r.model.Alphabet, err = lm.NewAlphabet(letters)
	return &shape, err
}

func (r *Run) split() (err error) {
	if r.words, err = splitList(r.list, r.model.Alphabet, r.recipe); err != nil {
		return err
	}
	r.model.HeldOut = r.words.heldOut
	return checkMemory(r.shape(), r.stepCharacters())
}

func (r *Run) shape() lstm.Shape { return r.recipe.shape(r.model.Alphabet.Len()) }

func (r *Run) stepCharacters() int { return min(r.recipe.Batch*r.recipe.Seq, r.words.characters) }

// A Plan describes a run before it starts.
type Plan struct {
	Recipe
	Parameters int
	HeldOut    int     // words
	Characters int     // in an epoch
	Done       float64 // the share that was done before a resume
}

// Plan says what the run will do.
func (r *Run) Plan() Plan {
	return Plan{r.recipe, r.shape().Parameters(), len(r.words.validation), r.words.characters, r.done()}
}

// start builds the network, with its first or its saved weights.
func (r *Run) start(ctx context.Context, threads int) (*network, error) {
	rng := rand.New(rand.NewPCG(r.recipe.Seed, weightStream))
	var tensors lm.Tensors
	if r.model.Tensors == nil {
		tensors = r.shape().Random(rng)
	} else {
		tensors = lstm.WithLetters(r.model.Tensors, r.model.Alphabet.Len(), rng)
	}
	r.model.Tensors = tensors.Clone()
	regularisers := lstm.Regularisers{Hidden: r.recipe.Dropout, Recurrent: r.recipe.Dropout, Taught: r.recipe.Taught}
	if r.recipe.Taught > 0 {
		var err error
		if regularisers.Teacher, err = r.words.teacher(ctx, r.model.Alphabet); err != nil {
			return nil, err
		}
	}
	lanes := lanesFor(r.shape(), r.stepCharacters())
	limits := lstm.Limits{Rows: r.stepCharacters()/lanes + r.words.longest + 1, Streams: 1, Window: r.recipe.Seq}
	net, err := newNetwork(tensors, lanes, limits, regularisers, threads)
	if err != nil {
		return nil, err
	}
	net.solver.decay, net.solver.scale = r.recipe.Decay, 1/float64(r.stepCharacters())
	if err := r.restore(net); err != nil {
		net.close()
		return nil, err
	}
	return net, nil
}
