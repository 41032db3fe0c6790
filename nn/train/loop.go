package train

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"time"

	"github.com/wugsmith/wugsmith/internal/modelfile"
	"github.com/wugsmith/wugsmith/lm"
	"github.com/wugsmith/wugsmith/nn/lstm"
)

const (
	saveEvery = 30 * time.Second // what a crash can cost
	// When the loss explodes, the rate falls by this factor, until it is too small to be the cause.
	rateCut, smallestRate = 0.25, 1e-6
)

var errExploded = errors.New("the loss exploded")

// Progress is where a run stands after a step.
type Progress struct {
	Epoch      int     // counted from 1
	Done       float64 // the share of the whole run
	Characters int     // of this step
	Loss       float64 // a character, over this epoch so far
}

// An Epoch reports a finished pass over the list. Losses are in nats a character.
type Epoch struct {
	Number               int
	Training, Validation float64 // Validation is 0 when no words are held out
	Best                 bool    // these weights are the ones kept, so far
}

// An Observer hears of a run, on the goroutine that called Train. Any of its functions may be nil.
type Observer struct {
	Step   func(Progress)
	Epoch  func(Epoch, lm.Model, *modelfile.File) // the file gives the words; its weights are not to be kept
	Notice func(string)
}

// A position is how far a run has come, and what it has found on the way.
type position struct {
	Word      int     `json:"word"` // the place in the shuffled epoch; the epoch is the length of the history
	Steps     int     `json:"steps"`
	Loss      float64 `json:"loss"` // of this epoch so far
	Weight    float64 `json:"weight"`
	RateScale float64 `json:"rate_scale"`
	Ceiling   float64 `json:"ceiling"` // a step's loss above it has exploded
}

// A trainer is a run under way.
type trainer struct {
	*Run
	net      *network
	slot     *modelfile.Slot
	observer Observer
	threads  int
	saved    time.Time
}

// Train runs to the end, and returns the model with the best validation loss. It saves to the slot on the way.
// If the context ends first, it saves what Resume needs and returns the context's error.
func (r *Run) Train(ctx context.Context, slot *modelfile.Slot, threads int, observer Observer) (*modelfile.File, error) {
	net, err := r.start(ctx, threads)
	if err != nil {
		return nil, err
	}
	defer net.close()
	t := &trainer{r, net, slot, observer, threads, time.Now()}
	for r.epoch() < r.recipe.Epochs && err == nil {
		if err = t.trainEpoch(ctx); errors.Is(err, errExploded) || errors.Is(err, errNotFinite) {
			err = t.goBack()
		}
	}
	switch {
	case err == nil:
		return t.best(), nil
	case errors.Is(err, ctx.Err()):
		if failure := t.save(); failure != nil {
			return nil, failure
		}
		if slot != nil {
			return nil, &Interrupted{err}
		}
	}
	return nil, err
}

// Interrupted wraps the context's error when a run was stopped and saved, so that it can be resumed.
type Interrupted struct{ error }

func (e *Interrupted) Unwrap() error { return e.error }

func (r *Run) epoch() int { return len(r.model.History.Epochs) }

func (r *Run) done() float64 {
	return (float64(r.epoch()) + float64(r.position.Word)/float64(r.extent().places)) / float64(r.recipe.Epochs)
}

func (t *trainer) trainEpoch(ctx context.Context) error {
	t.shuffle(t.recipe.Seed, t.epoch())
	for t.position.Word < t.extent().places {
		if err := ctx.Err(); err != nil {
			return err
		}
		if time.Since(t.saved) > saveEvery {
			if err := t.save(); err != nil {
				return err
			}
		}
		if err := t.trainStep(); err != nil {
			return err
		}
	}
	return t.judge(ctx)
}

func (t *trainer) trainStep() error {
	p := &t.position
	s := t.lesson(p.Word)
	t.net.solver.rate = p.RateScale * t.recipe.rateAt(t.net.solver.steps, t.done())
	seed := rand.NewPCG(t.recipe.Seed, dropoutStream+uint64(t.epoch())<<32+uint64(p.Word)).Uint64()
	loss, err := t.net.learn(func(tree *lm.Tree, lane int) { s.fill(tree, lane, len(t.net.lanes)) }, seed)
	if err != nil {
		return err
	}
	if p.Ceiling == 0 { // well above guessing, and above where an adapted network starts
		p.Ceiling = 2 + 2*max(math.Log(float64(t.model.Alphabet.Len())), loss/s.weight)
	}
	// One odd word can make a short or light step look bad, so such a step is judged as part of a whole one.
	if !(loss <= p.Ceiling*max(s.weight, float64(t.extent().step), 100)) {
		return errExploded
	}
	p.Word, p.Loss, p.Weight = p.Word+s.places, p.Loss+loss, p.Weight+s.weight
	if t.observer.Step != nil {
		t.observer.Step(Progress{t.epoch() + 1, t.done(), s.characters, p.Loss / p.Weight})
	}
	return nil
}

// judge ends an epoch: it validates the weights, and keeps them if they are the best so far.
func (t *trainer) judge(ctx context.Context) error {
	history, training := &t.model.History, t.position.Loss/t.position.Weight
	// No step need be wild for a whole epoch to be a nat worse than guessing, or far worse than the best one.
	if training > t.position.Ceiling/2 || history.Kept > 0 && training > 0.5+1.2*history.Epochs[history.Kept-1].Training {
		return errExploded
	}
	model, err := lstm.Load(t.model.Alphabet, t.net.tensors)
	if err != nil { // only the numbers can have changed
		return errNotFinite
	}
	validation, err := t.validate(ctx, model, t.threads)
	if err != nil {
		return err
	}
	if !(validation < 10*t.position.Ceiling) {
		return errExploded
	}
	best := history.Kept == 0 || validation <= history.Epochs[history.Kept-1].Validation
	history.Epochs = append(history.Epochs, modelfile.Epoch{Training: training, Validation: validation})
	if best {
		history.Kept = t.epoch()
		t.model.Tensors.CopyFrom(t.net.tensors)
	}
	t.position.startEpoch()
	if t.observer.Epoch != nil {
		t.observer.Epoch(Epoch{t.epoch(), training, validation, best}, model, &t.model)
	}
	return nil
}

func (p *position) startEpoch() { p.Word, p.Loss, p.Weight = 0, 0, 0 }

// goBack returns to the best weights and their epoch, at a lower rate.
func (t *trainer) goBack() error {
	rate := min(1, t.position.RateScale*t.recipe.Rate) * rateCut
	if rate < smallestRate {
		return errors.New("the loss explodes at every learning rate; try without --init, or with --weights log")
	}
	history := &t.model.History
	history.Epochs = history.Epochs[:history.Kept]
	t.net.tensors.CopyFrom(t.model.Tensors)
	t.net.solver.forget()
	t.position.RateScale = rate / t.recipe.Rate
	t.position.startEpoch()
	if t.observer.Notice != nil {
		t.observer.Notice(fmt.Sprintf("The loss exploded. Going back to the start of epoch %d, with the learning rate lowered to %.2g.", t.epoch()+1, rate))
	}
	return nil
}
