package train

import (
	"context"

	"github.com/wugsmith/wugsmith/lm"
	"github.com/wugsmith/wugsmith/nn/lstm"
)

// Each use of randomness has a stream of its own, so that a run can be resumed without replaying any.
const (
	weightStream uint64 = iota << 56
	holdoutStream
	shuffleStream // plus the epoch
	dropoutStream // plus the epoch and the place in it
)

// Material is what a network learns from, split for training and validation: a word list or running text.
type material interface {
	extent() extent
	// lanes says how many graphs share a step, given how many the network would like, and sizes one of them.
	lanes(wanted int) (int, lstm.Limits)
	// shuffle sets the order of an epoch.
	shuffle(seed uint64, epoch int)
	// lesson returns the step that starts at a place in the epoch.
	lesson(at int) lesson
	// validate returns the loss a character of what is held out, or 0 when nothing is.
	validate(ctx context.Context, model lm.Model, threads int) (float64, error)
}

// An extent is the size of some material.
type extent struct {
	places     int // in an epoch: words, or windows of text
	characters int // in an epoch
	step       int // characters in a step, at most
	heldOut    int // words, or characters of text
}

// A lesson is what one update learns from.
type lesson struct {
	places, characters int
	weight             float64 // of those characters
	fill               func(tree *lm.Tree, lane, lanes int)
}
