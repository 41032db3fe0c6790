// Package lm defines what every word generator shares: the alphabet, the model interface and the prefix tree.
//
// A word starts from the zero state, is fed the [Boundary] and then its letters, and ends when the model
// predicts the Boundary again. Its score is -ln p summed over its letters and its end.
package lm

// A State is what a model remembers of a prefix: Model.StateSize words that only the model can read.
// All zeros is the state before a word starts. States belong to the caller, who may copy and keep them.
type State []uint32

// An Edge asks a model to extend one prefix by one token.
type Edge struct {
	From  State // read; siblings share it
	Token Token // read

	To       State     // written in full; never the same memory as any From
	LogProbs []float32 // written in full: ln p of each next token, -Inf where it cannot follow
}

// A Model predicts the next token of a word. It is safe for concurrent use.
type Model interface {
	Alphabet() *Alphabet
	StateSize() int
	// Step fills in every edge, on the calling goroutine. An edge's result does not depend on the others,
	// but large batches are cheaper, and so are neighbouring edges that share one From.
	Step(edges []Edge)
}

// An Embedder is a model whose states are points in a space, where near means alike.
type Embedder interface {
	Model
	// Embed returns a copy of the state's coordinates.
	Embed(State) []float32
}

// Start returns the edge that begins a word, with room for its results.
func Start(m Model) Edge {
	return Edge{
		From:     make(State, m.StateSize()),
		Token:    Boundary,
		To:       make(State, m.StateSize()),
		LogProbs: make([]float32, m.Alphabet().Len()),
	}
}
