// Package frequency counts the n-grams of a sequence, for tables that people read.
package frequency

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
)

// maxGrams is the most distinct n-grams, of all orders together, that a counter collects.
const maxGrams = 30_000_000

// A Table describes the n-grams of one order.
type Table struct {
	Order           int
	Total, Distinct int
	// Entropy is the uncertainty of a gram's last item, given the others, in bits. It is measured on the counted text,
	// so it falls too low at orders whose grams are mostly seen once.
	Entropy float64
	Top     []Row // the commonest first
}

// A Row is one n-gram.
type Row struct {
	Gram  string
	Count int
}

// A Counter numbers grams as it meets them. Gram 0 is empty.
type Counter struct {
	items   []string
	numbers map[string]int32 // of the items
	grams   []gram
	index   map[key]int32
	recent  []int32 // by length: the gram that ends the sequence so far
	length  int
}

type key struct{ before, item int32 }

type gram struct {
	key
	order int32
	count uint32
}

// NewCounter returns a counter of the grams up to an order.
func NewCounter(order int) *Counter {
	return &Counter{numbers: map[string]int32{}, grams: []gram{{}}, index: map[key]int32{}, recent: make([]int32, order+1)}
}

// Len counts the items that were added.
func (c *Counter) Len() int { return c.length }

// Err reports that the counter has outgrown its limit.
func (c *Counter) Err() error {
	if len(c.grams) > maxGrams {
		return fmt.Errorf("there are over %d million different n-grams; lower --order or use less text", maxGrams/1_000_000)
	}
	return nil
}

// Add appends an item to the sequence.
func (c *Counter) Add(item string) {
	number, seen := c.numbers[item]
	if !seen {
		kept := strings.Clone(item)
		number = int32(len(c.items))
		c.numbers[kept], c.items = number, append(c.items, kept)
	}
	c.length++
	for order := min(c.length, len(c.recent)-1); order > 0; order-- {
		k := key{c.recent[order-1], number}
		id := c.index[k]
		if id == 0 {
			id = int32(len(c.grams))
			c.index[k], c.grams = id, append(c.grams, gram{key: k, order: int32(order)})
		}
		c.grams[id].count++
		c.recent[order] = id
	}
}

// Tables returns a table for each order that the sequence is long enough for, with so many rows at most.
func (c *Counter) Tables(rows int, separator string) []Table {
	tables := make([]Table, min(c.length, len(c.recent)-1))
	members, followed := make([][]int32, len(tables)), make([]uint32, len(c.grams))
	for i, g := range c.grams[1:] {
		members[g.order-1] = append(members[g.order-1], int32(i+1))
		followed[g.before] += g.count
	}
	for i, ids := range members {
		t := &tables[i]
		t.Order, t.Total, t.Distinct = i+1, c.length-i, len(ids)
		for _, id := range ids {
			g := c.grams[id]
			t.Entropy += float64(g.count) / float64(t.Total) * math.Log2(float64(followed[g.before])/float64(g.count))
		}
		slices.SortFunc(ids, func(a, b int32) int {
			return cmp.Or(cmp.Compare(c.grams[b].count, c.grams[a].count), cmp.Compare(a, b))
		})
		for _, id := range ids[:min(rows, len(ids))] {
			t.Top = append(t.Top, Row{c.spell(id, separator), int(c.grams[id].count)})
		}
	}
	return tables
}

func (c *Counter) spell(id int32, separator string) string {
	g := c.grams[id]
	if g.before == 0 {
		return c.items[g.item]
	}
	return c.spell(g.before, separator) + separator + c.items[g.item]
}
