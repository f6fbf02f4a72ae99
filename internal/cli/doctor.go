package cli

import (
	"bufio"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/daemon"
	"github.com/cubicle-computer/cubicle/internal/doctor"
)

func (a *app) doctor(ctx context.Context, _ []string) error {
	findings, err := a.examine(ctx)
	if err != nil {
		return err
	}
	ready := !slices.ContainsFunc(findings, blocks)
	verdict := "This host can run computers."
	if !ready {
		verdict = "Computers cannot start yet. `cubicle up` offers the cures that it can apply."
	}
	if err := a.print(map[string]any{"ready": ready, "findings": findings}, report(findings)+verdict); err != nil || ready {
		return err
	}
	return exit(exitFailed)
}

func blocks(f doctor.Finding) bool { return !f.OK && f.Blocking }

func (a *app) examine(ctx context.Context) ([]doctor.Finding, error) {
	agent, err := daemon.InstallAgent(a.cfg.Home)
	if err != nil {
		return nil, err
	}
	findings, err := a.drivers.Check(ctx, doctor.Env{Config: a.cfg, Agent: agent.Path, Compile: a.compiler()})
	return append(findings, daemon.CheckDatabases(ctx, a.cfg.Home)...), err
}

func report(findings []doctor.Finding) string {
	var text strings.Builder
	for _, f := range findings {
		mark := "ok  "
		if blocks(f) {
			mark = "FAIL"
		} else if !f.OK {
			mark = "note"
		}
		entry := fmt.Sprintf("%s  %s: %s", mark, f.Name, f.Detail)
		if !f.OK && f.Cure != "" {
			entry += "\nCure: " + f.Cure
		}
		text.WriteString(strings.ReplaceAll(strings.TrimSpace(entry), "\n", "\n      ") + "\n")
	}
	return text.String()
}

// cure applies the doctor's fixes, with consent. It examines the host again after each, since
// one cure can remove or uncover another fault. Only a fault that blocks a start makes it fail.
func (a *app) cure(ctx context.Context, examine func(context.Context) ([]doctor.Finding, error), yes bool) error {
	tried := map[string]bool{}
	for {
		findings, err := examine(ctx)
		if err != nil {
			return err
		}
		findings = slices.DeleteFunc(findings, func(f doctor.Finding) bool { return f.OK })
		untried := func(f doctor.Finding) bool { return f.Fix != nil && !tried[f.Name+f.Cure] }
		at := slices.IndexFunc(findings, func(f doctor.Finding) bool { return untried(f) && (yes || f.Unasked || isTerminal(a.in)) })
		if at < 0 {
			if slices.ContainsFunc(findings, blocks) {
				next := "apply the cures, and run `cubicle up` again"
				if slices.ContainsFunc(findings, untried) {
					next = "run `cubicle up --yes` to have them applied, or apply them yourself"
				}
				return action.Errorf(action.NotReady, "this host cannot run computers yet:\n%s", strings.TrimSpace(report(findings))).Then("%s", next)
			}
			if len(findings) > 0 {
				a.sayf("%s", strings.TrimSpace(report(findings)))
			}
			return nil
		}
		f := findings[at]
		tried[f.Name+f.Cure] = true
		a.sayf("%s", strings.TrimSpace(report(findings[at:at+1])))
		if !yes && !f.Unasked && !a.confirm(ctx, "Apply this cure?") {
			continue
		}
		err = f.Fix(ctx, a.err)
		if err == nil {
			continue
		}
		cause := action.AsError(err)
		if f.Blocking {
			return action.Errorf(action.NotReady, "the cure for %s failed: %s", f.Name, cause.Message).
				Then("%s", strings.TrimPrefix(cause.Next+"; "+f.Cure, "; "))
		}
		a.sayf("The cure for %s failed: %s", f.Name, cause.Message)
	}
}

// confirm asks a question whose answer is no unless it is yes.
func (a *app) confirm(ctx context.Context, question string) bool {
	if ctx.Err() != nil {
		return false
	}
	_, _ = fmt.Fprint(a.err, question+" [y/N] ")
	answer := a.readAnswer(ctx)
	return answer == "y" || answer == "yes"
}

// readAnswer returns a line of the input in lower case, or "" if the input or ctx ends first.
func (a *app) readAnswer(ctx context.Context) string {
	typed := make(chan string, 1)
	go func() {
		line, _ := bufio.NewReader(a.in).ReadString('\n')
		typed <- strings.ToLower(strings.TrimSpace(line))
	}()
	select {
	case line := <-typed:
		return line
	case <-ctx.Done():
		return ""
	}
}
