package desktop

import (
	"image"
	"math"
	"math/cmplx"
	"slices"
)

const (
	// curveSpacing is the distance between the points of a curve, in pixels.
	curveSpacing = 8
	// leastMoves is what a drag needs for an application to start it, follow it and accept the drop.
	leastMoves = 12
	mostMoves  = 2000
)

// trace returns the points that the pointer visits on a path through stops,
// which are two or more. It passes through every stop exactly.
func trace(stops []image.Point, smooth, closed bool) []image.Point {
	if closed && len(stops) > 2 && stops[0] == stops[len(stops)-1] {
		stops = stops[:len(stops)-1]
	}
	n, legs := len(stops), len(stops)-1
	if closed {
		legs++
	}
	at := func(i int) complex128 {
		if closed {
			i = (i + n) % n
		}
		p := stops[min(max(i, 0), n-1)]
		return complex(float64(p.X), float64(p.Y))
	}
	points := []image.Point{stops[0]}
	for leg := range legs {
		from, to := at(leg), at(leg+1)
		// A Catmull-Rom spline leaves each stop parallel to the line between its neighbours.
		leave, arrive, steps := to-from, to-from, (leastMoves+legs-1)/legs
		if smooth {
			leave, arrive = (to-at(leg-1))/2, (at(leg+2)-from)/2
			steps = max(steps, min(int(math.Hypot(real(to-from), imag(to-from)))/curveSpacing, mostMoves/legs))
		}
		for step := 1; step <= steps; step++ {
			s := complex(float64(step)/float64(steps), 0)
			p := from + s*(leave+s*(3*(to-from)-2*leave-arrive+s*(2*(from-to)+leave+arrive)))
			points = append(points, image.Pt(int(math.Round(real(p))), int(math.Round(imag(p)))))
		}
	}
	return slices.Compact(points)
}

// bends reports whether a path strays from the line between its ends by more than rounding does.
func bends(path []image.Point) bool {
	const tolerance = 1.5
	first, last := path[0], path[len(path)-1]
	chord := complex(float64(last.X-first.X), float64(last.Y-first.Y))
	return slices.ContainsFunc(path, func(p image.Point) bool {
		offset := complex(float64(p.X-first.X), float64(p.Y-first.Y))
		if chord != 0 {
			offset -= chord * complex(min(max(real(offset/chord), 0), 1), 0)
		}
		return cmplx.Abs(offset) > tolerance
	})
}
