package lm

// A Tensor is a row-major array that a model stores. Exactly one of its slices is set.
type Tensor struct {
	Shape  []int
	Floats []float32
	Ints   []int32
}

// Tensors holds a model's stored arrays by name.
type Tensors map[string]Tensor
