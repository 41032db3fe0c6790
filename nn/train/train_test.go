package train

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"gorgonia.org/gorgonia"
	"gorgonia.org/tensor"

	"github.com/wugsmith/wugsmith/corpus"
	"github.com/wugsmith/wugsmith/internal/modelfile"
	"github.com/wugsmith/wugsmith/lm"
	"github.com/wugsmith/wugsmith/ngram"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func everyNthWord(n int) *corpus.List {
	var words []string
	for some := range slices.Chunk(corpus.English().Words, n) {
		words = append(words, some[0])
	}
	return must(corpus.NewList(words, nil))
}

var small = Settings{Width: 24, Epochs: 4, Seed: 5}

func trained(list *corpus.List, s Settings, parent *modelfile.File, threads int, observer Observer) *modelfile.File {
	return must(must(New(list, s, parent)).Train(context.Background(), nil, threads, observer))
}

func encoded(f *modelfile.File) []byte {
	var buffer bytes.Buffer
	must(0, f.Encode(&buffer))
	return buffer.Bytes()
}

func keptLoss(f *modelfile.File) float64 { return f.History.Epochs[f.History.Kept-1].Validation }

func TestTheSeedAloneDecidesTheModel(t *testing.T) {
	list, other := everyNthWord(100), small
	other.Seed++
	first := trained(list, small, nil, 1, Observer{})
	if !bytes.Equal(encoded(first), encoded(trained(list, small, nil, 2, Observer{}))) {
		t.Error("two threads gave another model than one")
	}
	if slices.Equal(first.Tensors["output.bias"].Floats, trained(list, other, nil, 1, Observer{}).Tensors["output.bias"].Floats) {
		t.Error("another seed gave the same weights")
	}
}

// interrupt trains until so many steps are done, and returns the finished model or nil.
func interrupt(t *testing.T, run *Run, path string, steps int) *modelfile.File {
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	slot := must(modelfile.Claim(path, true))
	defer slot.Release()
	f, err := run.Train(ctx, slot, 0, Observer{Step: func(Progress) {
		if steps--; steps == 0 {
			cancel()
		}
	}})
	if _, saved := errors.AsType[*Interrupted](err); err != nil && !saved {
		t.Fatal(err)
	}
	return f
}

func TestResumingEndsWhereAnUnbrokenRunDoes(t *testing.T) {
	list, stepsInFirstEpoch := everyNthWord(100), 0
	want := trained(list, small, nil, 0, Observer{Step: func(p Progress) {
		if p.Epoch == 1 {
			stepsInFirstEpoch++
		}
	}})
	for _, steps := range []int{3, stepsInFirstEpoch} {
		path := filepath.Join(t.TempDir(), "m.safetensors")
		got := interrupt(t, must(New(list, small, nil)), path, steps)
		if got != nil {
			t.Fatal("the run was not interrupted")
		}
		for got == nil {
			must(modelfile.Read(path))
			got = interrupt(t, must(Resume(list, Settings{}, must(modelfile.ReadResume(path)))), path, steps)
		}
		if !bytes.Equal(encoded(got), encoded(want)) {
			t.Errorf("stopping every %d steps changed the model", steps)
		}
	}
}

