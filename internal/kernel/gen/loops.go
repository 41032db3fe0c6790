package main

// The element-wise kernels. plain.go, in the kernel package, says what each one computes.

var float32Loops = []loop{
	{"cell", "gates, input, recurrent, bias, before, after, hidden *float32, n int", cell},
	{"cellGradient", "gates, before, after, dAbove, dLater, dAfter, gateSum, newGateSum, cellSum, newCellSum *float32, n int", cellGradient},
	{"adam", "weights, gradient, mean, variance *float32, n int, scale, beta1, beta2, keep, rate, epsilon float32", adam},
	{"sumExp", "sums, x *float32, n int, shift float32", sumExp},
	{"sumSquares", "sums, x *float32, n int", sumSquares},
	{"multiply", "dst, a, b *float32, n int", func(p *program) {
		p.store(p.stream("dst", true), p.do(multiply, p.load(p.stream("a", false)), p.load(p.array("b"))))
	}},
	{"mix", "x, y *float32, n int, a, b float32", func(p *program) {
		scaled := p.do(multiply, p.load(p.stream("x", true)), p.parameter("a"))
		p.store(p.array("x"), p.do(multiplyAdd, p.load(p.stream("y", false)), p.parameter("b"), scaled))
	}},
	{"dot", "sums, x, y *float32, n int", func(p *program) {
		sums := p.strided("sums", 0)
		p.store(sums, p.do(multiplyAdd, p.load(p.array("x")), p.load(p.array("y")), p.load(sums)))
	}},
	{"add", gridSignature, func(p *program) {
		p.store(p.array("dst"), p.do(add, p.load(p.array("dst")), p.load(p.array("src"))))
	}},
	{"narrow", gridSignature, copyGrid},
}

var bf16Loops = []loop{
	{"narrow", gridSignature, func(p *program) {
		p.storeHalf(p.strided("dst", block/2), p.do(toBF16, p.load(p.array("src"))))
	}},
	{"interleave", "dst *float32, dstStride int, even *float32, evenStride int, odd *float32, oddStride, rows, n int", interleave},
}

const gridSignature = "dst *float32, dstStride int, src *float32, srcStride, rows, n int"

func copyGrid(p *program) { p.store(p.array("dst"), p.load(p.array("src"))) }

// polynomial evaluates coefficients, lowest power first, by Horner's rule.
func polynomial(p *program, x value, coefficients ...float32) value {
	last := len(coefficients) - 1
	y := p.constant(coefficients[last])
	for i := last - 1; i >= 0; i-- {
		y = p.do(multiplyAdd, y, x, p.constant(coefficients[i]))
	}
	return y
}

// tanh is a minimax rational fit on [-7.5, 7.5], and within 1e-6 everywhere.
func tanh(p *program, x value) value {
	x = p.do(maximum, p.constant(-7.5), p.do(minimum, p.constant(7.5), x))
	square := p.do(multiply, x, x)
	above := polynomial(p, square, 1, 0.134690354, 0.00360141587, 2.24230246e-05, 1.60687668e-08)
	below := polynomial(p, square, 1, 0.46802362, 0.0262760419, 0.000346151116, 8.84072127e-07)
	return p.do(divide, p.do(multiply, x, above), below)
}

func sigmoid(p *program, x value) value {
	half := p.constant(0.5)
	return p.do(multiplyAdd, tanh(p, p.do(multiply, x, half)), half, half)
}

// gatesOf returns the places of the four gates i, f, g and o.
func gatesOf(p *program, name string) (gates [4]place) {
	for k := range gates {
		gates[k] = p.strided(name, 4*block)
		gates[k].offset = k * block
	}
	return gates
}

func cell(p *program) {
	gates, input, recurrent, bias := gatesOf(p, "gates"), gatesOf(p, "input"), gatesOf(p, "recurrent"), gatesOf(p, "bias")
	gate := func(k int, activate func(*program, value) value) value {
		v := activate(p, p.do(add, p.do(add, p.load(input[k]), p.load(bias[k])), p.load(recurrent[k])))
		p.store(gates[k], v)
		return v
	}
	written := p.do(multiply, gate(0, sigmoid), gate(2, tanh))
	after := p.do(multiplyAdd, gate(1, sigmoid), p.load(p.array("before")), written)
	p.store(p.array("after"), after)
	p.store(p.array("hidden"), p.do(multiply, gate(3, sigmoid), tanh(p, after)))
}

