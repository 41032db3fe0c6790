package ngram

import (
	"math/bits"

	"github.com/wugsmith/wugsmith/lm"
)

// A key names a gram by the gram before its last token, and that token.
type key struct {
	context int32
	token   lm.Token
}

const pageSize = 1 << 10

// A table numbers grams as they are added, from the root, and finds them by key. A map and a growing slice
// would peak at several times the memory, so grams lie in pages that never move and the index holds only numbers.
type table struct {
	pages []*[pageSize]gram
	size  int32
	index []int32 // open addressing, at most half full; root marks a free slot
}

func newTable() table {
	return table{pages: []*[pageSize]gram{{}}, size: 1, index: make([]int32, pageSize)}
}

func (t *table) at(id int32) *gram { return &t.pages[uint32(id)/pageSize][uint32(id)%pageSize] }

// slot returns where the index holds a gram's number, or would hold it.
func (t *table) slot(k key) *int32 {
	const golden = 0x9e3779b97f4a7c15 // 2⁶⁴/φ, which scatters neighbouring keys
	size := uint64(len(t.index))
	i, _ := bits.Mul64((uint64(k.context)<<32|uint64(k.token))*golden, size)
	for t.index[i] != root && t.at(t.index[i]).key != k {
		i = (i + 1) & (size - 1)
	}
	return &t.index[i]
}

func (t *table) insert(g gram) int32 {
	if t.size%pageSize == 0 {
		t.pages = append(t.pages, new([pageSize]gram))
	}
	if 2*int(t.size) >= len(t.index) {
		t.index = make([]int32, 2*len(t.index))
		for id := root + 1; id < t.size; id++ {
			*t.slot(t.at(id).key) = id
		}
	}
	id := t.size
	t.size++
	*t.at(id), *t.slot(g.key) = g, id
	return id
}
