package lstm

import (
	"errors"
	"reflect"

	"gorgonia.org/gorgonia"
)

// compile returns a function that runs a graph on Gorgonia's tape machine, on the calling goroutine.
//
// The machine's RunAll locks the caller's thread and runs the tape on another. The two thread switches leave
// a core idle for much of a millisecond step. Run does not switch, but the tape that it takes is unexported.
func compile(graph *gorgonia.ExprGraph) (func() error, error) {
	machine := gorgonia.NewTapeMachine(graph)
	return withTape(machine.Run, machine.Prog())
}

func withTape[Tape any](run func(Tape) error, program any) (func() error, error) {
	field := reflect.ValueOf(program).Elem().FieldByName("instructions")
	if !field.IsValid() || field.Type() != reflect.TypeFor[Tape]() {
		return nil, errors.New("this version of Gorgonia keeps its tape elsewhere; build with the one in wugsmith's go.mod")
	}
	tape := *(*Tape)(field.Addr().UnsafePointer())
	return func() error { return run(tape) }, nil
}
