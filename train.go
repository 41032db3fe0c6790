package wugsmith

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"

	"github.com/wugsmith/wugsmith/corpus"
	"github.com/wugsmith/wugsmith/internal/modelfile"
	"github.com/wugsmith/wugsmith/lm"
	"github.com/wugsmith/wugsmith/ngram"
	"github.com/wugsmith/wugsmith/nn/lstm"
	"github.com/wugsmith/wugsmith/nn/train"
)

// TrainOptions say what to train and where to keep it. The zero value trains the best LSTM, and saves nothing.
type TrainOptions struct {
	train.Settings
	Init  string         // a model to adapt, named as for [Open]
	NGram *ngram.Options // trains an n-gram, and not an LSTM

	Out     string // the model's file
	Resume  bool   // goes on with the unfinished run at Out
	Force   bool   // replaces a model at Out
	Threads int    // 0 means one a core

	// These hear of an LSTM's run, on the calling goroutine. Any may be nil.
	OnStart  func(train.Plan)
	OnStep   func(train.Progress)
	OnEpoch  func(train.Epoch, *Model) // with the model as it stands
	OnNotice func(string)
}

// Validate reports options that are out of range or that clash, as a [*RequestError].
func (o TrainOptions) Validate() error {
	err := o.Settings.Validate()
	switch {
	case err != nil:
	case o.Out != "" && !namesModelFile(o.Out):
		err = fmt.Errorf("--out %s would be taken for a built-in model or a rule file; end it in %s", o.Out, modelfile.Extension)
	case o.Resume && o.Force:
		err = errors.New("--resume keeps a run and --force replaces it; choose one")
	case o.NGram != nil && (o.Resume || o.Init != "" || o.Settings != train.Settings{Seed: o.Seed}):
		err = errors.New("an n-gram takes only --order and --smoothing; the other settings are for an LSTM")
	case o.NGram != nil:
		err = o.NGram.Validate()
	}
	if err != nil {
		return badRequest("%v", err)
	}
	return nil
}

// DefaultOut returns the usual path of a model, such as checkpoints/names-2x256.safetensors.
func (o TrainOptions) DefaultOut(name string, list *corpus.List) (string, error) {
	layers, width := o.Size(len(list.Words))
	if parent, err := o.parent(); err != nil {
		return "", err
	} else if parent != nil {
		shape, _ := lstm.ShapeOf(parent.Tensors) // Train refuses a parent that has none
		layers, width = shape.Layers, shape.Width
	}
	size := fmt.Sprintf("%dx%d", layers, width)
	if o.NGram != nil {
		size = fmt.Sprintf("%dgram", o.NGram.Order)
	}
	if list.Spelling.Unit == lm.Words {
		name += "-words"
	} else if list.Text != "" {
		name += "-text"
	}
	return filepath.Join("checkpoints", name+"-"+size+modelfile.Extension), nil
}

func (o TrainOptions) parent() (*modelfile.File, error) {
	if o.Init == "" {
		return nil, nil
	}
	return readModel(o.Init)
}

// Train fits a model to a list, or to its running text. If the context ends while an LSTM is being trained for a file,
// the run is saved and the error is a [*train.Interrupted].
func Train(ctx context.Context, list *corpus.List, opts TrainOptions) (*Model, error) {
	if err := opts.Validate(); err != nil {
		return nil, err
	}
	var slot *modelfile.Slot
	if opts.Out != "" {
		var err error
		if slot, err = modelfile.Claim(opts.Out, opts.Resume || opts.Force); err != nil {
			return nil, err
		}
		defer slot.Release()
	}
	fit := trainLSTM
	if opts.NGram != nil {
		fit = trainNGram
	}
	f, err := fit(ctx, list, opts, slot)
	if err != nil {
		return nil, err
	}
	if err := slot.Finish(f); err != nil {
		return nil, err
	}
	return fromFile(f)
}

func trainLSTM(ctx context.Context, list *corpus.List, opts TrainOptions, slot *modelfile.Slot) (*modelfile.File, error) {
	run, err := opts.plan(list)
	if err != nil {
		return nil, err
	}
	if opts.OnStart != nil {
		opts.OnStart(run.Plan())
	}
	observer := train.Observer{Step: opts.OnStep, Notice: opts.OnNotice}
	if opts.OnEpoch != nil {
		observer.Epoch = func(epoch train.Epoch, core lm.Model, f *modelfile.File) {
			opts.OnEpoch(epoch, newModel(core, f).WithThreads(opts.Threads))
		}
	}
	return run.Train(ctx, slot, opts.Threads, observer)
}

func (o TrainOptions) plan(list *corpus.List) (*train.Run, error) {
	if o.Resume {
		state, err := modelfile.ReadResume(o.Out)
		if err != nil {
			return nil, err
		}
		return train.Resume(list, o.Settings, state)
	}
	parent, err := o.parent()
	if err != nil {
		return nil, err
	}
	return train.New(list, o.Settings, parent)
}

func trainNGram(ctx context.Context, list *corpus.List, opts TrainOptions, _ *modelfile.Slot) (*modelfile.File, error) {
	alphabet, err := list.Alphabet()
	if err != nil {
		return nil, err
	}
	core, err := countNGrams(ctx, list, alphabet, *opts.NGram)
	if err != nil {
		return nil, err
	}
	settings, err := json.Marshal(map[string]any{"order": opts.NGram.Order, "smoothing": cmp.Or(opts.NGram.Smoothing, ngram.KneserNey)})
	return &modelfile.File{
		Kind: modelfile.NGram, Alphabet: alphabet, Text: list.Text != "", Tensors: core.Tensors(),
		Words: list.Words, English: list.IsEnglish(), Settings: settings,
	}, err
}

func countNGrams(ctx context.Context, list *corpus.List, alphabet *lm.Alphabet, opts ngram.Options) (_ *ngram.Model, err error) {
	if list.Text != "" {
		text, err := alphabet.Encode(list.Text)
		if err != nil {
			return nil, err
		}
		return ngram.TrainText(ctx, alphabet, text, opts)
	}
	words := make([][]lm.Token, len(list.Words))
	for i, word := range list.Words {
		if words[i], err = alphabet.Encode(word); err != nil {
			return nil, err
		}
	}
	return ngram.Train(ctx, alphabet, words, list.Weights, opts)
}
