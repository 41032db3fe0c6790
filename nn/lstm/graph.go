package lstm

import (
	"fmt"

	"gorgonia.org/gorgonia"
	"gorgonia.org/tensor"

	"github.com/wugsmith/wugsmith/internal/kernel"
	"github.com/wugsmith/wugsmith/internal/parallel"
	"github.com/wugsmith/wugsmith/lm"
)

// Limits size a graph, whose shapes are fixed.
type Limits struct {
	Rows    int // of a tree
	Streams int // starting states: 1 for words
	Window  int // levels that a gradient flows through
}

// Regularisers keep a network from learning its list by heart.
type Regularisers struct {
	Hidden    float64 // the share of each layer's output that is dropped
	Recurrent float64 // the share of the recurrent weights that is dropped
	// Teacher, if set, supplies the share Taught of each target. It works on words, not on running text.
	Teacher lm.Model
	Taught  float64
}

// A Graph finds the loss of a batch and its gradients. It is not safe for concurrent use.
type Graph struct {
	work    *workspace
	seed    uint64
	layers  []*layer
	top     *crossEntropy
	weights gorgonia.Nodes
	loss    gorgonia.Value
	runTape func() error
}

// NewGraph builds the graph of a network. It works on the tensors themselves, which a solver may change between runs.
func NewGraph(tensors lm.Tensors, limits Limits, rates Regularisers, team *parallel.Team) (*Graph, error) {
	if err := kernel.Err(); err != nil {
		return nil, err
	}
	shape, err := ShapeOf(tensors)
	if err != nil {
		return nil, err
	}
	g := &Graph{work: newWorkspace(shape, limits, team)}
	b := builder{Graph: g, nodes: gorgonia.NewGraph(), tensors: tensors}

	embedding := newEmbedding(g.work, shape)
	x := b.apply("embedding", embedding, embedding.output, b.weightsNamed(embeddingWeight)...)
	for i := range shape.Layers {
		l, names := newLayer(g.work, shape, i == 0, b.dropout(rates.Recurrent, shape.Width)), layerTensors(i)
		g.layers = append(g.layers, l)
		x = b.apply(fmt.Sprint("layer ", i), l, l.output, append(gorgonia.Nodes{x}, b.weightsNamed(names[:]...)...)...)
		x = b.dropped(x, rates.Hidden, shape.Width)
	}
	if b.err != nil {
		return nil, b.err
	}
	operands := append(gorgonia.Nodes{x}, b.weightsNamed(outputWeight, outputBias)...)
	g.top = newCrossEntropy(g.work, shape, newTeacher(rates.Teacher, rates.Taught, limits.Rows))
	loss, err := applyStage("cross-entropy", g.top, tensor.ScalarShape(), operands...)
	if err != nil {
		return nil, err
	}
	if _, err := gorgonia.Grad(loss, g.weights...); err != nil {
		return nil, err
	}
	gorgonia.Read(loss, &g.loss)
	g.runTape, err = compile(b.nodes)
	return g, err
}

// Weights returns the nodes of the network's tensors, each under its name. After Run they have gradients.
func (g *Graph) Weights() gorgonia.Nodes { return g.weights }

// Run returns the loss of a batch: -ln p of each target, times its count. The seed decides what is dropped.
func (g *Graph) Run(tree *lm.Tree, seed uint64) (float64, error) {
	if len(tree.Rows) > g.work.Rows {
		return 0, fmt.Errorf("a batch of %d rows does not fit a graph of %d", len(tree.Rows), g.work.Rows)
	}
	g.seed = seed
	g.work.set(tree)
	if err := g.runTape(); err != nil {
		return 0, err
	}
	for _, l := range g.layers {
		l.keepLastLevel()
	}
	return float64(*g.loss.(*gorgonia.F32)), nil
}

// DataLoss returns what the last run's loss would have been without a teacher.
func (g *Graph) DataLoss() float64 { return g.top.dataLoss }

// Carried returns the memory that holds, for each layer, the states that running text goes on from.
func (g *Graph) Carried() [][]float32 {
	var states [][]float32
	for _, l := range g.layers {
		states = append(states, l.start.Data)
	}
	return states
}

// A builder adds nodes to a graph until one fails.
type builder struct {
	*Graph
	nodes    *gorgonia.ExprGraph
	tensors  lm.Tensors
	dropouts uint64
	err      error
}

func (b *builder) weightsNamed(names ...string) gorgonia.Nodes {
	for _, name := range names {
		t := b.tensors[name]
		value := tensor.New(tensor.WithShape(t.Shape...), tensor.WithBacking(t.Floats))
		b.weights = append(b.weights, gorgonia.NewTensor(b.nodes, tensor.Float32, len(t.Shape),
			gorgonia.WithShape(t.Shape...), gorgonia.WithName(name), gorgonia.WithValue(value)))
	}
	return b.weights[len(b.weights)-len(names):]
}

func (b *builder) apply(name string, s stage, output kernel.Matrix, operands ...*gorgonia.Node) (node *gorgonia.Node) {
	if b.err == nil {
		node, b.err = applyStage(name, s, tensor.Shape{output.Rows, output.Stride}, operands...)
	}
	return node
}

func (b *builder) dropout(rate float64, width int) *dropout {
	b.dropouts++
	return newDropout(rate, width, b.dropouts, &b.seed)
}

func (b *builder) dropped(x *gorgonia.Node, rate float64, cols int) *gorgonia.Node {
	drop := b.dropout(rate, cols)
	if drop == nil {
		return x
	}
	s := newDropoutStage(b.work, drop, cols)
	return b.apply(fmt.Sprint("dropout ", b.dropouts), s, s.output, x)
}
