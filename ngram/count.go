package ngram

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/wugsmith/wugsmith/lm"
)

// MaxGrams is the most distinct grams, of all lengths together, that training collects.
const MaxGrams = 50_000_000

// A gram is a run of tokens and what training has seen of it.
type gram struct {
	key       key
	suffix    int32
	length    int32
	sightings int
	weight    float64 // of all its sightings together
}

func (g *gram) see(weight float64) {
	g.sightings++
	g.weight += weight
}

func (g *gram) meanWeight() float64 { return g.weight / float64(max(g.sightings, 1)) }

// A counter collects grams in the order that they appear, each after its context and its suffix.
// Only the longest gram that ends at each token is counted, which takes one lookup; passDown does the rest.
type counter struct {
	table
	tokens int
	order  int32
}

func newCounter(tokens, order int) *counter {
	c := &counter{table: newTable(), tokens: tokens, order: int32(max(order, 1))}
	for token := range lm.Token(tokens) {
		c.insert(gram{key: key{root, token}, length: 1})
	}
	return c
}

// addAll counts letters that follow a context, and returns the context after them.
func (c *counter) addAll(ctx context.Context, context int32, letters []lm.Token, weight float64) (int32, error) {
	for run := range slices.Chunk(letters, 1<<16) {
		if err := ctx.Err(); err != nil {
			return 0, err
		}
		for _, token := range run {
			if token <= lm.Boundary || int(token) >= c.tokens {
				return 0, fmt.Errorf("token %d is not a letter of the alphabet", token)
			}
			if c.size > MaxGrams {
				return 0, fmt.Errorf("there are over %d million different n-grams; lower the order or use less text", MaxGrams/1_000_000)
			}
			context = c.add(context, token, weight)
		}
	}
	return context, nil
}

func (c *counter) add(context int32, token lm.Token, weight float64) int32 {
	id := c.extend(context, token)
	c.at(id).see(weight)
	return c.contextAfter(id)
}

func (c *counter) contextAfter(id int32) int32 {
	if g := c.at(id); g.length == c.order {
		return g.suffix
	}
	return id
}

// extend finds a gram, or makes it and its suffixes.
func (c *counter) extend(context int32, token lm.Token) int32 {
	if context == root {
		return unigram(token)
	}
	k := key{context, token}
	if id := *c.slot(k); id != root {
		return id
	}
	before := c.at(context)
	return c.insert(gram{key: k, suffix: c.extend(before.suffix, token), length: before.length + 1})
}

// passDown ends the counting, and credits each gram's weight to its suffix. Kneser-Ney credits only one sighting's,
// so that a short gram is weighed by how many different tokens come before it.
func (c *counter) passDown(onlyOne bool) {
	c.index = nil
	for id := c.size - 1; id > root; id-- {
		if g := c.at(id); onlyOne {
			c.at(g.suffix).see(g.meanWeight())
		} else {
			c.at(g.suffix).see(g.weight)
		}
	}
}

// sort lays the grams out as a tree without probabilities. counted gives each one's number in the table.
func (c *counter) sort() (t tree, counted []int32) {
	firstChild, nextSibling := make([]int32, c.size), make([]int32, c.size) // root ends a list
	for id := c.size - 1; id > 0; id-- {
		context := c.at(id).key.context
		nextSibling[id], firstChild[context] = firstChild[context], id
	}
	t = tree{token: make([]int32, c.size), firstChild: make([]int32, c.size+1)}
	counted = make([]int32, 1, c.size)
	for i := range c.size {
		start := len(counted)
		for id := firstChild[counted[i]]; id != root; id = nextSibling[id] {
			counted = append(counted, id)
		}
		slices.SortFunc(counted[start:], func(a, b int32) int {
			return cmp.Compare(c.at(a).key.token, c.at(b).key.token)
		})
		t.token[i], t.firstChild[i] = int32(c.at(counted[i]).key.token), int32(start)
	}
	t.firstChild[c.size] = c.size
	return t, counted
}
