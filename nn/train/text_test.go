package train

import (
	"bytes"
	"context"
	"math/rand/v2"
	"path/filepath"
	"strings"
	"testing"

	"github.com/wugsmith/wugsmith/corpus"
	"github.com/wugsmith/wugsmith/internal/modelfile"
	"github.com/wugsmith/wugsmith/lm"
)

// echoes is a text of words such as "axa" and "bxb", whose last letter only memory can predict.
func echoes(words int) *corpus.List {
	rng := rand.New(rand.NewPCG(1, 2))
	var text strings.Builder
	for range words {
		text.WriteString([]string{"axa ", "bxb "}[rng.IntN(2)])
	}
	return must(corpus.NewText(context.Background(), text.String()))
}

func TestStateIsCarriedBetweenWindows(t *testing.T) {
	// Memory leaves ln 2 a word, or 0.173 a character. Windows of 3 that started from nothing would lose twice that.
	f := trained(echoes(3000), Settings{Width: 32, Seq: 3, Batch: 40, Epochs: 12, Rate: 0.02, Dropout: new(0.0)}, nil, 0, Observer{})
	if loss := f.History.Epochs[11].Training; loss > 0.2 {
		t.Errorf("the training loss is %v", loss)
	}
}

func TestStreamsRunOnAndStartAfreshBeforeAWord(t *testing.T) {
	run := must(New(echoes(2000), Settings{Seq: 50, Batch: 2}, nil))
	text := run.material.(*runningText)
	text.shuffle(1, 0)
	ring, streams, starts := strings.Repeat(run.list.Text, 2), make([]string, 2), 0
	for at := range text.extent().places {
		var tree lm.Tree
		text.lesson(at).fill(&tree, 0, 1)
		if !tree.Carried {
			clear(streams)
			starts++
		}
		for i, window := range text.window {
			streams[i] += run.model.Alphabet.Decode(window[1:])
			if tree.Carried == (window[0] == lm.Boundary) || streams[i][0] != ' ' || !strings.Contains(ring, streams[i]) {
				t.Fatalf("at step %d, stream %d has read %q", at, i, streams[i])
			}
		}
	}
	if starts != 4 {
		t.Errorf("the streams started %d times", starts)
	}
}

func TestResumingTextEndsWhereAnUnbrokenRunDoes(t *testing.T) {
	list, settings := echoes(500), Settings{Width: 24, Seq: 16, Batch: 9, Epochs: 2, Holdout: new(0.1)}
	path := filepath.Join(t.TempDir(), "m.safetensors")
	got := interrupt(t, must(New(list, settings, nil)), path, 5)
	if _, err := Resume(echoes(501), Settings{}, must(modelfile.ReadResume(path))); err == nil || !strings.Contains(err.Error(), "the text is not") {
		t.Errorf("another text gave %v", err)
	}
	for got == nil {
		got = interrupt(t, must(Resume(list, Settings{}, must(modelfile.ReadResume(path)))), path, 5)
	}
	if !bytes.Equal(encoded(got), encoded(trained(list, settings, nil, 1, Observer{}))) {
		t.Error("stopping changed the model")
	}
}
