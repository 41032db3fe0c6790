package wugsmith

import (
	"slices"
	"testing"

	"github.com/wugsmith/wugsmith/corpus"
)

func BenchmarkEnglish(b *testing.B) {
	m, ctx := must(Open("english")), b.Context()
	narrow := Constraints{Len: Length{12, 12}, Prefix: "z", Suffix: "ible"}
	stimuli := slices.Collect(some(corpus.English().Words, 1000))
	for _, c := range []struct {
		name string
		run  func()
	}{
		{"ScoreOne", func() { must(m.Score(ctx, []string{"frumious"}, ScoreOptions{})) }},
		{"Sample10", func() { must(m.Sample(ctx, SampleOptions{})) }},
		{"Sample100000", func() { must(m.Sample(ctx, SampleOptions{N: 100_000})) }},
		{"Narrow100", func() { must(m.Sample(ctx, SampleOptions{N: 100, Constraints: narrow})) }},
		{"Rank", func() { must(m.Rank(ctx, SampleOptions{})) }},
		{"Best1000", func() { must(m.Best(ctx, 1000, Constraints{Len: Length{7, 7}}, Filter{})) }},
		{"Ipsum", func() { must(m.Ipsum(ctx, IpsumOptions{})) }},
		{"Like1000", func() { must(m.Like(ctx, stimuli, LikeOptions{Overlap: DefaultOverlap})) }},
	} {
		b.Run(c.name, func(b *testing.B) {
			for b.Loop() {
				c.run()
			}
		})
	}
}
