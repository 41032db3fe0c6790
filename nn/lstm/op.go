package lstm

import (
	"fmt"
	"hash"
	"hash/fnv"

	"github.com/chewxy/hm"
	"gorgonia.org/gorgonia"
	"gorgonia.org/tensor"

	"github.com/wugsmith/wugsmith/internal/kernel"
)

// A stage is the arithmetic of one fused op. It owns its results, and uses only the rows that the batch fills.
type stage interface {
	// forward returns the output, which for the loss is a single number.
	forward(inputs []kernel.Matrix) kernel.Matrix
	// backward returns the gradient of each input. It runs after forward, whose leftovers it may use up.
	backward(inputs []kernel.Matrix, dOutput kernel.Matrix) []kernel.Matrix
}

// An op is a Gorgonia operation with a fixed shape, which hands out memory that it owns.
//
// It stays clear of Gorgonia's in-place and preallocation paths, which copy or reallocate whole weight
// matrices at every step. Its name must be unique: Gorgonia merges nodes whose hashes are equal.
type op struct {
	name     string
	operands gorgonia.Nodes
	shape    tensor.Shape
	do       func(inputs []kernel.Matrix) kernel.Matrix
	result   *tensor.Dense
}

func (o *op) Arity() int            { return len(o.operands) }
func (o *op) ReturnsPtr() bool      { return false }
func (o *op) CallsExtern() bool     { return false }
func (o *op) OverwritesInput() int  { return -1 }
func (o *op) String() string        { return o.name }
func (o *op) WriteHash(h hash.Hash) { fmt.Fprint(h, o.name) }

func (o *op) InferShape(...gorgonia.DimSizer) (tensor.Shape, error) { return o.shape.Clone(), nil }

func (o *op) Hashcode() uint32 {
	h := fnv.New32a()
	o.WriteHash(h)
	return h.Sum32()
}

func (o *op) Type() hm.Type {
	var types []hm.Type
	for _, operand := range o.operands {
		types = append(types, operand.Type())
	}
	if o.shape.IsScalar() {
		return hm.NewFnType(append(types, tensor.Float32)...)
	}
	return hm.NewFnType(append(types, gorgonia.TensorType{Dims: o.shape.Dims(), Of: tensor.Float32})...)
}

func (o *op) Do(values ...gorgonia.Value) (gorgonia.Value, error) {
	inputs := make([]kernel.Matrix, len(values))
	for i, value := range values {
		switch v := value.(type) {
		case *tensor.Dense:
			inputs[i] = matrixOf(v.Shape(), v.Float32s())
		case *gorgonia.F32:
			inputs[i] = kernel.RowVector([]float32{float32(*v)})
		default:
			return nil, fmt.Errorf("%s cannot take a %T", o.name, value)
		}
	}
	output := o.do(inputs)
	if o.shape.IsScalar() {
		return gorgonia.NewF32(output.Data[0]), nil
	}
	if o.result == nil {
		o.result = tensor.New(tensor.WithShape(o.shape...), tensor.WithBacking(output.Data[:o.shape.TotalSize()]))
	}
	return o.result, nil
}

// A fusedOp is a stage as an op that Gorgonia can differentiate.
type fusedOp struct {
	op
	stage stage
}

func applyStage(name string, s stage, shape tensor.Shape, operands ...*gorgonia.Node) (*gorgonia.Node, error) {
	return gorgonia.ApplyOp(&fusedOp{op{name: name, operands: operands, shape: shape, do: s.forward}, s}, operands...)
}

func (f *fusedOp) DiffWRT(inputs int) []bool {
	all := make([]bool, inputs)
	for i := range all {
		all[i] = true
	}
	return all
}

// SymDiff adds one node that runs the whole backward pass and yields the first input's gradient,
// and after it a node for each other input, which only hands out what that pass left.
func (f *fusedOp) SymDiff(inputs gorgonia.Nodes, output, dOutput *gorgonia.Node) (gorgonia.Nodes, error) {
	var gradients []kernel.Matrix
	nodes := make(gorgonia.Nodes, len(inputs))
	for i, input := range inputs {
		o := &op{name: fmt.Sprintf("%s gradient %d", f.name, i), shape: input.Shape()}
		if i == 0 {
			// The output is an operand so that the forward pass comes first.
			o.operands = append(gorgonia.Nodes{dOutput, output}, inputs...)
			o.do = func(in []kernel.Matrix) kernel.Matrix {
				gradients = f.stage.backward(in[2:], in[0])
				return gradients[0]
			}
		} else {
			o.operands = nodes[:1]
			o.do = func([]kernel.Matrix) kernel.Matrix { return gradients[i] }
		}
		var err error
		if nodes[i], err = gorgonia.ApplyOp(o, o.operands...); err != nil {
			return nil, err
		}
	}
	return nodes, nil
}
