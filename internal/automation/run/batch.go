package run

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/automation/steps"
)

// mostMisses is how many rows may be stuck one after another before a batch waits, since the fault is then unlikely to be theirs.
const mostMisses = 5

// batch is the state of a run that starts another for each of its rows. A row is stored as begun
// before its run is, and that run before each step. So no daemon begins a row twice.
type batch struct {
	// Digest is of the skill's name, the computer and the rows as they were given.
	Digest string `json:"digest"`
	// Lanes holds the rows under way, one for each computer.
	Lanes []lane `json:"lanes"`
	// Own says that the lanes have computers of their own: forks of Snapshot, or else launched from the skill's environment.
	Own      bool   `json:"own,omitempty"`
	Snapshot string `json:"snapshot,omitempty"`
	// Frames are the caller's.
	Frames action.Values `json:"frames,omitempty"`
	// Misses counts the rows that got stuck since one succeeded.
	Misses int `json:"misses,omitempty"`
	// cancelling keeps further rows from beginning.
	cancelling bool
}

type lane struct {
	// Computer is empty if the next row must make one.
	Computer string `json:"computer,omitempty"`
	// Row is 0 while the lane is free.
	Row int `json:"row,omitempty"`
}

// planBatch turns the plan of a run into that of a batch. Every row is checked before any is begun.
func (rs *Runs) planBatch(ctx context.Context, p *plan, r *action.SkillRequest) error {
	text, err := rs.rowsText(ctx, p.Actor, r)
	if err != nil {
		return err
	}
	declared := p.skill.Declared(p.Run.Procedure)
	if len(declared) == 0 {
		return action.Errorf(action.Invalid, "%s takes no inputs, so every row would do the same", p.Run.Title()).Then("give it inputs, or run it without rows")
	}
	rows, ignored, err := readRows(text, slices.Sorted(maps.Keys(declared)))
	if err != nil {
		return err
	}
	for name := range r.Inputs {
		if rows[0].Inputs[name] != nil {
			return action.Errorf(action.Ambiguous, "the input %s is both a column and one of inputs", name).Then("leave one out")
		}
	}
	for _, row := range rows {
		_, err := p.skill.Bind(p.Run.Procedure, steps.Merged(r.Inputs, row.Inputs))
		if err != nil {
			return steps.About(fmt.Sprintf("no row was run, because of row %d, on line %d", row.Row, row.Line), err)
		}
	}
	if len(ignored) > 0 {
		p.notef("These columns name no input, and are not used: %s.", action.Shorten(strings.Join(ignored, ", "), 300))
	}
	p.showInputs(p.Run.Procedure, steps.Merged(r.Inputs, rows[0].Inputs))
	maps.DeleteFunc(p.Run.Inputs, func(name string, _ any) bool { return rows[0].Inputs[name] != nil })

	p.Run.Kind, p.Run.Rows, p.Run.Launched = action.KindBatch, rows, r.Launch
	p.Batch = &batch{Lanes: make([]lane, max(r.Forks, 1)), Own: r.Launch || r.Forks > 0, Frames: r.Frames}
	p.Batch.Digest = fmt.Sprintf("%x", sha256.Sum256([]byte(action.JSON([]any{r.Name, p.Run.Procedure, action.ComputerOf(r), r.Inputs, rows}))))
	if !p.Batch.Own {
		p.Batch.Lanes[0].Computer = p.Run.Computer
	} else if !r.Launch {
		p.Batch.Snapshot = "rows-" + strings.TrimPrefix(p.Run.ID, action.RunPrefix)
		p.Stages = append(p.Stages, stage{Kind: snapshotStage})
	}
	p.Stages = append(p.Stages, stage{Kind: rowsStage})
	return nil
}

// rowsText returns the CSV text that a request holds, or names.
func (rs *Runs) rowsText(ctx context.Context, actor action.Actor, r *action.SkillRequest) (string, error) {
	if r.Path == "" {
		return r.Rows, nil
	}
	reply, err := rs.call(ctx, actor, &action.ReadFileRequest{Path: r.Path, Encoding: "text", On: r.On})
	if err != nil {
		return "", err
	}
	file := reply.Result.(*action.ReadFileResult)
	if file.Next > 0 {
		return "", action.Errorf(action.LimitExceeded, "%s is too long to be read at once", file.Path).Then("split it")
	}
	return file.Content, nil
}

// sameBatch returns the unfinished batch that a plan would repeat, or nil.
func (rs *Runs) sameBatch(p *plan) *record {
	for _, rec := range rs.visibleTo(p.Actor) {
		if p.Batch != nil && rec.Batch != nil && rec.Batch.Digest == p.Batch.Digest {
			return rec
		}
	}
	return nil
}

func (rs *Runs) saveSnapshot(ctx context.Context, o *openRun) error {
	rec := o.record
	_, err := rs.call(ctx, rec.Actor, &action.SnapshotRequest{Action: "save", Name: rec.Batch.Snapshot, On: action.On{Computer: rec.Run.Computer}})
	if action.Is(err, action.Exists) { // An interrupted try made it.
		return nil
	}
	return err
}

