package main

import (
	"fmt"
	"strconv"

	"github.com/wugsmith/wugsmith"
)

// wordFlags say which words may be invented.
type wordFlags struct {
	Len      wugsmith.Length `placeholder:"N|MIN-MAX" help:"Letters in a word."`
	Prefix   string          `placeholder:"S" help:"How a word starts."`
	Suffix   string          `placeholder:"S" help:"How a word ends."`
	Contains []string        `sep:"none" placeholder:"S" help:"What a word holds anywhere. May be repeated."`
	Match    string          `placeholder:"REGEXP" help:"A pattern that a word holds. Anchor it with ^ and $$."`
	Letters  string          `placeholder:"SET" help:"The only letters to use, such as aeiklmn or a-m."`

	Plausibility   wugsmith.Band `placeholder:"LOW-HIGH" help:"Percentiles among real words of the same length: 0-10 is odd, 50-100 ordinary."`
	Distance       int           `placeholder:"N" help:"The fewest edits from every real word."`
	AllowReal      bool          `help:"Keep real words."`
	AllowOffensive bool          `help:"Turn the blocklist off."`
}

func (f *wordFlags) constraints() wugsmith.Constraints {
	return wugsmith.Constraints{
		Len: f.Len, Prefix: f.Prefix, Suffix: f.Suffix, Contains: f.Contains, Match: f.Match, Letters: f.Letters,
	}
}

func (f *wordFlags) filter() wugsmith.Filter {
	return wugsmith.Filter{
		AllowReal: f.AllowReal, AllowOffensive: f.AllowOffensive, Distance: f.Distance, Plausibility: f.Plausibility,
	}
}

type temperatureFlag struct {
	Temp temperature `default:"1" placeholder:"X" help:"Below 1 is tamer and above 1 wilder; 0.01 to 100."`
}

// The library takes a zero temperature for "the default", so one that was typed is refused here.
type temperature float64

func (t *temperature) UnmarshalText(text []byte) error {
	value, err := strconv.ParseFloat(string(text), 64)
	if err != nil || value == 0 {
		return fmt.Errorf("%q is no temperature; give 0.01 to 100, or use rank --exact for the most probable words", text)
	}
	*t = temperature(value)
	return nil
}
