package lstm

import (
	"fmt"
	"slices"
	"sync"
	"unsafe"

	"github.com/wugsmith/wugsmith/internal/kernel"
	"github.com/wugsmith/wugsmith/lm"
)

// stripe is how many units Step takes through both products and the gates at a time, so that they stay in cache.
const stripe = 8 * block

// A Model runs a trained network. It is an [lm.Embedder].
type Model struct {
	alphabet  *lm.Alphabet
	shape     Shape
	embedding kernel.Matrix // letters × embedding, padded
	layers    []packedLayer
	output    kernel.Right // units × letters
	bias      []float32    // letters, padded
	scratches *sync.Pool   // a pointer, since the runtime keeps a used pool, and whatever holds it, alive for a while
}

type packedLayer struct {
	input, recurrent kernel.Right
	bias             []float32
}

// Load returns the network that the tensors hold. It keeps copies of them.
func Load(alphabet *lm.Alphabet, tensors lm.Tensors) (*Model, error) {
	if err := kernel.Err(); err != nil {
		return nil, err
	}
	shape, err := ShapeOf(tensors)
	if err != nil {
		return nil, err
	}
	if shape.Letters != alphabet.Len() {
		return nil, fmt.Errorf("the network has %d letters, and its alphabet %d", shape.Letters, alphabet.Len())
	}
	m := &Model{alphabet: alphabet, shape: shape, scratches: &sync.Pool{}}
	embedding := matrixNamed(tensors, embeddingWeight)
	m.embedding = kernel.NewMatrix(shape.Letters, shape.Embedding).ColRange(0, kernel.RoundUp(shape.Embedding, block))
	for letter := range shape.Letters {
		copy(m.embedding.Row(letter), embedding.Row(letter))
	}
	for layer := range shape.Layers {
		names := layerTensors(layer)
		input := weights{Matrix: matrixNamed(tensors, names[0]), gated: true}
		recurrent := weights{Matrix: matrixNamed(tensors, names[1]), gated: true}
		bias := input.sumBiases(kernel.Floats(input.outputs()), matrixNamed(tensors, names[2]), matrixNamed(tensors, names[3]))
		m.layers = append(m.layers, packedLayer{input.packed(), recurrent.packed(), bias})
	}
	output := weights{Matrix: matrixNamed(tensors, outputWeight)}
	m.output = output.packed()
	m.bias = output.sumBiases(kernel.Floats(output.outputs()), matrixNamed(tensors, outputBias))
	return m, nil
}

// Alphabet returns the model's letters.
func (m *Model) Alphabet() *lm.Alphabet { return m.alphabet }

// StateSize is room for each layer's hidden and cell states.
func (m *Model) StateSize() int { return 2 * m.shape.Layers * m.shape.units() }

func (m *Model) layerState(state lm.State, layer int) (hidden, cell []float32) {
	floats := unsafe.Slice((*float32)(unsafe.Pointer(unsafe.SliceData(state))), len(state))
	units := m.shape.units()
	return floats[2*layer*units:][:units], floats[(2*layer+1)*units:][:units]
}

// Embed returns the top layer's hidden state.
func (m *Model) Embed(state lm.State) []float32 {
	hidden, _ := m.layerState(state, m.shape.Layers-1)
	return slices.Clone(hidden[:m.shape.Width])
}

// A scratch is the memory of one call of Step.
type scratch struct {
	cells
	letters         letters
	ownRow          []int
	embedded, below kernel.Left
	product, shared kernel.Matrix // row × the gates of a stripe
	logits          kernel.Matrix
	gates           []float32 // of a stripe; nothing reads them
	sums            kernel.Lanes
}

func (m *Model) scratchFor(rows int) *scratch {
	if s, ok := m.scratches.Get().(*scratch); ok && len(s.hidden) >= rows {
		return s
	}
	rows = kernel.RoundUp(rows, 32)
	units := m.shape.units()
	return &scratch{
		cells: cells{
			past:   kernel.NewLeft(rows, units),
			before: make([][]float32, rows), hidden: make([][]float32, rows), after: make([][]float32, rows),
		},
		embedded: kernel.NewLeft(rows, m.embedding.Cols), below: kernel.NewLeft(rows, units),
		letters: letters{known: make([]int, m.shape.Letters)}, ownRow: countTo(rows), gates: kernel.Floats(4 * stripe),
		product: kernel.NewMatrix(rows, 4*stripe), shared: kernel.NewMatrix(rows, 4*stripe),
		logits: kernel.NewMatrix(rows, m.shape.Letters),
	}
}

// Step implements [lm.Model].
func (m *Model) Step(edges []lm.Edge) {
	rows := len(edges)
	if rows == 0 {
		return
	}
	s := m.scratchFor(rows)
	defer m.scratches.Put(s)

	s.firstChild = s.firstChild[:0]
	s.letters.reset()
	for row := range edges {
		if row == 0 || &edges[row].From[0] != &edges[row-1].From[0] {
			s.firstChild = append(s.firstChild, row)
		}
		s.letters.add(edges[row].Token)
	}
	s.firstChild = append(s.firstChild, rows)

	input := s.embedded.RowRange(0, len(s.letters.tokens))
	for row, token := range s.letters.tokens {
		input.Set(row, 0, kernel.RowVector(m.embedding.Row(int(token))))
	}
	s.inputRow = s.letters.places
	for layer := range m.layers {
		m.stepLayer(s, layer, input, edges)
		input, s.inputRow = s.below.RowRange(0, rows), s.ownRow
		for row, hidden := range s.hidden[:rows] {
			input.Set(row, 0, kernel.RowVector(hidden))
		}
	}

	logits := s.logits.RowRange(0, rows)
	kernel.Product(logits, input, m.output)
	for row := range edges {
		kernel.AddRows(logits.Row(row), kernel.RowVector(m.bias))
		kernel.LogSoftmax(edges[row].LogProbs, logits.Row(row), &s.sums)
	}
}

func (m *Model) stepLayer(s *scratch, layer int, input kernel.Left, edges []lm.Edge) {
	packed, families := &m.layers[layer], span{0, len(s.firstChild) - 1}
	s.recurrent, s.bias = packed.recurrent, packed.bias
	for f, row := range s.firstChild[:families.hi] {
		hidden, cell := m.layerState(edges[row].From, layer)
		s.past.Set(f, 0, kernel.RowVector(hidden))
		s.before[f] = cell
	}
	for row := range edges {
		s.hidden[row], s.after[row] = m.layerState(edges[row].To, layer)
	}
	for lo := 0; lo < m.shape.units(); lo += stripe {
		units := span{lo, min(lo+stripe, m.shape.units())}
		cols := units.times(4)
		product := view(s.product, span{0, input.Rows()}, span{0, cols.len()})
		kernel.Product(product, input, packed.input.ColRange(cols.lo, cols.hi))
		s.step(families, units, product, view(s.shared, families, span{0, cols.len()}), kernel.Matrix{Data: s.gates, Cols: cols.len()})
	}
}
