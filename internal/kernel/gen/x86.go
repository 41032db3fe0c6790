package main

import (
	"fmt"
	"strings"
)

type x86 struct {
	*function
	prefix       string // of the vector registers
	width, count int
}

func newAVX2(f *function) machine   { return x86{f, "Y", 8, 16} }
func newAVX512(f *function) machine { return x86{f, "Z", 16, 32} }

var x86Scalars = []string{"AX", "BX", "CX", "DX", "SI", "DI", "R8", "R9", "R10", "R11", "R12", "R13"}

func (m x86) s(r scalar) string { return x86Scalars[r] }
func (m x86) v(r vector) string { return fmt.Sprint(m.prefix, int(r)) }

func (m x86) lanes() int     { return m.width }
func (m x86) registers() int { return m.count }

func (m x86) loadArgument(dst scalar, name string) { m.emit("MOVQ %s, %s", m.argument(name), m.s(dst)) }
func (m x86) addScalar(dst, a, b scalar)           { m.emit("LEAQ (%s)(%s*1), %s", m.s(a), m.s(b), m.s(dst)) }
func (m x86) addConstant(dst scalar, n int)        { m.emit("ADDQ $%d, %s", n, m.s(dst)) }
func (m x86) setScalar(dst scalar, n int)          { m.emit("MOVQ $%d, %s", n, m.s(dst)) }
func (m x86) prefetch(address scalar)              { m.emit("PREFETCHT1 (%s)", m.s(address)) }

func (m x86) prefetchStream(base scalar, offset int, write bool) {
	if !write {
		m.emit("PREFETCHT0 %d(%s)", offset, m.s(base))
		return
	}
	number := []int{0, 3, 1, 2, 6, 7}[base] // in the encoding
	m.emit("LONG $0x%02x%02x0d0f; WORD $%#x; BYTE $0 // prefetchw %#x(%%r%s)", offset&0xff, 0b10_001_000|number, offset>>8, offset, strings.ToLower(m.s(base)))
}

func (m x86) jumpIfZero(s scalar, label string) {
	m.emit("TESTQ %s, %[1]s", m.s(s))
	m.emit("JZ %s", label)
}

func (m x86) countDown(s scalar, by int, label string) {
	m.emit("SUBQ $%d, %s", by, m.s(s))
	m.emit("JG %s", label)
}

func (m x86) ret() {
	m.emit("VZEROUPPER")
	m.emit("RET")
}

func (m x86) load(dst vector, base scalar, offset int) {
	m.emit("VMOVUPS %d(%s), %s", offset, m.s(base), m.v(dst))
}

func (m x86) store(src vector, base scalar, offset int) {
	m.emit("VMOVUPS %s, %d(%s)", m.v(src), offset, m.s(base))
}

func (m x86) storeHalf(src vector, base scalar, offset int) {
	m.emit("VMOVUPS Y%d, %d(%s)", src, offset, m.s(base))
}

func (m x86) broadcast(dst vector, base, index scalar) {
	m.broadcastOperand(dst, fmt.Sprintf("(%s)(%s*1)", m.s(base), m.s(index)))
}

func (m x86) broadcastOperand(dst vector, operand string) {
	m.emit("VBROADCASTSS %s, %s", operand, m.v(dst))
}

func (m x86) zero(dst vector) { m.emit("VXORPS %s, %[1]s, %[1]s", m.v(dst)) }

// x86Forms are formats over the operands dst, a and b.
var x86Forms = map[operation]string{
	add:          "VADDPS {b}, {a}, {dst}",
	subtract:     "VSUBPS {b}, {a}, {dst}",
	multiply:     "VMULPS {b}, {a}, {dst}",
	divide:       "VDIVPS {b}, {a}, {dst}",
	minimum:      "VMINPS {b}, {a}, {dst}",
	maximum:      "VMAXPS {b}, {a}, {dst}",
	squareRoot:   "VSQRTPS {a}, {dst}",
	addBits:      "VPADDD {b}, {a}, {dst}",
	andBits:      "VANDPS {b}, {a}, {dst}",
	orBits:       "VORPS {b}, {a}, {dst}",
	shiftLeft23:  "VPSLLD $23, {a}, {dst}",
	shiftRight16: "VPSRLD $16, {a}, {dst}",
	move:         "VMOVAPS {a}, {dst}",
	multiplyAdd:  "VFMADD231PS {b}, {a}, {dst}",
}

func (m x86) apply(op operation, dst, a, b vector) {
	switch op {
	case dotPairs:
		m.emit("%s // vdpbf16ps %%zmm%d,%%zmm%d,%%zmm%d", evex(0x52, dst, a, b), b, a, dst)
	case toBF16:
		m.emit("%s // vcvtneps2bf16 %%zmm%d,%%ymm%d", evex(0x72, dst, 0, a), a, dst)
	default:
		m.emit("%s", strings.NewReplacer("{dst}", m.v(dst), "{a}", m.v(a), "{b}", m.v(b)).Replace(x86Forms[op]))
	}
}

// evex encodes EVEX.512.F3.0F38.W0 opcode on registers, for the bf16 instructions that Go's assembler lacks.
func evex(opcode int, reg, vvvv, rm vector) string {
	inverted := func(r vector, bit, at int) int { return (^int(r) >> bit & 1) << at }
	p0 := inverted(reg, 3, 7) | inverted(rm, 4, 6) | inverted(rm, 3, 5) | inverted(reg, 4, 4) | 0b0010
	p1 := (^int(vvvv)&15)<<3 | 0b110
	p2 := 0b10<<5 | inverted(vvvv, 4, 3)
	modRM := 0b11<<6 | int(reg&7)<<3 | int(rm&7)
	return fmt.Sprintf("LONG $0x%02x%02x%02x62; WORD $0x%02x%02x", p2, p1, p0, modRM, opcode)
}

// transpose turns 16 rows × 4 columns a pass, as two 8×4 pieces whose 128-bit halves are loaded apart.
func (m x86) transpose() {
	const dst, dstStride, src, srcStride, count, from, to scalar = 0, 1, 2, 3, 4, 5, 6
	for r, name := range []string{"dst", "dstStride", "src", "srcStride", "n"} {
		m.loadArgument(scalar(r), name)
	}
	m.label("pass")
	m.emit("MOVQ %s, %s", m.s(src), m.s(from))
	for piece := range 2 {
		for row := range 8 {
			if row < 4 {
				m.emit("VMOVUPS (%s), X%d", m.s(from), row)
			} else {
				m.emit("VINSERTF128 $1, (%s), Y%d, Y%[2]d", m.s(from), row-4)
			}
			m.addScalar(from, from, srcStride)
		}
		m.emit("VUNPCKLPS Y1, Y0, Y4")
		m.emit("VUNPCKHPS Y1, Y0, Y5")
		m.emit("VUNPCKLPS Y3, Y2, Y6")
		m.emit("VUNPCKHPS Y3, Y2, Y7")
		m.emit("MOVQ %s, %s", m.s(dst), m.s(to))
		for col := range 4 {
			m.emit("VUNPCK%cPD Y%d, Y%d, Y0", "LH"[col%2], 6+col/2, 4+col/2)
			m.emit("VMOVUPS Y0, %d(%s)", 32*piece, m.s(to))
			m.addScalar(to, to, dstStride)
		}
	}
	m.emit("MOVQ %s, %s", m.s(to), m.s(dst))
	m.addConstant(src, 16)
	m.countDown(count, 4, "pass")
}
