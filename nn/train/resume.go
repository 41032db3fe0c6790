package train

import (
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/wugsmith/wugsmith/corpus"
	"github.com/wugsmith/wugsmith/internal/modelfile"
	"github.com/wugsmith/wugsmith/lm"
	"github.com/wugsmith/wugsmith/nn/lstm"
)

// A resume file is the best model with more tensors, whose names start with these, and with a savedRun for settings.
const (
	currentPrefix  = "current/"
	meanPrefix     = "mean/"
	variancePrefix = "variance/"
	carriedPrefix  = "carried/" // the states of the streams of running text
)

var errDamagedRun = errors.New("the saved run is damaged; start again with --force")

type savedRun struct {
	Recipe
	Position position `json:"position"`
	Weights  uint32   `json:"word_weights_crc32"`
	Text     uint32   `json:"text_crc32,omitempty"`
}

func weightsChecksum(list *corpus.List) uint32 {
	sum := crc32.NewIEEE()
	for _, weight := range list.Weights {
		fmt.Fprintf(sum, "%.9g ", weight)
	}
	return sum.Sum32()
}

func textChecksum(list *corpus.List) uint32 { return crc32.ChecksumIEEE([]byte(list.Text)) }

// Resume plans the rest of a saved run. The list must be the same, and any setting that is given, too.
func Resume(list *corpus.List, settings Settings, state *modelfile.File) (*Run, error) {
	var saved savedRun
	if state.Kind != modelfile.Resume || json.Unmarshal(state.Settings, &saved) != nil || !saved.plausible() {
		return nil, errDamagedRun
	}
	if !learnsAlike(state, list) {
		return nil, errors.New("cannot resume: the saved run has another --text, --unit or --parts; give the same, or start again with --force")
	}
	if textChecksum(list) != saved.Text {
		return nil, errors.New("cannot resume: the text is not that of the saved run; give the same files, or start again with --force")
	}
	if difference := describeDifference(list.Words, state.Words); difference != "" {
		return nil, fmt.Errorf("cannot resume: %s; give the same files, or start again with --force", difference)
	}
	if weightsChecksum(list) != saved.Weights {
		return nil, errors.New("cannot resume: the words' weights are not those of the saved run; give the same counts, --weights and --source-weights")
	}
	if err := saved.agreesWith(settings); err != nil {
		return nil, err
	}
	r := &Run{recipe: saved.Recipe, model: *state, list: list, position: saved.Position, resumed: state}
	r.model.Kind, r.model.Tensors = modelfile.LSTM, lm.Tensors{}
	for name, t := range state.Tensors {
		if !strings.Contains(name, "/") {
			r.model.Tensors[name] = t
		}
	}
	if shape, err := lstm.ShapeOf(r.model.Tensors); err != nil || shape != r.shape() {
		return nil, errDamagedRun
	}
	if err := r.split(); err != nil {
		return nil, err
	}
	if r.position.Word > r.extent().places {
		return nil, errDamagedRun
	}
	return r, nil
}

func (s savedRun) plausible() bool {
	given := Settings{s.Layers, s.Width, s.Seq, s.Batch, s.Epochs, s.Rate, &s.Dropout, &s.Holdout, s.Seed}
	return given.Validate() == nil && min(s.Seq, s.Batch, s.Epochs) > 0 && s.Position.Word >= 0
}

func describeDifference(words, saved []string) string {
	for _, c := range []struct {
		has, lacks []string
		format     string
	}{{words, saved, "the list has %q, and the saved run's did not"}, {saved, words, "the saved run's list had %q, and this one does not"}} {
		for _, word := range c.has {
			if _, found := slices.BinarySearch(c.lacks, word); !found {
				return fmt.Sprintf(c.format+" (%d words now, %d then)", word, len(words), len(saved))
			}
		}
	}
	return ""
}

// state returns, by name, the memory that changes from step to step.
func (r *Run) state(n *network) lm.Tensors {
	state := lm.Tensors{}
	for i, name := range n.names() {
		t := n.tensors[name]
		state[currentPrefix+name] = t
		state[meanPrefix+name] = lm.Tensor{Shape: t.Shape, Floats: n.solver.mean[i]}
		state[variancePrefix+name] = lm.Tensor{Shape: t.Shape, Floats: n.solver.variance[i]}
	}
	if r.model.Text {
		for i, l := range n.lanes {
			for layer, carried := range l.graph.Carried() {
				state[fmt.Sprintf("%s%d/%d", carriedPrefix, i, layer)] = lm.Tensor{Shape: []int{len(carried)}, Floats: carried}
			}
		}
	}
	return state
}

// restore gives a new network the state of the saved run, if there is one.
func (r *Run) restore(net *network) error {
	if r.resumed == nil {
		return nil
	}
	for name, t := range r.state(net) {
		if copy(t.Floats, r.resumed.Tensors[name].Floats) != len(t.Floats) {
			return errDamagedRun
		}
	}
	net.solver.steps, r.resumed = r.position.Steps, nil
	return nil
}

// best returns the model to keep.
func (t *trainer) best() *modelfile.File {
	f := t.model
	f.Settings, _ = json.Marshal(t.recipe) // its numbers are finite
	if f.History.Kept == 0 {               // part of an epoch is better than nothing
		f.Tensors = t.net.tensors
	}
	return &f
}

// save writes the resume file before the model: the first is whole in itself, so a crash between them loses nothing.
func (t *trainer) save() error {
	t.position.Steps = t.net.solver.steps
	state := t.model
	state.Kind, state.Tensors = modelfile.Resume, t.state(t.net)
	maps.Copy(state.Tensors, t.model.Tensors)
	var err error
	if state.Settings, err = json.Marshal(savedRun{t.recipe, t.position, weightsChecksum(t.list), textChecksum(t.list)}); err != nil {
		return err
	}
	if err := t.slot.Save(&state); err != nil {
		return err
	}
	defer func() { t.saved = time.Now() }()
	return t.slot.Save(t.best())
}
