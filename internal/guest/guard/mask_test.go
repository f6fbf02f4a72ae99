package guard

import (
	"math/rand/v2"
	"testing"
	"time"

	"github.com/cubicle-computer/cubicle/internal/guest/desktop"
)

// A person types p into a password field and x into a plain one, and Tab goes between them, however the readings fall.
func TestNoTimingGivesAPasswordAway(t *testing.T) {
	told := 0
	for seed := range uint64(300) {
		random := rand.New(rand.NewPCG(seed, 1))
		now, inPassword := time.Unix(1, 0), random.IntN(2) == 0
		var waiting []stroke
		pass := func(span time.Duration) {
			for end := now.Add(span); now.Before(end); {
				now = now.Add(time.Duration(1+random.IntN(1+int(seed))) * time.Millisecond)
				key := map[bool]string{true: "p", false: "x"}[inPassword]
				if random.IntN(6) == 0 {
					key, inPassword = "Tab", !inPassword
				}
				for _, down := range []bool{true, false} {
					waiting = append(waiting, stroke{Stroke: desktop.Stroke{Code: int(key[0]), Key: key, Down: down}, at: now})
				}
			}
		}
		teller := teller{releases: true}
		for range 100 {
			pass(bannerBeat)
			r := reading{strokes: waiting, began: now}
			waiting = nil
			pass(time.Duration(random.IntN(3)) * 40 * time.Millisecond)
			r.Keyboard = desktop.Keyboard{Key: "name", Plain: true}
			if inPassword {
				r.Keyboard = desktop.Keyboard{Key: "password", Password: true}
			}
			pass(time.Duration(random.IntN(3)) * 40 * time.Millisecond)
			r.ended = now
			for _, e := range teller.tell(r) {
				if e.Key == "p" {
					t.Fatalf("seed %d: a character of the password was told", seed)
				}
				if e.Key == "x" {
					told++
				}
			}
		}
	}
	if told < 1000 {
		t.Errorf("only %d plain characters were told", told)
	}
}

func TestKeysUnderACoveredBannerAreDropped(t *testing.T) {
	var h heard
	for _, key := range []string{"F1", "F2", "F3", "F4"} {
		h.add(desktop.Stroke{Code: int(key[1]), Key: key, Down: true})
		if key != "F4" { // The banner has not been looked for since that one.
			h.judge(time.Now().Add(time.Second), key != "F2")
		}
	}
	var r reading
	r.strokes, _ = h.take()
	if events := new(teller).tell(r); len(events) != 2 || events[0].Key != "F1" || events[1].Key != "F3" {
		t.Errorf("it told %v", events)
	}
}
