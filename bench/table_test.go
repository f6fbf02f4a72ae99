package main

import "testing"

func TestRowsAreJudgedByTheirMedians(t *testing.T) {
	var slow times
	for ms := 20.0; ms > 0; ms-- {
		slow = append(slow, ms*100)
	}
	quick := times{900, 2.345, 200}
	got := table{
		compare("a", quick, "slow", slow, timesAsFast(5)),
		compare("b", quick, "slow", slow, timesAsFast(5.1)),
		compare("c", slow, "quick", quick, within(1.5, "as long")),
		compare("d", times{2.345}, "quick", quick, within(1.5, "as long")),
	}.String()
	const want = `| Work | Cubicle, median / p95 | Baseline, median / p95 | Ratio | Target | Verdict |
|---|---|---|---|---|---|
| a | 200 / 900 ms | slow: 1000 / 1900 ms | 5× as fast | at least 5× | met |
| b | 200 / 900 ms | slow: 1000 / 1900 ms | 5× as fast | at least 5.1× | **missed** |
| c | 1000 / 1900 ms | quick: 200 / 900 ms | 5× as long | at most 1.5× | **missed** |
| d | 2.35 / 2.35 ms | quick: 200 / 900 ms | 0.0117× as long | at most 1.5× | met |
`
	if got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}
