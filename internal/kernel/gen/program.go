package main

import (
	"math"
	"slices"
)

// block is how many elements one pass of a loop takes, whatever the width of the vectors.
const block = 16

// A loop is an element-wise kernel over n elements. If it has an argument "rows", it runs over that many rows,
// and each array has a stride beside it.
type loop struct {
	name, signature string
	describe        func(*program)
}

// A program is the body of a loop: straight-line code over values that are each written once.
type program struct {
	*function
	perPass int // elements
	arrays  []string
	strides []int // how far each array moves in a pass, in elements
	steps   []step
}

// A value is the result of the step with that index.
type value int

// A place is where a block of an array lies, offset elements from its pointer.
type place struct {
	array  scalar
	offset int
}

type step struct {
	inputs  []value
	uniform string // the operand of a constant or parameter, which is the same in every lane and pass
	addsTo  bool   // the result starts as the last input
	noValue bool
	emit    func(m machine, dst vector, inputs []vector, lane int)
}

func (p *program) add(s step) value {
	p.steps = append(p.steps, s)
	return value(len(p.steps) - 1)
}

func (p *program) array(name string) place { return p.strided(name, block) }

func (p *program) strided(name string, stride int) place {
	if !slices.Contains(p.arrays, name) {
		p.arrays, p.strides = append(p.arrays, name), append(p.strides, stride)
	}
	return place{array: scalar(slices.Index(p.arrays, name))}
}

func (p *program) constant(x float32) value    { return p.bits(math.Float32bits(x)) }
func (p *program) bits(x uint32) value         { return p.uniform(p.output.constant(x)) }
func (p *program) parameter(name string) value { return p.uniform(p.argument(name)) }

func (p *program) uniform(operand string) value {
	return p.add(step{uniform: operand, emit: func(m machine, dst vector, _ []vector, _ int) {
		m.broadcastOperand(dst, operand)
	}})
}

func (p *program) load(at place) value {
	return p.add(step{emit: func(m machine, dst vector, _ []vector, lane int) {
		m.load(dst, at.array, 4*(at.offset+lane))
	}})
}

func (p *program) store(at place, v value) {
	p.add(step{inputs: []value{v}, noValue: true, emit: func(m machine, _ vector, in []vector, lane int) {
		m.store(in[0], at.array, 4*(at.offset+lane))
	}})
}

func (p *program) storeHalf(at place, v value) {
	p.add(step{inputs: []value{v}, noValue: true, emit: func(m machine, _ vector, in []vector, lane int) {
		m.storeHalf(in[0], at.array, 2*lane)
	}})
}

// stream is array, for one that is likely to be in memory or in another core's cache: the loop fetches ahead of itself.
func (p *program) stream(name string, write bool) place {
	const ahead = 2048 // bytes
	at := p.array(name)
	p.add(step{noValue: true, emit: func(m machine, _ vector, _ []vector, lane int) {
		if lane == 0 {
			m.prefetchStream(at.array, ahead, write)
		}
	}})
	return at
}

// do applies an operation to one or two values, or multiplyAdd to three: a·b + c.
func (p *program) do(op operation, inputs ...value) value {
	return p.add(step{inputs: inputs, addsTo: op == multiplyAdd, emit: func(m machine, dst vector, in []vector, _ int) {
		if op == multiplyAdd && dst != in[2] {
			m.apply(move, dst, in[2], in[2])
		}
		m.apply(op, dst, in[0], in[min(1, len(in)-1)])
	}})
}

func (l loop) emit(m machine, f *function) {
	p := &program{function: f, perPass: block}
	l.describe(p)
	resident := p.keepUniforms(m)

	arrays := scalar(len(p.arrays))
	count, rows, rowStarts := arrays, arrays+1, arrays+2
	_, isGrid := f.offsets["rows"]
	for i, name := range p.arrays {
		m.loadArgument(scalar(i), name)
	}
	if isGrid {
		m.loadArgument(rows, "rows")
		m.label("row")
		for i, name := range p.arrays {
			m.loadArgument(count, name+"Stride")
			m.addScalar(rowStarts+scalar(i), scalar(i), count)
		}
	}
	m.loadArgument(count, "n")
	m.label("pass")
	for lane := 0; lane < block; lane += m.lanes() {
		p.emitBody(m, resident, lane)
	}
	for i, stride := range p.strides {
		m.addConstant(scalar(i), 4*stride)
	}
	m.countDown(count, p.perPass, "pass")
	if isGrid {
		m.setScalar(count, 0)
		for i := range arrays {
			m.addScalar(i, rowStarts+i, count)
		}
		m.countDown(rows, 1, "row")
	}
}

// keepUniforms loads constants and parameters once, before the loop, into as many registers as it can spare.
func (p *program) keepUniforms(m machine) map[string]vector {
	const working = 8
	resident := map[string]vector{}
	for _, s := range p.steps {
		if _, done := resident[s.uniform]; s.uniform != "" && !done && len(resident) < m.registers()-working {
			resident[s.uniform] = vector(m.registers() - 1 - len(resident))
			s.emit(m, resident[s.uniform], nil, 0)
		}
	}
	return resident
}

// emitBody gives each value the lowest free register, and frees it after its last use.
func (p *program) emitBody(m machine, resident map[string]vector, lane int) {
	lastUse := map[value]int{}
	for i, s := range p.steps {
		for _, v := range s.inputs {
			lastUse[v] = i
		}
	}
	home := make([]vector, len(p.steps))
	inUse := make([]bool, m.registers()-len(resident))
	for i, s := range p.steps {
		if r, ok := resident[s.uniform]; ok {
			home[i] = r
			continue
		}
		var inputs, dying []vector
		for _, v := range s.inputs {
			inputs = append(inputs, home[v])
			if lastUse[v] == i && int(home[v]) < len(inUse) {
				dying = append(dying, home[v])
			}
		}
		if s.addsTo && slices.Contains(dying, inputs[2]) {
			home[i] = inputs[2]
		} else if home[i] = vector(slices.Index(inUse, false)); home[i] < 0 {
			panic(p.name + " needs more registers")
		}
		s.emit(m, home[i], inputs, lane)
		for _, r := range dying {
			inUse[r] = false
		}
		inUse[home[i]] = !s.noValue
	}
}
