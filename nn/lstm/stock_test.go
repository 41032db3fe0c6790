package lstm

import (
	"fmt"
	"slices"
	"testing"

	g "gorgonia.org/gorgonia"
	"gorgonia.org/tensor"

	"github.com/wugsmith/wugsmith/lm"
)

// stockResult runs one word through an LSTM made of Gorgonia's own ops, in float64, one window at a time.
// It has a matrix for each gate and spells out the softmax, since Gorgonia's Slice and SoftMax go wrong.
func stockResult(t *testing.T, shape Shape, tensors lm.Tensors, word lm.Word, window int) result {
	tokens := slices.Concat([]lm.Token{lm.Boundary}, word.Tokens, []lm.Token{lm.Boundary})
	states := make([][]float64, 2*shape.Layers)
	for i := range states {
		states[i] = make([]float64, shape.Width)
	}
	total := result{}
	for from := 0; from < len(tokens)-1; from += window {
		total.add(stockWindow(t, shape, tensors, tokens[from:min(from+window+1, len(tokens))], float64(word.Weight), states))
	}
	return total
}

// stockWindow starts from the states, and leaves the last ones there.
func stockWindow(t *testing.T, shape Shape, tensors lm.Tensors, tokens []lm.Token, weight float64, states [][]float64) result {
	graph, inputs := g.NewGraph(), 0
	input := func(data []float64, dims ...int) *g.Node {
		inputs++
		value := tensor.New(tensor.WithShape(dims...), tensor.WithBacking(slices.Clone(data)))
		return g.NewTensor(graph, tensor.Float64, len(dims), g.WithShape(dims...), g.WithName(fmt.Sprint("input", inputs)), g.WithValue(value))
	}
	oneHot := func(token lm.Token) *g.Node {
		data := make([]float64, shape.Letters)
		data[token] = 1
		return input(data, shape.Letters)
	}
	add := func(a, b *g.Node) *g.Node { return g.Must(g.Add(a, b)) }
	times := func(a, b *g.Node) *g.Node { return g.Must(g.HadamardProd(a, b)) }
	product := func(a, b *g.Node) *g.Node { return g.Must(g.Mul(a, b)) }

	pieces := map[string]g.Nodes{}
	var weights g.Nodes
	for _, spec := range shape.tensors() {
		n := 4
		if spec.dims[0] == shape.Letters {
			n = 1
		}
		for piece := range slices.Chunk(float64s(tensors[spec.name].Floats), spec.size()/n) {
			pieces[spec.name] = append(pieces[spec.name], input(piece, append([]int{spec.dims[0] / n}, spec.dims[1:]...)...))
		}
		weights = append(weights, pieces[spec.name]...)
	}
	var state g.Nodes
	for _, s := range states {
		state = append(state, input(s, shape.Width))
	}

	loss := g.NewConstant(0.0)
	for i, token := range tokens[:len(tokens)-1] {
		x := product(oneHot(token), pieces[embeddingWeight][0])
		for layer := range shape.Layers {
			names := layerTensors(layer)
			gate := func(k int, activate func(*g.Node) (*g.Node, error)) *g.Node {
				sum := add(product(pieces[names[0]][k], x), product(pieces[names[1]][k], state[2*layer]))
				return g.Must(activate(add(add(sum, pieces[names[2]][k]), pieces[names[3]][k])))
			}
			cell := add(times(gate(1, g.Sigmoid), state[2*layer+1]), times(gate(0, g.Sigmoid), gate(2, g.Tanh)))
			x = times(gate(3, g.Sigmoid), g.Must(g.Tanh(cell)))
			state[2*layer], state[2*layer+1] = x, cell
		}
		logits := add(product(pieces[outputWeight][0], x), pieces[outputBias][0])
		picked := g.Must(g.Sum(times(logits, oneHot(tokens[i+1]))))
		loss = add(loss, g.Must(g.Sub(g.Must(g.Log(g.Must(g.Sum(g.Must(g.Exp(logits)))))), picked)))
	}
	if _, err := g.Grad(loss, weights...); err != nil {
		t.Fatal(err)
	}
	// TraceExec keeps a copy of each node's value, which in-place ops would overwrite.
	if err := g.NewTapeMachine(graph, g.TraceExec()).RunAll(); err != nil {
		t.Fatal(err)
	}

	for i := range states {
		states[i] = state[i].Value().Data().([]float64)
	}
	r := result{"loss": {weight * loss.Value().Data().(float64)}}
	for name, nodes := range pieces {
		for _, node := range nodes {
			gradient, err := node.Grad()
			if err != nil {
				t.Fatal(err)
			}
			for _, d := range gradient.Data().([]float64) {
				r[name] = append(r[name], weight*d)
			}
		}
	}
	return r
}
