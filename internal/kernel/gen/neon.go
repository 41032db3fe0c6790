package main

type neon struct{ *function }

func newNEON(f *function) machine { return neon{f} }

// neonTemporary is above the registers that kernels name, and below those that Go keeps.
const neonTemporary scalar = 15

func (neon) lanes() int     { return 4 }
func (neon) registers() int { return 32 }

func (m neon) loadArgument(dst scalar, name string) { m.emit("MOVD %s, R%d", m.argument(name), dst) }
func (m neon) addScalar(dst, a, b scalar)           { m.emit("ADD R%d, R%d, R%d", b, a, dst) }
func (m neon) addConstant(dst scalar, n int)        { m.emit("ADD $%d, R%d", n, dst) }
func (m neon) setScalar(dst scalar, n int)          { m.emit("MOVD $%d, R%d", n, dst) }
func (m neon) jumpIfZero(s scalar, label string)    { m.emit("CBZ R%d, %s", s, label) }
func (m neon) prefetch(address scalar)              { m.emit("PRFM (R%d), PLDL2KEEP", address) }
func (m neon) ret()                                 { m.emit("RET") }
func (m neon) zero(dst vector)                      { m.emit("VEOR V%d.B16, V%[1]d.B16, V%[1]d.B16", dst) }

func (m neon) prefetchStream(base scalar, offset int, write bool) {
	m.emit("PRFM %d(R%d), %s", offset, base, map[bool]string{false: "PLDL1KEEP", true: "PSTL1KEEP"}[write])
}

func (m neon) countDown(s scalar, by int, label string) {
	m.emit("SUBS $%d, R%d, R%[2]d", by, s)
	m.emit("BGT %s", label)
}

func (m neon) load(dst vector, base scalar, offset int) {
	m.emit("FMOVQ %d(R%d), F%d", offset, base, dst)
}

func (m neon) store(src vector, base scalar, offset int) {
	m.emit("FMOVQ F%d, %d(R%d)", src, offset, base)
}

func (m neon) storeHalf(src vector, base scalar, offset int) {
	m.emit("FMOVD F%d, %d(R%d)", src, offset, base)
}

func (m neon) broadcast(dst vector, base, index scalar) {
	m.addScalar(neonTemporary, base, index)
	m.emit("VLD1R (R%d), [V%d.S4]", neonTemporary, dst)
}

func (m neon) broadcastOperand(dst vector, operand string) {
	m.emit("FMOVS %s, F%d", operand, dst)
	m.emit("VDUP V%d.S[0], V%[1]d.S4", dst)
}

// neonFloats are the instructions that Go's assembler lacks, on four float32 lanes.
var neonFloats = map[operation]struct {
	name   string
	opcode vector
}{
	add:      {"fadd", 0x4e20d400},
	subtract: {"fsub", 0x4ea0d400},
	multiply: {"fmul", 0x6e20dc00},
	divide:   {"fdiv", 0x6e20fc00},
	minimum:  {"fmin", 0x4ea0f400},
	maximum:  {"fmax", 0x4e20f400},
}

func (m neon) apply(op operation, dst, a, b vector) {
	switch op {
	case squareRoot:
		m.emit("WORD $%#x // fsqrt v%d.4s, v%d.4s", 0x6ea1f800|a<<5|dst, dst, a)
	case addBits:
		m.emit("VADD V%d.S4, V%d.S4, V%d.S4", b, a, dst)
	case shiftLeft23:
		m.emit("VSHL $23, V%d.S4, V%d.S4", a, dst)
	case move:
		m.emit("VMOV V%d.B16, V%d.B16", a, dst)
	case multiplyAdd:
		m.emit("VFMLA V%d.S4, V%d.S4, V%d.S4", b, a, dst)
	default:
		f, ok := neonFloats[op]
		if !ok {
			panic(m.name + " uses an operation that only the bf16 tier has")
		}
		m.emit("WORD $%#x // %s v%d.4s, v%d.4s, v%d.4s", f.opcode|b<<16|a<<5|dst, f.name, dst, a, b)
	}
}

// transpose turns 16 rows × 4 columns a pass, as four 4×4 pieces.
func (m neon) transpose() {
	const dst, dstStride, src, srcStride, count, from scalar = 0, 1, 2, 3, 4, 5
	for r, name := range []string{"dst", "dstStride", "src", "srcStride", "n"} {
		m.loadArgument(scalar(r), name)
	}
	m.label("pass")
	m.emit("MOVD R%d, R%d", src, from)
	for piece := range vector(4) {
		for row := range vector(4) {
			m.load(16+row, from, 0)
			m.addScalar(from, from, srcStride)
		}
		for half := range vector(2) {
			m.emit("VZIP%d V18.S4, V16.S4, V20.S4", half+1)
			m.emit("VZIP%d V19.S4, V17.S4, V21.S4", half+1)
			m.emit("VZIP1 V21.S4, V20.S4, V%d.S4", 8*half+piece)
			m.emit("VZIP2 V21.S4, V20.S4, V%d.S4", 8*half+4+piece)
		}
	}
	for v := range vector(16) {
		if m.store(v, dst, 16*int(v%4)); v%4 == 3 {
			m.addScalar(dst, dst, dstStride)
		}
	}
	m.addConstant(src, 16)
	m.countDown(count, 4, "pass")
}
