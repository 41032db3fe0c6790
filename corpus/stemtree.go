package corpus

import "slices"

// A stemTree is a prefix tree of stems, over bytes. The zero value is empty.
type stemTree struct {
	roots [256]int32 // by first byte; 0 is no node
	nodes []stemNode

	// Hardly any place in a word begins a stem, and these say so without a walk.
	openings [1 << 16]bool // by hash of a stem's opening, which has three or four bytes
	short    [256]bool     // by first byte, for stems with a shorter opening
}

// An opening holds up to four bytes from some place in a text on, the first lowest, with repeats left out.
type opening uint32

const threeBytes opening = 1<<24 - 1

func (o opening) after(c byte) opening {
	if byte(o) == c {
		return o
	}
	return o<<8 | opening(c)
}

func (o opening) hash() uint16 { return uint16(o * 0x9e3779b1 >> 16) }

type stemNode struct {
	child, sibling int32
	label          byte
	endsStem       bool
}

func (t *stemTree) add(stem []byte) {
	if t.nodes == nil {
		t.nodes = make([]stemNode, 1)
	}
	var o opening
	for _, c := range slices.Backward(stem) {
		o = o.after(c)
	}
	if o>>16 == 0 {
		t.short[stem[0]] = true
	} else {
		t.openings[o.hash()] = true
	}

	if t.roots[stem[0]] == 0 {
		t.roots[stem[0]] = t.push(stemNode{label: stem[0]})
	}
	node := t.roots[stem[0]]
	for _, label := range stem[1:] {
		child := t.child(node, label)
		if child == 0 {
			child = t.push(stemNode{label: label, sibling: t.nodes[node].child})
			t.nodes[node].child = child
		}
		node = child
	}
	t.nodes[node].endsStem = true
}

func (t *stemTree) push(node stemNode) int32 {
	t.nodes = append(t.nodes, node)
	return int32(len(t.nodes) - 1)
}

func (t *stemTree) child(node int32, label byte) int32 {
	child := t.nodes[node].child
	for child != 0 && t.nodes[child].label != label {
		child = t.nodes[child].sibling
	}
	return child
}

// occursIn reports whether text holds a stem. Text may repeat a letter more often than the stem does, but not less:
// "asss" holds "ass", and "as" does not. Only oo and ee are sounds of their own: "cook" is not "cok".
func (t *stemTree) occursIn(text []byte) bool {
	var o opening
	for i, c := range slices.Backward(text) {
		o = o.after(c)
		likely := t.openings[o.hash()] || t.openings[(o&threeBytes).hash()] || t.short[c]
		if likely && (i == 0 || text[i-1] != c) && t.matches(t.roots[c], text[i+1:]) {
			return true
		}
	}
	return false
}

// matches reports whether rest completes a stem that has been matched as far as node.
func (t *stemTree) matches(node int32, rest []byte) bool {
	for node != 0 && !t.nodes[node].endsStem {
		if label := t.nodes[node].label; len(rest) > 0 && rest[0] == label {
			if t.matches(t.child(node, label), rest[1:]) {
				return true
			}
			repeats := 1
			for repeats < len(rest) && rest[repeats] == label {
				repeats++
			}
			if repeats == 1 && (label == 'o' || label == 'e') {
				return false
			}
			rest = rest[repeats:]
		}
		if len(rest) == 0 {
			return false
		}
		node, rest = t.child(node, rest[0]), rest[1:]
	}
	return node != 0
}