func cellGradient(p *program) {
	gates, sum, newSum := gatesOf(p, "gates"), gatesOf(p, "gateSum"), gatesOf(p, "newGateSum")
	one := p.constant(1)
	times := func(a, b value) value { return p.do(multiply, a, b) }
	sigmoidSlope := func(y value) value { return times(y, p.do(subtract, one, y)) }
	tanhSlope := func(y value) value { return p.do(subtract, one, times(y, y)) }
	put := func(k int, d value) {
		p.store(gates[k], d)
		p.store(newSum[k], p.do(add, p.load(sum[k]), d))
	}

	squashed := tanh(p, p.load(p.array("after")))
	dHidden := p.do(add, p.load(p.array("dAbove")), p.load(p.array("dLater")))
	o := p.load(gates[3])
	dCell := p.do(multiplyAdd, times(dHidden, o), tanhSlope(squashed), p.load(p.array("dAfter")))
	put(3, times(times(dHidden, squashed), sigmoidSlope(o)))
	i, g := p.load(gates[0]), p.load(gates[2])
	put(0, times(times(dCell, g), sigmoidSlope(i)))
	put(2, times(times(dCell, i), tanhSlope(g)))
	f := p.load(gates[1])
	put(1, times(times(dCell, p.load(p.array("before"))), sigmoidSlope(f)))
	p.store(p.array("newCellSum"), p.do(multiplyAdd, dCell, f, p.load(p.array("cellSum"))))
}

func adam(p *program) {
	average := func(name, beta string, x value) value {
		old := p.load(p.stream(name, true))
		v := p.do(multiplyAdd, p.do(subtract, old, x), p.parameter(beta), x)
		v = p.do(add, v, p.constant(1e-30))
		p.store(p.array(name), v)
		return v
	}
	g := p.do(multiply, p.load(p.stream("gradient", false)), p.parameter("scale"))
	mean := average("mean", "beta1", g)
	spread := p.do(add, p.do(squareRoot, average("variance", "beta2", p.do(multiply, g, g))), p.parameter("epsilon"))
	kept := p.do(multiply, p.load(p.stream("weights", true)), p.parameter("keep"))
	p.store(p.array("weights"), p.do(subtract, kept, p.do(divide, p.do(multiply, mean, p.parameter("rate")), spread)))
}

func sumExp(p *program) {
	// Adding 1.5·2²³ rounds to a whole number, and leaves it in the low bits.
	const log2E, rounder = 1.4426950408889634, 3 << 22
	x := p.do(multiply, p.do(subtract, p.load(p.array("x")), p.parameter("shift")), p.constant(log2E))
	x = p.do(maximum, p.constant(-120), x)
	whole := p.do(add, x, p.constant(rounder))
	fraction := p.do(subtract, x, p.do(subtract, whole, p.constant(rounder)))
	y := polynomial(p, fraction, 1.00000007, 0.693146949, 0.240221216, 0.0555074268, 0.0096754694, 0.00132669799)
	y = p.do(addBits, y, p.do(shiftLeft23, whole))
	p.store(p.array("x"), y)
	p.store(p.strided("sums", 0), p.do(add, p.load(p.strided("sums", 0)), y))
}

// sumSquares takes four blocks a pass, to hide the wait for the sums in memory.
func sumSquares(p *program) {
	p.perPass = 4 * block
	var sum value
	for k, at := range gatesOf(p, "x") {
		if x := p.load(at); k == 0 {
			sum = p.do(multiply, x, x)
		} else {
			sum = p.do(multiplyAdd, x, x, sum)
		}
	}
	p.store(p.strided("sums", 0), p.do(add, p.load(p.strided("sums", 0)), sum))
}

func interleave(p *program) {
	rounded := func(name string) value { return p.do(addBits, p.load(p.array(name)), p.bits(0x8000)) }
	low, high := p.do(shiftRight16, rounded("even")), p.do(andBits, rounded("odd"), p.bits(0xffff0000))
	p.store(p.array("dst"), p.do(orBits, low, high))
}
