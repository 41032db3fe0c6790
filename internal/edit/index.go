package edit

import (
	"math/bits"
	"slices"
	"unicode/utf8"
)

// An Index finds the words of a list that are near another word. It is safe for concurrent use once filled.
type Index struct {
	shelves []shelf // by length
}

type shelf struct {
	words []string
	bags  []bag
}

// A bag holds a word's letters without their order: a bit for a letter's first use, and one for its second.
// An edit adds one bit and takes one away at most, so bags rule out most words without a comparison.
type bag uint64

func bagOf(word string) (b bag) {
	for _, r := range word {
		bit := bag(1) << (r % 32)
		b |= bit | b&bit<<32
	}
	return b
}

// Add indexes one more word.
func (x *Index) Add(word string) {
	length := utf8.RuneCountInString(word)
	for len(x.shelves) <= length {
		x.shelves = append(x.shelves, shelf{})
	}
	s := &x.shelves[length]
	s.words, s.bags = append(s.words, word), append(s.bags, bagOf(word))
}

// search calls found for each word less than limit edits away, nearest lengths first. It returns the new limit.
func (x *Index) search(word string, limit int, found func(distance, lengthGap int) int) {
	p, own := newProbe(word), bagOf(word)
	for turn := 0; ; turn++ {
		gap := (turn + 1) / 2
		if gap >= limit || gap > max(len(p.letters), len(x.shelves)) {
			return
		}
		length := len(p.letters) + gap*(turn%2*2-1)
		if length < 0 || length >= len(x.shelves) {
			continue
		}
		// What one word lacks takes an edit each, and the longer word's extra letters take more on top.
		longer, shorter := max(0, length-len(p.letters)), max(0, len(p.letters)-length)
		s := x.shelves[length]
		for i, other := range s.bags {
			if max(bits.OnesCount64(uint64(own&^other))+longer, bits.OnesCount64(uint64(other&^own))+shorter) >= limit {
				continue
			}
			if distance := p.distance(s.words[i]); distance < limit {
				if limit = found(distance, gap); limit <= gap {
					return
				}
			}
		}
	}
}

// Within reports whether some word is at most so many edits away.
func (x *Index) Within(word string, edits int) (within bool) {
	x.search(word, edits+1, func(int, int) int {
		within = true
		return 0
	})
	return within
}

// Neighbourhood returns two measures of how crowded a word's surroundings are, leaving out the word itself:
// Coltheart's N, the words that differ from it in one place, and OLD20, the mean distance to the 20 nearest.
func (x *Index) Neighbourhood(word string) (n int, old20 float64) {
	const nearest, unlimited = 20, 1 << 30
	distances := make([]int, 0, nearest+1)
	x.search(word, unlimited, func(distance, lengthGap int) int {
		if distance == 1 && lengthGap == 0 {
			n++
		}
		if distance > 0 {
			place, _ := slices.BinarySearch(distances, distance)
			distances = slices.Insert(distances, place, distance)[:min(len(distances)+1, nearest)]
		}
		if len(distances) < nearest {
			return unlimited
		}
		return max(distances[nearest-1], 2) // N needs every word at distance 1
	})
	total := 0
	for _, distance := range distances {
		total += distance
	}
	return n, float64(total) / float64(len(distances))
}
