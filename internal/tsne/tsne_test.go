package tsne

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/wugsmith/wugsmith/internal/parallel"
)

const blobCount = 7

// blobs returns vectors of which the ith lies near centre i%blobCount.
func blobs(n, length int) [][]float32 {
	random := rand.New(rand.NewPCG(1, 2))
	vectors := make([][]float32, n)
	for i := range vectors {
		vectors[i] = make([]float32, length)
		for j := range vectors[i] {
			vectors[i][j] = float32(random.NormFloat64())
		}
		vectors[i][i%blobCount] += 12
	}
	return vectors
}

func embed(t testing.TB, vectors [][]float32, threads int) Layout {
	layout, err := Embed(t.Context(), vectors, threads)
	if err != nil {
		t.Fatal(err)
	}
	return layout
}

func TestBlobsStayApart(t *testing.T) {
	points := embed(t, blobs(500, 37), 0).Points
	for i, p := range points {
		closest := (i + 1) % len(points)
		for j, q := range points {
			if j != i && squaredGap(p, q) < squaredGap(p, points[closest]) {
				closest = j
			}
		}
		if closest%blobCount != i%blobCount {
			t.Errorf("point %d lies next to point %d, of another blob", i, closest)
		}
	}
}

func TestThreadsChangeNothing(t *testing.T) {
	if vectors := blobs(150, 20); !reflect.DeepEqual(embed(t, vectors, 1), embed(t, vectors, 3)) {
		t.Error("the layouts differ")
	}
}

func TestFewOrEqualVectorsGetFinitePlaces(t *testing.T) {
	for _, vectors := range [][][]float32{nil, blobs(1, 9), blobs(2, 9), blobs(5, 9), slices.Repeat(blobs(1, 9), 40), slices.Repeat(blobs(2, 9), 60)} {
		layout := embed(t, vectors, 0)
		lost := slices.ContainsFunc(layout.Points, func(p Point) bool { return !(squaredGap(p, Point{}) < 1e12) })
		if lost || len(layout.Points) != len(vectors) || len(layout.Companions) != len(vectors) {
			t.Errorf("%d vectors: got %v", len(vectors), layout.Points)
		}
	}
}

func TestNeighboursAreTheNearest(t *testing.T) {
	const k = 9
	vectors, team := blobs(131, 37), parallel.NewTeam(2)
	defer team.Close()
	for i, links := range nearest(t.Context(), team, centred(vectors), k) {
		distances := make([]float64, len(vectors))
		for j, other := range vectors {
			for d, x := range other {
				distances[j] += math.Pow(float64(x-vectors[i][d]), 2)
			}
		}
		bar := 1.03 * slices.Sorted(slices.Values(distances))[k] // with room for bfloat16
		for _, l := range links {
			if want := distances[l.to]; len(links) != k || int(l.to) == i || want > bar || math.Abs(float64(l.value)-want) > 0.01 {
				t.Fatalf("vector %d: %v is at %g, and the bar at %g", i, l, want, bar)
			}
		}
	}
}

func TestChancesHaveThePerplexity(t *testing.T) {
	links := make([]link, 3*perplexity)
	for j := range links {
		links[j].value = 5 + float32(j)/100
	}
	calibrate(links)
	var entropy float64
	for _, l := range links {
		entropy -= float64(l.value) * math.Log(float64(l.value))
	}
	if got := math.Exp(entropy); math.Abs(got-perplexity) > 0.01 {
		t.Errorf("got %g", got)
	}
}

func TestTheTreePushesAsAllPairsDo(t *testing.T) {
	var points []Point
	var everyone []body
	for _, v := range blobs(900, 9) {
		p := Point{3 * v[0], 3 * v[1]}
		points, everyone = append(points, p), append(everyone, body{p, 1})
	}
	exact, total := make([]Point, len(points)), float32(0)
	for i, p := range points {
		var closeness float32
		exact[i], closeness = push(p, everyone)
		total += closeness - 1
	}
	team := parallel.NewTeam(2)
	defer team.Close()
	var wrong, all float32
	for i, got := range newField(len(points), team.Size()).repel(team, points) {
		want := Point{exact[i].X / total, exact[i].Y / total}
		wrong, all = wrong+squaredGap(got, want), all+squaredGap(want, Point{})
	}
	if share := math.Sqrt(float64(wrong / all)); !(share < 0.05) {
		t.Errorf("the pushes are off by %.1f%%", 100*share)
	}
}

func TestAnEndedContextStopsIt(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Embed(ctx, blobs(100, 9), 0); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func BenchmarkEmbed(b *testing.B) {
	for _, n := range []int{1000, 5000} {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			for vectors := blobs(n, 256); b.Loop(); {
				embed(b, vectors, 0)
			}
		})
	}
}
