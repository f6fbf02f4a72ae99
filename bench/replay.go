package main

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/testbed"
)

var (
	onlyJobs    = flag.String("jobs", "", "for the row replay: a regular expression for the jobs to run")
	onlyChanges = flag.String("changes", "", "for the row replay: a regular expression for the changes to try")
)

// change is a way in which a computer differs from the one that the jobs were recorded on.
type change struct {
	name, screen string
	// mode goes to guest/webapps.py, and script runs once.
	mode, script string
	moves        bool
}

var changes = []change{
	{name: "nothing changed"},
	{name: "window moved and resized", moves: true},
	{name: "another screen size", screen: "1024x768"},
	{name: "another font size", mode: "font", script: `xfconf-query -c xsettings -p /Gtk/FontName -n -t string -s "Sans 14"
		xfconf-query -c xsettings -p /Gtk/MonospaceFontName -n -t string -s "Monospace 15"`},
	{name: "slow-loading pages", mode: "slow"},
	{name: "busy CPU", script: "for n in 1 2; do sh -c 'while :; do :; done' >/dev/null 2>&1 & done"},
	{name: "reordered fields and files", mode: "reorder"},
}

// stage is a fresh computer that jobs are done on, one after another.
type stage struct {
	*rig
	name string
	change
}

func (r *rig) newStage(name string, c change) stage {
	s := stage{r, name, c}
	launch := args{"action": "launch", "template": "desktop"}
	if c.screen != "" {
		launch["screen"] = c.screen
	}
	s.must("computer", launch)
	s.must("write_file", args{"path": "~/webapps.py", "content": source("webapps.py")})
	s.sh(fmt.Sprintf("echo %s > /tmp/shop.mode; python3 ~/webapps.py >/dev/null 2>&1 &\n%s", c.mode, c.script))
	s.must("wait", args{"until": "port", "value": "8000", "timeout_s": 40})
	return s
}

func (s stage) must(tool string, a args) string {
	a = maps.Clone(a)
	a["computer"] = s.name
	return s.call(tool, a)
}

func (s stage) sh(script string) {
	s.bed.Must("exec", "-c", s.name, "--", "bash", "-c", script)
}

func (s stage) destroy() { s.must("computer", args{"action": "destroy"}) }

// begin closes what the job before left, apart from the browser, and opens the job's application.
func (s stage) begin(j job) {
	s.sh(`xdotool key Escape; for p in $(pidof mousepad thunar Thunar xfce4-terminal); do kill -9 $p; done
		rm -rf /workspace/* /tmp/shop.log ~/.local/share/Mousepad; gsettings reset-recursively org.xfce.mousepad
		` + j.prepare)
	s.must("open", args{"target": j.opens})
	if s.moves {
		s.must("window", args{"action": "move", "x": 170, "y": 110})
		s.must("window", args{"action": "resize", "width": 720, "height": 560})
	}
}

// right gives the job's effects a moment to land, so that a replay is not blamed for being quick.
func (s stage) right(j job, values inputs) bool {
	return s.bed.Run("exec", "-c", s.name, "--", "bash", "-c", "for n in $(seq 10); do "+filled(j.judge, values)+" && exit; sleep 0.1; done; exit 1").Code == 0
}

// filled puts values into every text of a script or of steps.
func filled[T any](template T, values inputs) (out T) {
	text, _ := json.Marshal(template)
	for name, value := range values {
		text = bytes.ReplaceAll(text, []byte("{{"+name+"}}"), []byte(value))
	}
	_ = json.Unmarshal(text, &out) // No value needs escaping.
	return out
}

// record does a job, saves it after the fact, and returns the same job as the points that it pressed.
func (s stage) record(j job) (points []args) {
	s.begin(j)
	ref := func(a args) string { return s.want(s.must("look", a), `\[(e\d+)\]`)[0] }
	for _, written := range j.steps {
		step := filled(written, j.recorded)
		delete(step, "do")
		if words := step["words"]; words != nil {
			step = args{"ref": ref(args{"show": "ocr", "find": words})}
		} else if step["from"] != nil {
			step = args{"from_ref": ref(args{"find": step["from"], "role": "cell"}), "to_ref": ref(args{"find": step["to"], "role": "cell"})}
		}
		s.must(written["do"].(string), step)
	}
	if !s.right(j, j.recorded) {
		s.Fatalf("the job %s was not done right when it was recorded:\n%s", j.name, s.must("look", args{}))
	}
	s.must("skill", args{"action": "lesson_save", "name": j.name, "last": len(j.steps), "inputs": j.recorded})

	var journal struct{ Result action.JournalResult }
	s.bed.JSON(&journal, "do", "journal", "computer="+s.name, "limit=100")
	entries := slices.DeleteFunc(journal.Result.Entries, func(e action.Entry) bool { return e.Seen == nil })
	for i, e := range entries[len(entries)-len(j.steps):] {
		points = append(points, byPoints(j.steps[i], e)...)
	}
	return points
}

