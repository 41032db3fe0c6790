package train

import (
	"strings"
	"testing"

	"github.com/pbnjay/memory"

	"github.com/wugsmith/wugsmith/corpus"
)

func TestANetworkTooLargeForMemoryIsRefused(t *testing.T) {
	if have := memory.TotalMemory(); have == 0 || have > 1<<40 {
		t.Skip("the largest network might fit")
	}
	_, err := New(corpus.English(), Settings{Layers: MaxLayers, Width: MaxWidth, Batch: 20_000}, nil)
	if err == nil || !strings.Contains(err.Error(), "GB of memory") {
		t.Errorf("got %v", err)
	}
}
