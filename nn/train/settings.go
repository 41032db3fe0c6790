package train

import (
	"cmp"
	"fmt"
	"math"

	"github.com/pbnjay/memory"

	"github.com/wugsmith/wugsmith/nn/lstm"
)

// Limits on a network and a step.
const (
	MaxLayers = 16
	MaxWidth  = 8192
	MaxStep   = 1 << 20 // batch × seq
	MaxEpochs = 100_000
)

// Settings are a user's choices. Whatever is zero or nil follows from the list and the network.
type Settings struct {
	Layers, Width int
	Seq, Batch    int // a step takes Batch × Seq characters, and gradients flow back Seq
	Epochs        int
	Rate          float64  // the highest learning rate
	Dropout       *float64 // of each layer's output and of the recurrent weights
	Holdout       *float64 // the share of the list kept for validation
	Seed          uint64
}

// Validate reports a setting that is out of range.
func (s Settings) Validate() error {
	for _, limit := range []struct {
		flag       string
		value, max int
	}{
		{"layers", s.Layers, MaxLayers}, {"width", s.Width, MaxWidth}, {"epochs", s.Epochs, MaxEpochs},
		{"seq", s.Seq, MaxStep}, {"batch", s.Batch, MaxStep},
	} {
		if limit.value < 0 || limit.value > limit.max {
			return fmt.Errorf("--%s is %d; choose from 1 to %d", limit.flag, limit.value, limit.max)
		}
	}
	switch {
	case cmp.Or(s.Batch, defaultBatch)*cmp.Or(s.Seq, defaultSeq) > MaxStep:
		return fmt.Errorf("--batch × --seq is over %d characters a step; lower one", MaxStep)
	case !(s.Rate >= 0 && s.Rate <= math.MaxFloat32):
		return fmt.Errorf("--lr is %v; choose a positive number, such as 0.005", s.Rate)
	case s.Dropout != nil && !(*s.Dropout >= 0 && *s.Dropout < 1):
		return fmt.Errorf("--dropout is %v; choose a share from 0 to below 1", *s.Dropout)
	case s.Holdout != nil && !(*s.Holdout >= 0 && *s.Holdout < 1):
		return fmt.Errorf("--holdout is %v; choose a share from 0 to below 1", *s.Holdout)
	}
	return nil
}

// checkMemory refuses a run that the machine cannot hold.
func checkMemory(shape lstm.Shape, rows int) error {
	// For each weight: itself, its gradient, two averages, the best so far and a packed copy.
	floats := 6*shape.Parameters() + rows*((12*shape.Layers+20)*shape.Width+5*shape.Letters)
	const gigabyte = 1e9
	if need, have := 4*float64(floats), float64(memory.TotalMemory()); have > 0 && need > 0.9*have {
		return fmt.Errorf("this run needs %.1f GB of memory, and the machine has %.1f; lower --width, --layers or --batch",
			need/gigabyte, have/gigabyte)
	}
	return nil
}
