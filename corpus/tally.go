package corpus

import (
	"cmp"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/maphash"
	"io"
	"math/bits"
	"slices"
	"strings"
)

// A wordIndex is a hash table of places in a slice of words. It takes a fraction of the memory of a map.
type wordIndex struct {
	words []string
	slots []uint32 // a word's place plus one, or 0; a power of two long and at most half full
}

var hashSeed = maphash.MakeSeed()

func newWordIndex(distinct []string) *wordIndex {
	x := &wordIndex{words: distinct, slots: make([]uint32, 2<<bits.Len(uint(len(distinct))))}
	mask := uint64(len(x.slots) - 1)
	for i, word := range distinct {
		h := maphash.String(hashSeed, word)
		for x.slots[h&mask] != 0 {
			h++
		}
		x.slots[h&mask] = uint32(i + 1)
	}
	return x
}

// slot finds the word's slot, or the empty one where it would go.
func (x *wordIndex) slot(word string) *uint32 {
	for h := maphash.String(hashSeed, word); ; h++ {
		if slot := &x.slots[h&uint64(len(x.slots)-1)]; *slot == 0 || x.words[*slot-1] == word {
			return slot
		}
	}
}

// A tally gathers distinct words and adds up their counts. The zero value is empty.
type tally struct {
	wordIndex
	counts  []float64 // parallel to words; nil until one is above 0
	entries int       // repeats included
	text    strings.Builder
}

var errTooManyWords = fmt.Errorf("more than %s distinct words, the limit: use a part of the list", commas(MaxWords))

func (t *tally) add(word string, count float64) error {
	if 2*len(t.words) >= len(t.slots) {
		t.wordIndex = *newWordIndex(slices.Grow(t.words, len(t.words)))
	}
	slot := t.slot(word)
	if *slot == 0 {
		if len(t.words) == MaxWords {
			return errTooManyWords
		}
		t.words = append(t.words, t.copyOf(word))
		*slot = uint32(len(t.words))
	}
	if count > 0 || t.counts != nil {
		t.counts = append(t.counts, make([]float64, len(t.words)-len(t.counts))...)
		t.counts[*slot-1] += count
	}
	t.entries++
	return nil
}

// copyOf packs a word beside the others, so that it does not keep alive the block that it was read in.
func (t *tally) copyOf(word string) string {
	if t.text.Cap()-t.text.Len() < len(word) {
		t.text = strings.Builder{}
		t.text.Grow(blockSize)
	}
	start := t.text.Len()
	t.text.WriteString(word)
	return t.text.String()[start:]
}

// addFile adds a file's entries, and returns the reader for what it learned of the file.
func (t *tally) addFile(ctx context.Context, path string, opts Options) (*reader, error) {
	in, before := &reader{opts: opts}, t.entries
	return in, withFile(ctx, path, opts, func(r io.Reader) error {
		err := in.read(r, func(entries []entry) error {
			for _, e := range entries {
				if err := t.add(e.word, e.count); err != nil {
					return err
				}
			}
			return nil
		})
		if err == nil && t.entries == before {
			return errors.New("no words in it: give a list with one word a line")
		}
		return err
	})
}

// sorted ends the tally, and returns its words in order with their counts.
func (t *tally) sorted() (words []string, counts []float64) {
	t.slots = nil
	if slices.IsSorted(t.words) {
		return t.words, t.counts
	}
	// Sorting by the first eight bytes seldom has to follow a pointer, which is what a long list would wait on.
	type key struct {
		start uint64
		place int
	}
	keys := make([]key, len(t.words))
	for i, word := range t.words {
		var start [8]byte
		copy(start[:], word)
		keys[i] = key{binary.BigEndian.Uint64(start[:]), i}
	}
	slices.SortFunc(keys, func(a, b key) int {
		if a.start != b.start {
			return cmp.Compare(a.start, b.start)
		}
		return strings.Compare(t.words[a.place], t.words[b.place])
	})
	words = make([]string, len(keys))
	for i, k := range keys {
		words[i] = t.words[k.place]
	}
	for i, word := range words {
		words[i] = t.copyOf(word) // side by side again, for every later pass
	}
	if t.counts != nil {
		counts = make([]float64, len(keys))
		for i, k := range keys {
			counts[i] = t.counts[k.place]
		}
	}
	return words, counts
}
