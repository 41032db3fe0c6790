package cli

import (
	"fmt"
	"strconv"
)

// A Count is a flag's whole number from 1 up. The library takes a zero for "the default", so a typed one is refused here.
type Count int

// UnmarshalText implements [encoding.TextUnmarshaler].
func (n *Count) UnmarshalText(text []byte) error {
	value, err := strconv.Atoi(string(text))
	if err != nil || value < 1 {
		return fmt.Errorf("%q is no count; give a whole number from 1 up", text)
	}
	*n = Count(value)
	return nil
}