// advanceBatch takes in what has become of the rows under way, and begins others. The caller holds rs.steering.
func (rs *Runs) advanceBatch(ctx context.Context, o *openRun) {
	rec := o.record
	if rec.Batch.cancelling {
		return
	}
	var begun []*openRun
	busy := false
	for i := range rec.Batch.Lanes {
		lane := &rec.Batch.Lanes[i]
		rs.collect(ctx, rec, lane)
		for lane.Row == 0 && rec.nextRow() != nil {
			begun = append(begun, rs.planRow(ctx, rec, lane)...)
		}
		busy = busy || lane.Row != 0 && rec.Run.Rows[lane.Row-1].Status == action.RunRunning
	}

	rec.Run.Status, rec.Run.Waiting, rec.Run.At = action.RunRunning, nil, ""
	problem := rec.rowsProblem()
	switch {
	case busy:
	case problem != "":
		rec.wait(&action.Waiting{Reason: action.WaitRows, Error: action.Errorf(action.Failed, "%s", problem)})
	default:
		rec.Stages = nil
	}
	stored := &o.stored.Load().Run
	if len(begun) == 0 && rec.Stages != nil && stored.Status == rec.Run.Status && slices.EqualFunc(stored.Rows, rec.Run.Rows, sameState) {
		return
	}
	err := rs.save(ctx, o)
	for _, row := range begun {
		if err != nil { // A row that no later daemon would know of must wait for a decision.
			row.record.wait(&action.Waiting{Reason: action.WaitInterrupted, Error: action.AsError(err)})
		}
		_ = rs.save(ctx, row) // If that fails, so does the save before the first step.
	}
}

func sameState(a, b action.RunRow) bool { return a.Status == b.Status && a.Run == b.Run }

// nextRow returns the row that is to begin next, or nil if none may.
func (rec *record) nextRow() *action.RunRow {
	i := slices.IndexFunc(rec.Run.Rows, func(row action.RunRow) bool { return row.Status == action.RunQueued })
	if i < 0 || rec.Batch.Misses >= mostMisses {
		return nil
	}
	return &rec.Run.Rows[i]
}

// planRow gives a free lane the next row. It returns that row's run, unless it cannot be planned.
func (rs *Runs) planRow(ctx context.Context, rec *record, lane *lane) []*openRun {
	row, b := rec.nextRow(), rec.Batch
	p, err := rs.newPlan(ctx, rec.Actor, action.KindRun, rec.Run.Skill, rec.Run.Version, lane.Computer)
	inputs := steps.Merged(rec.Run.Inputs, row.Inputs)
	switch {
	case err != nil:
	case !b.Own:
		p.Stages = append(p.Stages, stage{Kind: screenStage})
	case lane.Computer == "" && b.Snapshot != "":
		p.Snapshot = b.Snapshot
		p.Stages = append(p.Stages, stage{Kind: launchStage})
	case lane.Computer == "":
		err = p.launch(ctx, inputs)
	}
	if err == nil {
		p.Run.Procedure, p.Run.Inputs = rec.Run.Procedure, inputs
		err = p.add(ctx, &steps.Level{Procedure: rec.Run.Procedure, Frames: b.Frames}, inputs)
	}
	if err != nil {
		row.Status, row.Problem = action.RunNeedsHelp, "It was not begun: "+action.AsError(err).Message
		b.Misses++
		return nil
	}
	p.Run.Batch, p.Run.Row, p.Run.Launched, p.Run.Keep = rec.Run.ID, row.Row, b.Own, rec.Run.Keep
	row.Status, row.Run, row.Computer, row.Problem = action.RunRunning, p.Run.ID, p.Run.Computer, ""
	lane.Computer, lane.Row = p.Run.Computer, row.Row
	return []*openRun{{record: p.record}}
}

// collect brings the row on a lane up to date with its run, and frees the lane if that has ended.
func (rs *Runs) collect(ctx context.Context, rec *record, lane *lane) {
	if lane.Row == 0 {
		return
	}
	row := &rec.Run.Rows[lane.Row-1]
	run := &action.SkillRun{Status: action.RunFailed, At: "an unknown step"}
	found, _, err := rs.read(context.WithoutCancel(ctx), rec.Actor, row.Run)
	if err == nil {
		run = &found.Run
	} else {
		run.Error = action.AsError(err)
	}
	// A row has room for one line, with any list that the line introduces. The row's run has the rest.
	problem, rest, _ := strings.Cut(problemOf(run), "\n")
	if strings.HasSuffix(problem, ":") {
		problem += " " + strings.Join(strings.Fields(rest), " ")
	}
	row.Status, row.Problem = run.Status, action.Shorten(problem, 400)
	switch run.Status {
	case action.RunQueued, action.RunRunning:
		row.Status = action.RunRunning
		return
	case action.RunNeedsHelp, action.RunNeedsInput:
		return
	case action.RunSucceeded:
		rec.Batch.Misses = 0
		rec.Run.Done++
		row.Outputs = map[string]string{}
		for name, value := range run.Outputs {
			row.Outputs[name] = action.Shorten(strings.TrimSuffix(steps.AsText(value), "\n"), 2000)
		}
	default:
		row.Status = action.RunNeedsHelp
		rec.Batch.Misses++
		if rec.Batch.Own { // No row begins on what this one has left.
			lane.Computer = ""
		}
	}
	lane.Row = 0
}

