// Package lstm is the character LSTM. A [Graph] trains it as a Gorgonia graph of fused ops, and a [Model] runs it.
//
// Both work on the tensors of a checkpoint, which have PyTorch's names and layout, and both take
// their LSTM step from step.go.
package lstm

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/wugsmith/wugsmith/internal/kernel"
	"github.com/wugsmith/wugsmith/lm"
)

// A Shape is the size of a network.
type Shape struct {
	Letters   int // the boundary among them
	Embedding int
	Width     int
	Layers    int
}

// The tensors that have a row for each letter.
const (
	embeddingWeight = "embedding.weight"
	outputWeight    = "output.weight"
	outputBias      = "output.bias"
)

// layerTensors names a layer's input weights, recurrent weights and their two biases.
func layerTensors(layer int) [4]string {
	var names [4]string
	for i, kind := range []string{"weight_ih", "weight_hh", "bias_ih", "bias_hh"} {
		names[i] = fmt.Sprintf("lstm.%s_l%d", kind, layer)
	}
	return names
}

type tensorSpec struct {
	name string
	dims []int
}

func (s Shape) tensors() []tensorSpec {
	specs := []tensorSpec{{embeddingWeight, []int{s.Letters, s.Embedding}}}
	for layer, inputs := 0, s.Embedding; layer < s.Layers; layer, inputs = layer+1, s.Width {
		names, gates := layerTensors(layer), 4*s.Width
		specs = append(specs,
			tensorSpec{names[0], []int{gates, inputs}}, tensorSpec{names[1], []int{gates, s.Width}},
			tensorSpec{names[2], []int{gates}}, tensorSpec{names[3], []int{gates}})
	}
	return append(specs, tensorSpec{outputWeight, []int{s.Letters, s.Width}}, tensorSpec{outputBias, []int{s.Letters}})
}

func (t tensorSpec) size() int {
	n := 1
	for _, dim := range t.dims {
		n *= dim
	}
	return n
}

// Parameters counts the weights.
func (s Shape) Parameters() int {
	n := 0
	for _, spec := range s.tensors() {
		n += spec.size()
	}
	return n
}

// units is the width in whole blocks. The extra units have no weights, so they stay zero.
func (s Shape) units() int { return kernel.RoundUp(s.Width, kernel.Block) }

// Random returns the weights of an untrained network, drawn as PyTorch draws them.
func (s Shape) Random(rng *rand.Rand) lm.Tensors {
	bound := float32(1 / math.Sqrt(float64(s.Width)))
	tensors := lm.Tensors{}
	for _, spec := range s.tensors() {
		data := kernel.Floats(spec.size())
		for i := range data {
			if spec.name == embeddingWeight {
				data[i] = float32(rng.NormFloat64())
			} else {
				data[i] = bound * (2*rng.Float32() - 1)
			}
		}
		tensors[spec.name] = lm.Tensor{Shape: spec.dims, Floats: data}
	}
	return tensors
}

// ShapeOf returns the shape of a network, having checked that the tensors make one.
func ShapeOf(tensors lm.Tensors) (Shape, error) {
	embedding, output := tensors[embeddingWeight].Shape, tensors[outputWeight].Shape
	if len(embedding) != 2 || len(output) != 2 {
		return Shape{}, fmt.Errorf("%s or %s is missing", embeddingWeight, outputWeight)
	}
	s := Shape{Letters: embedding[0], Embedding: embedding[1], Width: output[1], Layers: 1}
	for tensors[layerTensors(s.Layers)[1]].Floats != nil {
		s.Layers++
	}
	var sums kernel.Lanes
	for _, spec := range s.tensors() {
		t := tensors[spec.name]
		if !slices.Equal(t.Shape, spec.dims) || len(t.Floats) != spec.size() || len(t.Floats) == 0 {
			return Shape{}, fmt.Errorf("%s should hold %v floats", spec.name, spec.dims)
		}
		if !(kernel.SumSquares(t.Floats, &sums) < math.MaxFloat32) {
			return Shape{}, fmt.Errorf("%s holds numbers that are not finite", spec.name)
		}
	}
	return s, nil
}

// WithLetters returns a copy of a network with more letters at the end of its alphabet.
// Each new one starts as an average letter, with a little noise to tell it from the others.
func WithLetters(tensors lm.Tensors, letters int, rng *rand.Rand) lm.Tensors {
	grown := lm.Tensors{}
	for name, t := range tensors {
		shape := slices.Clone(t.Shape)
		old, cols := shape[0], len(t.Floats)/shape[0]
		if name == embeddingWeight || name == outputWeight || name == outputBias {
			shape[0] = letters
		}
		data := kernel.Floats(shape[0] * cols)
		copy(data, t.Floats)
		for i := len(t.Floats); i < len(data); i++ {
			for row := range old {
				data[i] += data[row*cols+i%cols] / float32(old)
			}
			if name == embeddingWeight {
				data[i] += 0.3 * float32(rng.NormFloat64())
			}
		}
		grown[name] = lm.Tensor{Shape: shape, Floats: data}
	}
	return grown
}
