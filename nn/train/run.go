// Package train fits an LSTM to a word list or running text: the recipe, the loop, the optimiser, and saving and resuming.
// Programs reach it through the root package's Train.
package train

import (
	"context"
	"errors"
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
	recipe Recipe
	model  modelfile.File // holds the best weights so far, which are also the ones to go back to
	list   *corpus.List
	material
	words    *wordList // the material, unless that is running text
	position position
	resumed  *modelfile.File // until Train has taken the weights from it
}

// New plans a run from random weights, or from those of a parent model.
func New(list *corpus.List, settings Settings, parent *modelfile.File) (*Run, error) {
	if err := settings.Validate(); err != nil {
		return nil, err
	}
	if list.Text == "" && len(list.Words) < MinWords {
		return nil, fmt.Errorf("the list is too small to learn from: it needs %d different words and has %d; a few hundred work far better",
			MinWords, len(list.Words))
	}
	r := &Run{list: list, position: position{RateScale: 1}}
	r.model = modelfile.File{Kind: modelfile.LSTM, Text: list.Text != "", Words: list.Words, English: list.IsEnglish()}
	var err error
	if r.model.Alphabet, err = list.Alphabet(); err != nil {
		return nil, err
	}
	var adapted *lstm.Shape
	if parent != nil {
		if adapted, err = r.inherit(parent); err != nil {
			return nil, err
		}
	}
	size, recipe := listSize{words: len(list.Words), letters: r.model.Alphabet.Len()}, recipeFor
	texts := list.Words
	if r.model.Text {
		texts, recipe = []string{list.Text}, textRecipe
	}
	for _, text := range texts {
		for range r.model.Alphabet.Split(text) {
			size.characters++
		}
		size.characters++
	}
	if r.recipe, err = recipe(settings, size, adapted); err != nil {
		return nil, err
	}
	return r, r.split()
}

// learnsAlike reports whether a stored model takes a list in the same way.
func learnsAlike(f *modelfile.File, list *corpus.List) bool {
	return f.Text == (list.Text != "") && f.Alphabet.Equal(list.Spelling)
}

// inherit takes over a parent's weights, letters and known words. New letters go after the old.
func (r *Run) inherit(parent *modelfile.File) (*lstm.Shape, error) {
	if parent.Kind != modelfile.LSTM {
		return nil, fmt.Errorf("--init needs an LSTM, and that model's kind is %q", parent.Kind)
	}
	if !learnsAlike(parent, r.list) {
		return nil, errors.New("the --init model was trained with another --text, --unit or --parts; give the same, or leave out --init")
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
	r.model.Alphabet, err = r.list.Spelling.NewAlphabet(letters)
	return &shape, err
}

func (r *Run) split() (err error) {
	if r.model.Text {
		text, err := r.model.Alphabet.Encode(r.list.Text)
		if err != nil {
			return err
		}
		if r.material, err = splitText(text, r.model.Alphabet, r.recipe); err != nil {
			return err
		}
	} else {
		if r.words, err = splitList(r.list, r.model.Alphabet, r.recipe); err != nil {
			return err
		}
		r.material, r.model.HeldOut = r.words, r.words.heldOut
	}
	return checkMemory(r.shape(), r.extent().step)
}

func (r *Run) shape() lstm.Shape { return r.recipe.shape(r.model.Alphabet.Len()) }

// A Plan describes a run before it starts.
type Plan struct {
	Recipe
	Parameters int
	HeldOut    int     // words, or characters of running text
	Characters int     // in an epoch
	Done       float64 // the share that was done before a resume
}

// Plan says what the run will do.
func (r *Run) Plan() Plan {
	return Plan{r.recipe, r.shape().Parameters(), r.extent().heldOut, r.extent().characters, r.done()}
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
	lanes, limits := r.lanes(lanesFor(r.shape(), r.extent().step))
	net, err := newNetwork(tensors, lanes, limits, regularisers, threads)
	if err != nil {
		return nil, err
	}
	net.solver.decay, net.solver.scale = r.recipe.Decay, 1/float64(r.extent().step)
	if err := r.restore(net); err != nil {
		net.close()
		return nil, err
	}
	return net, nil
}
