package lstm

import (
	"github.com/wugsmith/wugsmith/internal/kernel"
	"github.com/wugsmith/wugsmith/lm"
)

// A span is the numbers from lo up to hi.
type span struct{ lo, hi int }

func (s span) len() int         { return s.hi - s.lo }
func (s span) times(n int) span { return span{s.lo * n, s.hi * n} }

// piece returns the ith of n even pieces.
func (s span) piece(i, n int) span { return span{s.lo + i*s.len()/n, s.lo + (i+1)*s.len()/n} }

func (s span) of(row []float32) []float32 { return row[s.lo:s.hi] }

// letters lists the distinct tokens of a batch, since the first layer needs its input product only once for each.
type letters struct {
	tokens []lm.Token
	places []int // of each row's token in tokens
	known  []int // for each token of the alphabet: its place, if tokens bears that out
}

func (l *letters) reset() { l.tokens, l.places = l.tokens[:0], l.places[:0] }

func (l *letters) add(token lm.Token) {
	if place := l.known[token]; place >= len(l.tokens) || l.tokens[place] != token {
		l.known[token], l.tokens = len(l.tokens), append(l.tokens, token)
	}
	l.places = append(l.places, l.known[token])
}

// countTo returns the numbers from 0 up to n.
func countTo(n int) []int {
	numbers := make([]int, n)
	for i := range numbers {
		numbers[i] = i
	}
	return numbers
}

// cells is one layer's view of a batch. The batch's rows come in families: the children of one parent,
// who share its state and so its recurrent product.
type cells struct {
	firstChild []int        // of each family, and then the number of rows
	recurrent  kernel.Right // units × gates
	bias       []float32    // gates
	inputRow   []int        // of each row, in the input product: on the first layer, rows with one letter share one

	past   kernel.Left // family × units: the parent's hidden state
	before [][]float32 // family × units: its cell state
	hidden [][]float32 // row × units
	after  [][]float32 // row × units: the cell state
}

// step is the LSTM step, for some families and units. The matrices hold only those units' columns:
// input is the input product, shared is room for the families' recurrent product, and gates gets the children's gates.
func (c *cells) step(families, units span, input, shared, gates kernel.Matrix) {
	cols := units.times(4)
	kernel.Product(shared, c.past.RowRange(families.lo, families.hi), c.recurrent.ColRange(cols.lo, cols.hi))
	bias, firstRow := cols.of(c.bias), c.firstChild[families.lo]
	for f := families.lo; f < families.hi; f++ {
		recurrent, before := shared.Row(f-families.lo), units.of(c.before[f])
		for row := c.firstChild[f]; row < c.firstChild[f+1]; row++ {
			kernel.Cell(gates.Row(row-firstRow), input.Row(c.inputRow[row]), recurrent, bias,
				before, units.of(c.after[row]), units.of(c.hidden[row]))
		}
	}
}
