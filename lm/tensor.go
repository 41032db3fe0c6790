package lm

import "slices"

// A Tensor is a row-major array that a model stores. Exactly one of its slices is set.
type Tensor struct {
	Shape  []int
	Floats []float32
	Ints   []int32
}

// Tensors holds a model's stored arrays by name.
type Tensors map[string]Tensor

// Clone returns a copy that shares no numbers with ts.
func (ts Tensors) Clone() Tensors {
	clone := make(Tensors, len(ts))
	for name, t := range ts {
		clone[name] = Tensor{t.Shape, slices.Clone(t.Floats), slices.Clone(t.Ints)}
	}
	return clone
}

// CopyFrom overwrites the numbers with those of tensors that have the same names and shapes.
func (ts Tensors) CopyFrom(src Tensors) {
	for name, t := range ts {
		copy(t.Floats, src[name].Floats)
		copy(t.Ints, src[name].Ints)
	}
}