// byPoints replaces a step's target with the middle of what it hit.
func byPoints(written args, e action.Entry) []args {
	step := maps.Clone(written)
	maps.DeleteFunc(step, func(name string, _ any) bool {
		return slices.Contains([]string{"name", "role", "selector", "words", "from", "to"}, name)
	})
	if len(step) == len(written) {
		return []args{step}
	}
	b := e.Target.Bounds
	x, y := b.X+b.Width/2, b.Y+b.Height/2
	switch step["x"], step["y"] = x, y; step["do"] {
	case "drag":
		step["to_x"], step["to_y"] = x, y+e.Seen.To.Place.Y-e.Seen.Locator.Place.Y
	case "element": // A drop-down list.
		return []args{{"do": "click", "x": x, "y": y}, {"do": "type", "text": step["value"], "submit": true}}
	}
	return []args{step}
}

// tally counts replays by how they ended.
type tally struct{ all, right, wronglyReported int }

func (t tally) String() string {
	return fmt.Sprintf("%d of %d right, %d falsely reported as done", t.right, t.all, t.wronglyReported)
}

func (t *tally) add(other tally) {
	t.all, t.right, t.wronglyReported = t.all+other.all, t.right+other.right, t.wronglyReported+other.wronglyReported
}

// replay does each job on a fresh computer. A replay is right only if it also says that it finished.
func (r *rig) replay(name string, c change, chosen []job, explain bool, stepsOf func(job) []args) (t tally) {
	s := r.newStage(name, c)
	defer s.destroy()
	for _, j := range chosen {
		s.begin(j)
		request, _ := json.Marshal(args{"computer": name, "steps": stepsOf(j)})
		ran := s.bed.Feed(bytes.NewReader(request), "do", "run_steps", "-")
		t.all++
		switch right := s.right(j, j.replayed); {
		case right && ran.Code == 0:
			t.right++
			continue
		case ran.Code == 0:
			t.wronglyReported++
		}
		if explain {
			r.Logf("%s, with %s, went wrong:\n%s%s", j.name, c.name, ran.Stdout, ran.Stderr)
		}
	}
	return t
}

func replays(r *rig) {
	chosen := slices.DeleteFunc(slices.Clone(jobs), func(j job) bool { return !regexp.MustCompile(*onlyJobs).MatchString(j.name) })
	teacher, points := r.newStage("teacher", change{}), map[string][]args{}
	for _, j := range chosen {
		points[j.name] = teacher.record(j)
	}
	teacher.destroy()

	var ours, theirs tally
	for i, c := range changes {
		if !regexp.MustCompile(*onlyChanges).MatchString(c.name) {
			continue
		}
		var a, b tally
		var both sync.WaitGroup
		side := func(run func(*rig)) {
			both.Go(func() { testbed.Program(func(t testbed.TB) { run(r.with(t)) }) })
		}
		side(func(r *rig) {
			a = r.replay("located", c, chosen, true, func(j job) []args { return []args{{"do": "use", "skill": j.name, "args": j.replayed}} })
		})
		side(func(r *rig) {
			b = r.replay("pointed", c, chosen, i == 0, func(j job) []args { return filled(points[j.name], j.replayed) })
		})
		both.Wait()
		if a.all+b.all < 2*len(chosen) {
			r.Fatalf("with %s, not every job could be set up", c.name)
		}
		r.add(row{work: "Replay: " + c.name, ours: a.String(), rival: "coordinates: " + b.String()})
		r.Logf("%s: %s; coordinates: %s", c.name, a, b)
		if i > 0 {
			ours.add(a)
			theirs.add(b)
		}
	}
	share := func(t tally) string { return fmt.Sprintf("%.0f%%", 100*float64(t.right)/float64(max(t.all, 1))) }
	r.add(row{"Replay: all of those changes", ours.String(), "coordinates: " + theirs.String(), strings.Join([]string{share(ours), share(theirs)}, " against "),
		"95% right, none falsely", verdict(ours.all > 0 && ours.right*100 >= ours.all*95 && ours.wronglyReported == 0)})
}
