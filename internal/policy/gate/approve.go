package gate

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/policy/approval"
)

func (g *Gate) approve(_ context.Context, call *action.Call, r *action.ApproveRequest) (*action.Reply, error) {
	result := &action.Approvals{Computers: []action.SafetyStatus{}, Halted: g.opts.Stop.Halted() || g.opts.Safety.KillSwitch, Bypass: g.opts.Safety.Bypass}
	if r.Only != "" && r.Only != action.DefaultComputer && !slices.Contains(g.known(), r.Only) {
		return nil, action.Errorf(action.NotFound, "there is no computer %q", r.Only).Then("`cubicle ls` lists them")
	}
	var err error
	switch r.Action {
	case "grant", "deny":
		result.Summary, err = g.answer(call.Actor, r)
	case "revoke":
		result.Summary = fmt.Sprintf("Revoked %s.", action.Plural(g.opts.Desk.Revoke(r.Only), "approval"))
	case "reset_counters":
		if err = g.opts.Desk.Unasked(); err == nil {
			g.rate.reset(r.Only)
			result.Summary = "The count of the last minute is emptied."
		}
	}
	if err != nil {
		return nil, err
	}
	names := g.known()
	if r.Only != "" {
		names = []string{r.Only}
	}
	for _, name := range names {
		if s := g.status(g.viewer(call.Actor, name), name); r.Only != "" || s.Approval != action.ApprovalNotNeeded || len(s.Questions) > 0 || s.Real {
			result.Computers = append(result.Computers, s)
		}
	}
	return &action.Reply{Result: result}, nil
}

// known names the computers that there are, and those that are approved or asked about before their launch.
func (g *Gate) known() []string {
	names := append(g.opts.Desk.Computers(), g.opts.Computers.Names()...)
	slices.Sort(names)
	return slices.Compact(names)
}

// answer gives a yes or a no to the question that a request means. A yes to none approves a computer unasked.
func (g *Gate) answer(person action.Actor, r *action.ApproveRequest) (summary string, _ error) {
	yes := r.Action == "grant"
	open := slices.DeleteFunc(g.questions(r.Only), func(q action.Question) bool { return r.ID != "" && q.ID != r.ID })
	switch {
	case len(open) == 0 && r.ID != "":
		return "", approval.ErrNotOpen(r.ID)
	case len(open) == 0 && !yes:
		return "", action.Errorf(action.NotFound, "no question is open").Then("to end an approval, use revoke")
	case len(open) == 0:
		computer, err := g.meant(r.Only)
		if err != nil {
			return "", err
		}
		return "Approved " + computer + ".", g.opts.Desk.Grant(person, computer, r.Minutes)
	case len(open) > 1 && yes:
		var list []string
		for _, q := range open {
			list = append(list, q.ID+": "+q.Text)
		}
		return "", action.Errorf(action.Ambiguous, "%d questions are open:\n%s", len(open), strings.Join(list, "\n")).Then("give the id of one")
	}
	var said []string
	for _, q := range open {
		if err := g.opts.Desk.Answer(person, q.ID, yes, r.Minutes); err != nil {
			return "", err
		}
		said = append(said, map[bool]string{true: "Yes to: ", false: "No to: "}[yes]+q.Text)
	}
	return strings.Join(said, "\n"), nil
}

// meant finds the computer that an approval is for, if it names none.
func (g *Gate) meant(named string) (string, error) {
	gated := slices.DeleteFunc(g.opts.Computers.Names(), func(name string) bool { return !g.terms(action.Actor{}, name).approval })
	switch {
	case named != "" || len(gated) == 0 || slices.Contains(gated, action.DefaultComputer):
		return cmp.Or(named, action.DefaultComputer), nil
	case len(gated) == 1:
		return gated[0], nil
	}
	slices.Sort(gated)
	return "", action.Errorf(action.Ambiguous, "several computers need approval: %s", strings.Join(gated, ", ")).Then("name one")
}