// problemOf says where a row's run has stopped, and why.
func problemOf(run *action.SkillRun) string {
	switch {
	case run.Waiting != nil && run.Waiting.Reason == action.WaitAsk:
		return "It asks " + action.Quote(run.Waiting.Question)
	case run.Waiting != nil:
		return fmt.Sprintf("It waits at %s, and keeps its computer: %s", run.At, run.Waiting.Error.Message)
	case run.Error != nil:
		return fmt.Sprintf("It stopped at %s: %s", run.At, run.Error.Message)
	case run.Status == action.RunCancelled:
		return "It was cancelled at " + cmp.Or(run.At, "its start")
	}
	return ""
}

// rowsProblem says what keeps a batch with no busy row from ending, or returns "".
func (rec *record) rowsProblem() string {
	var numbers []string
	for _, row := range rec.Run.Rows {
		if row.Status == action.RunNeedsHelp || row.Status == action.RunNeedsInput {
			numbers = append(numbers, fmt.Sprint(row.Row))
		}
	}
	if len(numbers) == 0 {
		return ""
	}
	problem := "these rows need a decision: " + action.Shorten(strings.Join(numbers, ", "), 300)
	if rec.Batch.Misses >= mostMisses {
		problem += fmt.Sprintf(". No more are begun, since %d got stuck one after another; a retry without row goes on", mostMisses)
	}
	return problem
}

// decideRow carries out retry and skip for a batch. The caller holds rs.steering.
func (rs *Runs) decideRow(ctx context.Context, rec *record, r *action.SkillRequest, status string) error {
	if r.Row == 0 && status == action.RunQueued && rec.Batch.Misses >= mostMisses {
		rec.Batch.Misses = 0
		return nil
	}
	if r.Row == 0 || r.Row > len(rec.Run.Rows) || status == "" {
		return action.Errorf(action.Invalid, "%s is a batch", rec.Run.ID).Then("retry or skip with row, from 1 to %d", len(rec.Run.Rows))
	}
	row := &rec.Run.Rows[r.Row-1]
	if rs.find(row.Run) != nil {
		return action.Errorf(action.Invalid, "row %d is under way as %s", row.Row, row.Run).Then("answer, mend or cancel that run")
	}
	if row.Status != action.RunNeedsHelp && (row.Status != action.RunQueued || status != action.RowSkipped) {
		return action.Errorf(action.Invalid, "row %d needs nothing: its status is %s", row.Row, row.Status).Then("give a row that needs help")
	}
	found, err := rs.Skills.Find(ctx, rec.Run.Skill, rec.Run.Version)
	if err == nil {
		_, err = found.Bind(rec.Run.Procedure, steps.Merged(rec.Run.Inputs, row.Inputs, r.Inputs))
	}
	if err != nil {
		return err
	}
	row.Status, row.Inputs = status, steps.Merged(row.Inputs, r.Inputs)
	rec.Batch.Misses = 0
	return nil
}

// cancelRows ends the rows under way, if a run is a batch. The caller holds rs.steering, which is let go meanwhile.
func (rs *Runs) cancelRows(ctx context.Context, rec *record) error {
	if rec.Batch == nil {
		return nil
	}
	rec.Batch.cancelling = true
	defer func() { rec.Batch.cancelling = false }()
	for i := range rec.Batch.Lanes {
		lane := &rec.Batch.Lanes[i]
		if lane.Row == 0 {
			continue
		}
		err := rs.cancelLocked(ctx, rec.Actor, rec.Run.Rows[lane.Row-1].Run, "")
		if err != nil {
			return err
		}
		rs.collect(ctx, rec, lane)
	}
	for i, row := range rec.Run.Rows {
		if row.Status == action.RunQueued {
			rec.Run.Rows[i].Status = action.RunCancelled
		}
	}
	return nil
}

// releaseBatch removes the computers and the snapshot that a batch has made.
func (rs *Runs) releaseBatch(ctx context.Context, rec *record) {
	for _, lane := range rec.Batch.Lanes {
		if rec.Batch.Own && !rec.Run.Keep && lane.Computer != "" {
			_ = rs.destroy(ctx, rec, lane.Computer, nil)
		}
	}
	if rec.Batch.Snapshot != "" {
		_, _ = rs.call(ctx, rec.Actor, &action.SnapshotRequest{Action: "delete", Name: rec.Batch.Snapshot}) // At worst it stays in the list of snapshots.
	}
}
