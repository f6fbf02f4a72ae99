package main

import (
	"fmt"
	"math"
	"slices"
	"strings"
)

// row is one line of the result.
type row struct{ work, ours, rival, ratio, target, verdict string }

type table []row

func (t table) String() string {
	lines := []string{"| Work | Cubicle, median / p95 | Baseline, median / p95 | Ratio | Target | Verdict |", "|---|---|---|---|---|---|"}
	for _, r := range t {
		lines = append(lines, "| "+strings.Join([]string{r.work, r.ours, r.rival, r.ratio, r.target, r.verdict}, " | ")+" |")
	}
	return strings.Join(lines, "\n") + "\n"
}

func verdict(met bool) string {
	if met {
		return "met"
	}
	return "**missed**"
}

// times are samples, in milliseconds.
type times []float64

// quantile goes by nearest rank, so it is always a time that was measured.
func (t times) quantile(q float64) float64 {
	return slices.Sorted(slices.Values(t))[int(math.Ceil(q*float64(len(t))))-1]
}

func (t times) median() float64 { return t.quantile(0.5) }

func (t times) String() string { return figure(t.median()) + " / " + figure(t.quantile(0.95)) + " ms" }

// figure keeps three digits.
func figure(x float64) string {
	if x >= 100 {
		return fmt.Sprintf("%.0f", x)
	}
	return fmt.Sprintf("%.3g", x)
}

// goal judges our median against the baseline's.
type goal func(ours, theirs float64) (ratio, target string, met bool)

// timesAsFast wants the baseline to take at least n times as long.
func timesAsFast(n float64) goal {
	return func(ours, theirs float64) (string, string, bool) {
		return figure(theirs/ours) + "× as fast", fmt.Sprintf("at least %g×", n), theirs/ours >= n
	}
}

// within wants our figure to be at most n times the baseline's.
func within(n float64, what string) goal {
	return func(ours, theirs float64) (string, string, bool) {
		return figure(ours/theirs) + "× " + what, fmt.Sprintf("at most %g×", n), ours/theirs <= n
	}
}

func compare(work string, ours times, rival string, theirs times, g goal) row {
	ratio, target, met := g(ours.median(), theirs.median())
	return row{work, ours.String(), rival + ": " + theirs.String(), ratio, target, verdict(met)}
}
