package uia

import "testing"

func TestAnEditControlsOffsetsCountUnitsAndLineEnds(t *testing.T) {
	const text = "a😀\nb"
	for lineEnd, offsets := range map[int][]int{1: {0, 1, 3, 4, 5}, 2: {0, 1, 3, 5, 6}} {
		for characters, units := range offsets {
			if got := unitsBefore(text, characters, lineEnd); got != units {
				t.Errorf("%d characters are %d units, want %d", characters, got, units)
			}
			if got := charactersBefore(text, units, lineEnd); got != characters {
				t.Errorf("%d units are %d characters, want %d", units, got, characters)
			}
		}
	}
}
