package main

import (
	"fmt"
	"slices"
	"strings"
)

// An output gathers the files for one architecture.
type output struct {
	assembly, declarations strings.Builder
	constants              []uint32
}

// A function is an assembly function that is being written.
type function struct {
	*output
	name    string
	offsets map[string]int // of the arguments
}

// begin declares a function. Its signature is Go's, with arguments that are pointers, int or float32.
func (out *output) begin(name, signature string) *function {
	f := &function{output: out, name: name, offsets: map[string]int{}}
	end := 0
	var untyped []string
	for arg := range strings.SplitSeq(signature, ", ") {
		argName, argType, _ := strings.Cut(arg, " ")
		if untyped = append(untyped, argName); argType == "" {
			continue
		}
		size := 8
		if argType == "float32" {
			size = 4
		}
		for _, argName := range untyped {
			f.offsets[argName] = (end + size - 1) / size * size
			end = f.offsets[argName] + size
		}
		untyped = nil
	}
	fmt.Fprintf(&out.declarations, "\n//go:noescape\nfunc %s(%s)\n", name, signature)
	fmt.Fprintf(&out.assembly, "\nTEXT ·%s(SB), NOSPLIT, $0-%d\n", name, end)
	return f
}

func (f *function) emit(format string, args ...any) {
	fmt.Fprintf(&f.assembly, "\t"+format+"\n", args...)
}

func (f *function) label(name string) { fmt.Fprintf(&f.assembly, "%s:\n", name) }

// argument returns the operand that names an argument.
func (f *function) argument(name string) string {
	offset, ok := f.offsets[name]
	if !ok {
		panic(f.name + " has no argument " + name)
	}
	return fmt.Sprintf("%s+%d(FP)", name, offset)
}

// constant returns the operand that names a 32-bit constant in memory.
func (out *output) constant(bits uint32) string {
	if !slices.Contains(out.constants, bits) {
		out.constants = append(out.constants, bits)
	}
	return fmt.Sprintf("constants<>+%d(SB)", 4*slices.Index(out.constants, bits))
}

func (out *output) constantTable() string {
	var table strings.Builder
	table.WriteString("\n")
	for _, bits := range out.constants {
		fmt.Fprintf(&table, "DATA %s/4, $%#08x\n", out.constant(bits), bits)
	}
	fmt.Fprintf(&table, "GLOBL constants<>(SB), RODATA|NOPTR, $%d\n", 4*len(out.constants))
	return table.String()
}
