// Package modelfile reads and writes models as safetensors files. docs/model-format.md describes them.
package modelfile

import (
	"encoding/json"

	"github.com/wugsmith/wugsmith/lm"
)

// Version is the newest format that this package reads, and the one that it writes.
const Version = 1

// Extension ends the name of a model.
const Extension = ".safetensors"

// The kinds of file.
const (
	LSTM   = "lstm"
	NGram  = "ngram"
	Resume = "resume" // what only an unfinished run needs
)

// A File is a stored model.
type File struct {
	Kind      string
	Alphabet  *lm.Alphabet
	Text      bool // it learned running text, and not single words
	Tensors   lm.Tensors
	Words     []string        // the whole list, sorted
	HeldOut   []string        // those of Words that were kept for validation, sorted
	Inherited []string        // the words of the model that this one was adapted from, sorted
	English   bool            // the embedded English dictionary says which words are real, too
	Settings  json.RawMessage // how it was trained; each kind has its own
	History   History
}

// History records a training run.
type History struct {
	Epochs []Epoch `json:"epochs,omitempty"`
	Kept   int     `json:"kept,omitempty"` // the epoch that the weights are from, counted from 1
}

// An Epoch holds the losses of one pass over the list, in nats a character.
type Epoch struct {
	Training   float64 `json:"training"`
	Validation float64 `json:"validation,omitempty"` // 0 when no words were held out
}

// Names of metadata entries and of the tensors that hold words.
const (
	keyVersion  = "format_version"
	keyChecksum = "checksum"
	keyKind     = "kind"
	keyAlphabet = "alphabet"
	keyUnit     = "unit"
	keyText     = "running_text"
	keyEnglish  = "english_dictionary"
	keySettings = "settings"
	keyHistory  = "history"

	tensorWords     = "words"
	tensorHeldOut   = "words.held_out"
	tensorInherited = "words.inherited"
	tensorParts     = "parts"
)
