//go:build unix

package skills_test

import (
	"database/sql"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	_ "modernc.org/sqlite"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/testbed"
)

func (r rig) wantComputers(want string) {
	r.Helper()
	var listed struct{ Result action.ComputerResult }
	r.bed.JSON(&listed, "ls")
	var names []string
	for _, c := range listed.Result.Computers {
		names = append(names, c.Name)
	}
	if got := strings.Join(names, " "); got != want {
		r.Fatalf("the computers are %q, want %q", got, want)
	}
}

func TestEnvironmentsAndRehearsals(t *testing.T) {
	t.Parallel()
	r := newRig(t, testbed.New(t, "CUBICLE_TEMPLATE=headless"))
	r.save("report", `{"inputs": {"month": {"required": true, "example": "May"}},
		"environment": {"image": "ubuntu-22.04-headless", "fingerprint": [{"exec": ["cat", "version"], "contains": "1.0"}]},
		"procedures": {"prepare": {"steps": [{"do": "exec", "command": "mkdir reports"}]},
			"main": {"steps": [{"do": "exec", "command": "echo {{month}} $(cat version) >reports/out; cat reports/out", "save": {"out": "stdout"}}]}},
		"checks": [{"name": "writes", "steps": [{"do": "use"}, {"do": "check", "file": "reports/out", "contains": "May 1.0"}]}]}`)
	r.bed.Sh("echo 1.0 >version")
	r.settled(r.skill(`{"action": "rehearse", "name": "report"}`), "failed, at fingerprint")
	r.wantInbox("report", "fingerprint_drift")

	r.refused("spec.environment.setup", `{"action": "environment", "name": "report", "procedure": "absent"}`)
	r.skill(`{"action": "environment", "name": "report", "procedure": "prepare"}`)
	if saved := r.bed.Must("snapshot", "list"); strings.Count(saved, "skill-report") != 1 {
		r.Fatalf("the snapshots are:\n%s", saved)
	}
	failed := r.settled(r.skill(`{"action": "rehearse", "name": "report", "inputs": {"month": "June"}}`),
		`failed, at check "writes", step 2 of 2`, "start again with keep")
	r.refused("needs nothing", `{"action": "skip", "run": %q}`, failed)
	r.refused("failed its rehearsal", `{"action": "approve", "name": "report", "version": 2}`)
	r.wantInbox("report", "rehearsal_failed fingerprint_drift")
	r.bed.Must("skill", "rehearse", "report", "v2")
	r.skill(`{"action": "approve", "name": "report", "version": 2}`)
	r.wantInbox("report", "")

	r.settled(r.skill(`{"action": "run", "name": "report", "launch": true, "inputs": {"month": "July"}}`), "succeeded", `out = "July 1.0\n"`)
	r.wantComputers("default")
	r.bed.Sh("test ! -e reports")

	r.settled(r.agent.Must("computer", testbed.Args{"action": "launch", "skill": "report", "computer": "mine", "env": []string{"A=b"}}).Text, "succeeded")
	r.bed.Must("exec", "-c", "mine", "--", "sh", "-c", `test -d reports -a "$A" = b && echo 2.0 >version`)
	launched := r.bed.MCP("--tools", "capsulate").Must("capsulate_launch", testbed.Args{"skill": "report"}).Text
	r.has(launched, `"status": "ACTIVE"`, `"status": "succeeded"`)
	r.bed.Must("exec", "-c", r.args("%s", launched[:strings.LastIndex(launched, "}")+1])["sessionId"].(string), "--", "test", "-d", "reports")

	// The software changes under a version that is rehearsed weekly, and a week goes by.
	r.bed.Must("exec", "-c", "mine", "--", "rmdir", "reports")
	r.bed.Must("skill", "environment", "report", "-c", "mine", "--force")
	r.skill(`{"action": "weekly", "name": "report"}`)
	r.wantInbox("report", "")
	db, err := sql.Open("sqlite", filepath.Join(r.bed.Home, "skills.db"))
	if err == nil {
		defer db.Close()
		_, err = db.Exec(`UPDATE skills SET about = json_set(about, '$.weekly.due', '2020-01-01T00:00:00Z')`)
	}
	if err != nil {
		t.Fatal(err)
	}
	r.endDaemon(syscall.SIGTERM)
	r.eventually("the weekly rehearsal", func() bool { return r.cli("skill", "get", "report").Version.Rehearsal != nil })
	r.has(r.skill(`{"action": "inbox"}`), "fingerprint_drift", `prints "2.0", without "1.0"`)
	var ahead bool
	if err := db.QueryRow(`SELECT about ->> '$.weekly.due' > date('now', '+6 days') FROM skills`).Scan(&ahead); !ahead {
		t.Errorf("the next one is not a week away: %v", err)
	}
}
