package wugsmith

import (
	"errors"
	"fmt"
	"io/fs"
	"sync"

	"github.com/wugsmith/wugsmith/checkpoints"
	"github.com/wugsmith/wugsmith/internal/modelfile"
	"github.com/wugsmith/wugsmith/lm"
	"github.com/wugsmith/wugsmith/ngram"
	"github.com/wugsmith/wugsmith/nn/lstm"
)

// Open reads a model file or a .toml file of sound rules, or opens one of the [Builtins]. "" means "english".
// Sound rules may be followed by the spelling to use, as in "japanese:romaji".
func Open(pathOrName string) (*Model, error) {
	if namesEnglish(pathOrName) {
		return english()
	}
	if rules, spelling, ok := cutSpelling(pathOrName); ok {
		return openRules(rules, spelling)
	}
	return open(pathOrName)
}

func namesEnglish(name string) bool { return name == "" || name == "english" }

func namesModelFile(name string) bool {
	_, _, rules := cutSpelling(name)
	return !rules && !namesEnglish(name)
}

// Every caller shares one English model, and so what it caches.
var english = sync.OnceValues(func() (*Model, error) { return open("english") })

func open(pathOrName string) (*Model, error) {
	f, err := readModel(pathOrName)
	if err != nil {
		return nil, err
	}
	m, err := fromFile(f)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", pathOrName, err)
	}
	return m, nil
}

// readModel reads the file at a path, or the embedded model by its name.
func readModel(pathOrName string) (*modelfile.File, error) {
	if namesEnglish(pathOrName) {
		return modelfile.Decode(checkpoints.English)
	}
	if _, _, ok := cutSpelling(pathOrName); ok {
		return nil, fmt.Errorf("%s is made of sound rules, and has no weights; give a file that train wrote, or english", pathOrName)
	}
	f, err := modelfile.Read(pathOrName)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%w; give a file that train wrote, or a name that sample models lists", err)
	}
	return f, err
}

func fromFile(f *modelfile.File) (*Model, error) {
	var core lm.Model
	var err error
	switch f.Kind {
	case modelfile.LSTM:
		core, err = lstm.Load(f.Alphabet, f.Tensors)
	case modelfile.NGram:
		core, err = ngram.Load(f.Alphabet, f.Tensors)
	case modelfile.Resume:
		return nil, errors.New("this file only serves train --resume; open the model beside it")
	default:
		return nil, fmt.Errorf("this wugsmith knows no model of kind %q; upgrade it", f.Kind)
	}
	if err != nil {
		return nil, fmt.Errorf("%w (%w)", modelfile.ErrDamaged, err)
	}
	return newModel(core, f), nil
}