func TestResumingNamesWhatDiffers(t *testing.T) {
	list, path := everyNthWord(100), filepath.Join(t.TempDir(), "m.safetensors")
	interrupt(t, must(New(list, small, nil)), path, 2)
	weights := slices.Repeat([]float64{1}, len(list.Words))
	weights[3] = 5
	for want, c := range map[string]struct {
		list     *corpus.List
		settings Settings
	}{
		"--width is 32, and the saved run has 24": {list, Settings{Width: 32}},
		"--dropout is 0,":                         {list, Settings{Dropout: new(0.0)}},
		`the list has "wug"`:                      {must(corpus.NewList(append(slices.Clone(list.Words), "wug"), nil)), small},
		fmt.Sprintf("had %q", list.Words[0]):      {must(corpus.NewList(list.Words[1:], nil)), small},
		"weights are not those":                   {must(corpus.NewList(list.Words, weights)), small},
	} {
		if _, err := Resume(c.list, c.settings, must(modelfile.ReadResume(path))); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestTheBestEpochIsKept(t *testing.T) {
	// Long training on few words overfits, so the best epoch is not the last.
	settings := Settings{Width: 64, Epochs: 60, Rate: 0.02, Dropout: new(0.0), Holdout: new(0.5)}
	run := must(New(everyNthWord(300), settings, nil))
	run.recipe.Taught = 0
	var bestBias []float32
	f := must(run.Train(context.Background(), nil, 0, Observer{Epoch: func(e Epoch, _ lm.Model, f *modelfile.File) {
		if e.Best {
			bestBias = slices.Clone(f.Tensors["output.bias"].Floats)
		}
	}}))
	if f.History.Kept == settings.Epochs || !slices.Equal(bestBias, f.Tensors["output.bias"].Floats) {
		t.Errorf("kept epoch %d, or not its weights", f.History.Kept)
	}
	for i, epoch := range f.History.Epochs {
		if epoch.Validation < keptLoss(f) {
			t.Errorf("epoch %d is better than the kept one", i+1)
		}
	}
}

func TestAnExplosionCostsNothing(t *testing.T) {
	for _, rate := range []float64{50, 1e30} {
		settings, notices := small, 0
		settings.Rate = rate
		f := trained(everyNthWord(30), settings, nil, 0, Observer{Notice: func(string) { notices++ }})
		if notices == 0 || len(f.History.Epochs) != settings.Epochs || !(keptLoss(f) < 2.9) {
			t.Errorf("rate %g: %d notices, history %v", rate, notices, f.History)
		}
	}
}

func TestDefaultsBeatTheNGram(t *testing.T) {
	run := must(New(everyNthWord(40), Settings{Width: 64, Holdout: new(0.3)}, nil))
	f := must(run.Train(context.Background(), nil, 0, Observer{}))
	tokens, _ := tokensAndWeights(run.words.training)
	for order := 3; order <= 7; order++ {
		rival := must(ngram.Train(context.Background(), f.Alphabet, tokens, nil, ngram.Options{Order: order}))
		if loss := must(run.words.validate(context.Background(), rival, 1)); loss <= keptLoss(f) {
			t.Errorf("order %d has a loss of %.3f, and the LSTM %.3f", order, loss, keptLoss(f))
		}
	}
}

func TestAdaptingKeepsTheOldAndLearnsNewLetters(t *testing.T) {
	parent := trained(everyNthWord(15), Settings{Width: 32, Epochs: 8}, nil, 0, Observer{})
	var words []string
	for _, word := range everyNthWord(127).Words {
		words = append(words, word+"é")
	}
	list, settings := must(corpus.NewList(words, nil)), Settings{Width: 32, Epochs: 10, Holdout: new(0.3)}
	adapted, fresh := trained(list, settings, parent, 0, Observer{}), trained(list, settings, nil, 0, Observer{})
	if _, ok := adapted.Alphabet.Token("é"); !ok || !slices.Equal(adapted.Inherited, parent.Words) {
		t.Error("the new letter or the parent's words are missing")
	}
	if keptLoss(adapted) >= keptLoss(fresh) {
		t.Errorf("adapting gave %.3f, and starting afresh %.3f", keptLoss(adapted), keptLoss(fresh))
	}
}

func TestStepsHoldEveryWordOnceAndFitTheirGraphs(t *testing.T) {
	list := must(corpus.NewList(append(everyNthWord(200).Words, strings.Repeat("long", 25)), nil))
	w := must(splitList(list, must(lm.AlphabetOf(list.Words)), Recipe{}))
	for _, budget := range []int{1, 40, 750} {
		w.shuffle(1, budget)
		total := 0
		for at := 0; at < len(w.order); {
			s := w.next(at, budget)
			for lane := range 2 {
				rows := 0
				for _, word := range s.cut(lane, 2) {
					rows += characters(word)
				}
				if total += rows; rows > budget/2+w.longest {
					t.Fatalf("budget %d: a lane has %d characters", budget, rows)
				}
			}
			at += len(s.words)
		}
		if total != w.characters {
			t.Errorf("budget %d: %d characters of %d", budget, total, w.characters)
		}
	}
}

type valueGrad struct{ value, grad *tensor.Dense }

func (v valueGrad) Value() gorgonia.Value         { return v.value }
func (v valueGrad) Grad() (gorgonia.Value, error) { return v.grad, nil }

func TestAdamWFollowsItsDefinition(t *testing.T) {
	dense := func(x ...float32) *tensor.Dense { return tensor.New(tensor.WithShape(1, 2), tensor.WithBacking(x)) }
	weights := dense(1, -2)
	solver := newAdamW([]gorgonia.ValueGrad{valueGrad{value: weights}}, func(_ int, do func(int)) { do(0) })
	solver.rate, solver.decay = 0.1, 0.5
	want, mean, variance := []float64{1, -2}, []float64{0, 0}, []float64{0, 0}
	for step, g := range [][]float64{{0.3, -0.1}, {30, 40}, {-0.2, 0}} {
		half := func() gorgonia.ValueGrad { return valueGrad{weights, dense(float32(g[0]/2), float32(g[1]/2))} }
		must(0, solver.Step([]gorgonia.ValueGrad{half(), half()}))
		for i := range want {
			clipped, n := g[i]/max(1, math.Hypot(g[0], g[1])/maxNorm), float64(step+1)
			mean[i], variance[i] = beta1*mean[i]+(1-beta1)*clipped, beta2*variance[i]+(1-beta2)*clipped*clipped
			want[i] -= 0.1 * (0.5*want[i] + mean[i]/(1-math.Pow(beta1, n))/(math.Sqrt(variance[i]/(1-math.Pow(beta2, n)))+epsilon))
			if got := weights.Float32s()[i]; math.Abs(float64(got)-want[i]) > 1e-5 {
				t.Fatalf("step %d: weight %d is %v, want %v", step, i, got, want[i])
			}
		}
	}
	before := slices.Clone(weights.Float32s())
	err := solver.Step([]gorgonia.ValueGrad{valueGrad{weights, dense(float32(math.NaN()), 0)}})
	if !errors.Is(err, errNotFinite) || !slices.Equal(before, weights.Float32s()) {
		t.Errorf("a NaN gave %v and weights %v", err, weights)
	}
}

// The files in testdata are from the first release of format 1. They must never be made again.
func TestAFormat1RunResumes(t *testing.T) {
	path := filepath.Join(t.TempDir(), "m.safetensors")
	must(0, os.WriteFile(path+".resume", must(os.ReadFile("testdata/format1.safetensors.resume")), 0o600))
	state := must(modelfile.ReadResume(path))
	run := must(Resume(must(corpus.NewList(state.Words, nil)), Settings{}, state))
	if done := run.Plan().Done; done < 0.5 || done > 0.9 {
		t.Fatalf("the run is at %v", done)
	}
	epochs := interrupt(t, run, path, -1).History.Epochs
	if len(epochs) != 8 || epochs[7].Training >= epochs[3].Training {
		t.Errorf("history %v", epochs)
	}
}

func BenchmarkEpoch(b *testing.B) {
	for _, width := range []int{128, 256, 1024} {
		b.Run(fmt.Sprint(width), func(b *testing.B) {
			list := corpus.English()
			if width == 1024 {
				list = everyNthWord(8)
			}
			run := must(New(list, Settings{Width: width, Batch: 50, Epochs: b.N}, nil))
			must(run.Train(context.Background(), nil, 0, Observer{}))
			b.ReportMetric(float64(b.N*run.Plan().Characters)/b.Elapsed().Seconds(), "chars/s")
		})
	}
}
