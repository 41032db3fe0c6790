// Package tsne lays vectors out in the plane so that neighbours stay neighbours: Barnes-Hut t-SNE.
//
// Each point is pulled toward its nearest neighbours and pushed away from all other points.
// Nothing is random, and the result does not depend on the number of threads.
package tsne

import (
	"cmp"
	"context"
	"slices"

	"github.com/wugsmith/wugsmith/internal/parallel"
)

const (
	perplexity = 30 // about how many neighbours hold a point
	// The first steps exaggerate the pull, so that clusters form and can pass through one another.
	earlySteps, steps = 200, 700
	exaggeration      = 12
	companions        = 10
)

// A Point is a place in the plane.
type Point struct{ X, Y float32 }

// A Layout has an entry for each vector.
type Layout struct {
	Points []Point
	// Companions are the few of a vector's neighbours that came to lie nearest to it.
	Companions [][]int32
}

// Embed lays out vectors of one length, by their Euclidean distances, on up to threads cores (0 means all).
// It fails only when the context ends.
func Embed(ctx context.Context, vectors [][]float32, threads int) (Layout, error) {
	n := len(vectors)
	if n < 2 {
		return Layout{make([]Point, n), make([][]int32, n)}, ctx.Err()
	}
	team := parallel.NewTeam(threads)
	defer team.Close()
	data := centred(vectors)
	links := nearest(ctx, team, data, min(3*perplexity, n-1))
	if ctx.Err() != nil {
		return Layout{}, ctx.Err()
	}
	team.Run(n, func(_, i int) { calibrate(links[i]) })
	links = symmetrise(links)
	points := principal(data)
	if err := descend(ctx, team, points, links); err != nil {
		return Layout{}, err
	}
	layout := Layout{points, make([][]int32, n)}
	team.Run(n, func(_, i int) {
		slices.SortStableFunc(links[i], func(a, b link) int {
			return cmp.Compare(squaredGap(points[i], points[a.to]), squaredGap(points[i], points[b.to]))
		})
		for _, l := range links[i][:min(companions, len(links[i]))] {
			layout.Companions[i] = append(layout.Companions[i], l.to)
		}
	})
	return layout, nil
}

func squaredGap(a, b Point) float32 { return (a.X-b.X)*(a.X-b.X) + (a.Y-b.Y)*(a.Y-b.Y) }

// descend moves the points down the gradient, with momentum and a gain for each coordinate.
func descend(ctx context.Context, team *parallel.Team, points []Point, links [][]link) error {
	n := len(points)
	rate := max(float32(n)/exaggeration, min(200, float32(n)))
	motions, pulls := make([][2]motion, n), make([]Point, n)
	field := newField(n, team.Size())
	for step := 0; step < steps && ctx.Err() == nil; step++ {
		strength, momentum := float32(1), float32(0.8)
		if step < earlySteps {
			strength, momentum = min(exaggeration, float32(n)/rate), 0.5 // a harder pull would overshoot
		}
		team.Split(n, func(_, lo, hi int) {
			for i := lo; i < hi; i++ {
				pulls[i] = pull(points[i], links[i], points)
			}
		})
		for i, push := range field.repel(team, points) {
			points[i].X += motions[i][0].next(rate*(strength*pulls[i].X-push.X), momentum)
			points[i].Y += motions[i][1].next(rate*(strength*pulls[i].Y-push.Y), momentum)
		}
	}
	return ctx.Err()
}

func pull(at Point, links []link, points []Point) (sum Point) {
	for _, l := range links {
		dx, dy := at.X-points[l.to].X, at.Y-points[l.to].Y
		force := l.value / (1 + dx*dx + dy*dy)
		sum.X, sum.Y = sum.X+force*dx, sum.Y+force*dy
	}
	return sum
}

// A motion is how one coordinate has been moving. Its boost grows while the direction holds.
type motion struct{ speed, boost float32 }

func (m *motion) next(slope, momentum float32) float32 {
	gain := 1 + m.boost
	if slope*m.speed < 0 {
		gain += 0.2
	} else {
		gain = max(0.8*gain, 0.01)
	}
	m.speed, m.boost = momentum*m.speed-gain*slope, gain-1
	return m.speed
}
