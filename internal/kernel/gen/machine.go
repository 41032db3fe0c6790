package main

// Registers are numbered from 0, and each machine names them.
type (
	scalar int
	vector int
)

// An operation works on each lane of its vectors a and b.
type operation int

const (
	add operation = iota
	subtract
	multiply
	divide
	minimum // a NaN in b comes through
	maximum // likewise
	squareRoot
	addBits
	andBits
	orBits
	shiftLeft23
	shiftRight16
	move
	multiplyAdd // dst += a·b
	dotPairs    // dst += a.low·b.low + a.high·b.high, on pairs of bfloat16
	toBF16      // into the lower half of dst
)

// A machine writes the instructions of one processor family. Offsets and steps are in bytes.
type machine interface {
	lanes() int
	registers() int

	loadArgument(dst scalar, name string)
	addScalar(dst, a, b scalar)
	addConstant(dst scalar, n int)
	setScalar(dst scalar, n int)
	label(name string)
	jumpIfZero(s scalar, label string)
	countDown(s scalar, by int, label string) // subtracts, and jumps while s is positive
	prefetch(address scalar)                  // into the second-level cache
	prefetchStream(base scalar, offset int, write bool)
	ret()

	load(dst vector, base scalar, offset int)
	store(src vector, base scalar, offset int)
	storeHalf(src vector, base scalar, offset int)
	broadcast(dst vector, base, index scalar)
	broadcastOperand(dst vector, operand string)
	zero(dst vector)
	apply(op operation, dst, a, b vector)

	// transpose writes the whole body of the kernel of that name, since shuffles have nothing in common.
	transpose()
}

const transposeSignature = "dst *float32, dstStride int, src *float32, srcStride, n int"
