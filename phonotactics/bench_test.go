package phonotactics

import (
	"math/rand/v2"
	"testing"
)

func BenchmarkCompile(b *testing.B) {
	for _, builtin := range Builtins() {
		b.Run(builtin.Name, func(b *testing.B) {
			for b.Loop() {
				open(b, builtin.Name, "")
			}
		})
	}
}

// BenchmarkDraw makes one word at a time, so it shares no prefix as the real sampler does.
func BenchmarkDraw(b *testing.B) {
	for _, builtin := range Builtins() {
		b.Run(builtin.Name, func(b *testing.B) {
			m, random := open(b, builtin.Name, ""), rand.New(rand.NewPCG(1, 0))
			for b.Loop() {
				draw(m, random)
			}
		})
	}
}

func BenchmarkRespell(b *testing.B) {
	for _, builtin := range Builtins() {
		b.Run(builtin.Name, func(b *testing.B) {
			m := open(b, builtin.Name, "")
			words := drawMany(m, 1000)
			respell(b, m, words[0], IPA)
			for i := 0; b.Loop(); i++ {
				respell(b, m, words[i%len(words)], IPA)
			}
		})
	}
}
