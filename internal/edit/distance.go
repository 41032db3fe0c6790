// Package edit measures how many letters must be added, dropped or changed to turn one word into another.
package edit

import (
	"slices"
	"unicode/utf8"
)

// Distance returns the Levenshtein distance between two words, in code points.
func Distance(a, b string) int { return newProbe(a).distance(b) }

// A probe is a word made ready to be compared with many others.
type probe struct {
	letters []rune
	ascii   [utf8.RuneSelf]uint64 // the places of each letter, as bits
}

func newProbe(word string) *probe {
	p := &probe{letters: []rune(word)}
	for i, r := range p.letters {
		if r < utf8.RuneSelf {
			p.ascii[r] |= 1 << i
		}
	}
	return p
}

func (p *probe) places(r rune) (places uint64) {
	if r < utf8.RuneSelf {
		return p.ascii[r]
	}
	for i, letter := range p.letters {
		if letter == r {
			places |= 1 << i
		}
	}
	return places
}

// distance is Myers's algorithm: a column of the table that plainDistance fills is kept as two bit sets,
// of the rows where it steps up and of those where it steps down.
func (p *probe) distance(word string) int {
	distance := len(p.letters)
	if distance == 0 || distance > 64 {
		return plainDistance(p.letters, []rune(word))
	}
	last := uint(distance-1) & 63
	up, down := ^uint64(0), uint64(0)
	for _, r := range word {
		same := p.places(r) | down
		same |= (same&up + up) ^ up
		rises, falls := down|^(same|up), up&same
		distance += int(rises>>last&1) - int(falls>>last&1)
		rises = rises<<1 | 1
		up, down = falls<<1|^(same|rises), rises&same
	}
	return distance
}

func plainDistance(a, b []rune) int {
	column := make([]int, len(a)+1)
	for i := range column {
		column[i] = i
	}
	for j, r := range b {
		before := slices.Clone(column)
		column[0] = j + 1
		for i := range a {
			change := before[i]
			if a[i] != r {
				change++
			}
			column[i+1] = min(change, before[i+1]+1, column[i]+1)
		}
	}
	return column[len(a)]
}
