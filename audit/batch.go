package main

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/testbed"
)

const (
	batchForks = 3
	// rowCostTarget bounds the time of a row, as a multiple of that of the same steps in run_steps.
	rowCostTarget = 1.3
	// costRounds is how often each side is timed, in turn, and costRows how many records it enters each time.
	costRounds, costRows = 3, 3
)

// giteaServer is a Gitea on this host's loopback, so that it outlasts the daemon and serves every fork.
type giteaServer struct {
	testbed.TB
	port int
}

const giteaSettings = `I_AM_BEING_UNSAFE_RUNNING_AS_ROOT = true
[server]
HTTP_ADDR = 127.0.0.1
HTTP_PORT = %[1]d
ROOT_URL = http://host.cubicle.internal:%[1]d/
DISABLE_SSH = true
OFFLINE_MODE = true
[database]
DB_TYPE = sqlite3
SQLITE_JOURNAL_MODE = WAL
[security]
INSTALL_LOCK = true
[cron.update_checker]
ENABLED = false
`

func startGitea(t testbed.TB) *giteaServer {
	dir, err := os.MkdirTemp("", "cubicle-gitea-")
	if err != nil {
		t.Fatalf("making a folder: %v", err)
	}
	t.Cleanup(func() { _ = os.RemoveAll(dir) })
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatalf("finding a port: %v", err)
	}
	g := &giteaServer{t, listener.Addr().(*net.TCPAddr).Port}
	_ = listener.Close()
	settings := filepath.Join(dir, "app.ini")
	if err := os.WriteFile(settings, fmt.Appendf(nil, giteaSettings, g.port), 0o600); err != nil {
		t.Fatalf("writing Gitea's settings: %v", err)
	}

	programs, _ := filepath.Glob(filepath.Join(serversFolder(t), "gitea-*", "bin", "gitea")) // The pattern is valid.
	gitea := func(words string) []string {
		return append([]string{programs[0], "--work-path", dir, "--config", settings}, strings.Fields(words)...)
	}
	testbed.Tool(t, dir, gitea("migrate")...)
	testbed.Tool(t, dir, gitea("admin user create --username tester --password audit-password --email tester@example.test --must-change-password=false")...)
	server := exec.CommandContext(context.Background(), programs[0], gitea("web")[1:]...)
	if err := server.Start(); err != nil {
		t.Fatalf("starting Gitea: %v", err)
	}
	t.Cleanup(func() { _, _ = server.Process.Kill(), server.Wait() })

	if !eventually(startTime, func() bool { return g.api("version", "", nil) == nil }) {
		t.Fatalf("Gitea did not start")
	}
	g.must("user/repos", `{"name": "shop", "auto_init": true, "readme": "Default"}`, nil)
	g.must("repos/tester/shop/labels", `{"name": "urgent", "color": "#ee0701"}`, nil)
	g.must("repos/tester/shop/issues", `{"title": "Totals are wrong"}`, nil)
	return g
}

// api posts a body, or with none gets a path.
func (g *giteaServer) api(path, body string, into any) error {
	method := http.MethodGet
	if body != "" {
		method = http.MethodPost
	}
	request, err := http.NewRequestWithContext(context.Background(), method, fmt.Sprintf("http://127.0.0.1:%d/api/v1/%s", g.port, path), strings.NewReader(body))
	if err != nil {
		return err
	}
	request.SetBasicAuth("tester", "audit-password")
	request.Header.Set("Content-Type", "application/json")
	answer, err := http.DefaultClient.Do(request)
	if err != nil {
		return err
	}
	defer answer.Body.Close()
	if answer.StatusCode >= http.StatusMultipleChoices {
		return fmt.Errorf("it answered %s", answer.Status)
	}
	return json.NewDecoder(answer.Body).Decode(&into)
}

func (g *giteaServer) must(path, body string, into any) {
	if err := g.api(path, body, into); err != nil {
		g.Fatalf("Gitea's %s: %v", path, err)
	}
}

// issues returns, by title, the body and the labels of each issue.
func (g *giteaServer) issues() map[string][]string {
	all := map[string][]string{}
	for page := 1; ; page++ {
		var issues []struct {
			Title, Body string
			Labels      []struct{ Name string }
		}
		g.must(fmt.Sprint("repos/tester/shop/issues?limit=50&page=", page), "", &issues)
		if len(issues) == 0 {
			return all
		}
		for _, issue := range issues {
			all[issue.Title] = append(all[issue.Title], fmt.Sprint(issue.Body, issue.Labels))
		}
	}
}

// issueJob signs in and files an issue, from a computer with no window open.
func (g *giteaServer) issueJob() job {
	return job{name: "gitea/batch", inputs: inputs{"title": "Lost items", "body": "The basket forgets them."}, run: func(j *jobRun, in inputs) {
		j.do("browser", args{"action": "navigate", "url": fmt.Sprintf("http://host.cubicle.internal:%d/tester/shop", g.port)})
		j.signIn()
		j.fileIssue(in)
		j.holds(unreadWrite, func() string { return fmt.Sprint(g.issues()[in["title"]]) }, "["+in["body"]+"[{urgent}]]")
	}}
}

// batchRig is the default computer, with a skill that files an issue in Gitea.
type batchRig struct {
	*computer
	gitea *giteaServer
	work  job
	skill *savedSkill
	// made counts the records that have been made up.
	made int
}

// runBatch records the job, times a row, runs the batch, prints the outcome, and reports whether it meets the targets.
func (r *rig) runBatch(t testbed.TB, o options) bool {
	r.storePassword(t, "host.cubicle.internal")
	b := &batchRig{gitea: startGitea(t)}
	b.computer = &computer{TB: t, rig: r, bed: r.bed, name: action.DefaultComputer, app: &application{name: "gitea"}, record: &record{progress: io.Discard}}
	r.bed.Must("launch", b.name, fmt.Sprint("--network=host.cubicle.internal:", b.gitea.port))
	b.mcp = r.bed.MCP()
	b.work = b.gitea.issueJob()
	b.skill = b.recordJob(b.work)
	if b.skill == nil {
		t.Fatalf("the job could not be recorded: %v", b.record.findings)
	}

	fmt.Print("## Batch\n\n")
	var cost float64
	if o.rowCost {
		row, steps := b.timeRows()
		cost = row.Seconds() / steps.Seconds()
		fmt.Printf("A row takes %.2f s, and the same steps in run_steps %.2f s: %.2f times (target: at most %g).\n\n",
			row.Seconds(), steps.Seconds(), cost, rowCostTarget)
	}
	return b.enterThroughKill(o.batch) && cost <= rowCostTarget
}

// newRecords makes up some records, and returns them with the request for their batch.
func (b *batchRig) newRecords(count int) (records []inputs, request args) {
	fixed := b.skill.inputsFor(b.work.inputs, inputs{})
	names := map[string]string{}
	for name, value := range b.skill.recorded {
		names[value] = name
	}
	title, body := names[b.work.inputs["title"]], names[b.work.inputs["body"]]
	delete(fixed, title)
	delete(fixed, body)

	table := title + ";" + body + "\r\n"
	for range count {
		b.made++
		record := inputs{"title": fmt.Sprint("Order ", 4000+b.made, " is late"), "body": fmt.Sprint("Åsa rang ", b.made, " times.")}
		records = append(records, record)
		table += record["title"] + ";" + record["body"] + "\r\n"
	}
	return records, args{"action": "run", "name": b.skill.name, "inputs": fixed, "rows": table}
}

// timeRows returns the median time of a record in a batch on one computer, and in run_steps. Each side is timed from the command line, whole.
func (b *batchRig) timeRows() (row, steps time.Duration) {
	var rows, lists []time.Duration
	for range costRounds {
		_, request := b.newRecords(costRows)
		began := time.Now()
		run := runSkill(b, b.bed, request)
		rows = append(rows, time.Since(began)/costRows)
		if run.Status != action.RunSucceeded {
			b.Fatalf("a batch on one computer: %s", run.Text())
		}

		records, _ := b.newRecords(costRows)
		began = time.Now()
		for _, record := range records {
			var result action.StepsResult
			use := args{"do": "use", "skill": b.skill.name, "args": b.skill.inputsFor(b.work.inputs, record)}
			do(b, b.bed, &result, "run_steps", args{"steps": []args{use}})
			if result.Completed != 1 {
				b.Fatalf("run_steps: %s", result.Text())
			}
		}
		lists = append(lists, time.Since(began)/costRows)
	}
	slices.Sort(rows)
	slices.Sort(lists)
	return rows[costRounds/2], lists[costRounds/2]
}

// enterThroughKill runs a batch on forks, and kills the daemon when half of its rows have succeeded.
// Each record must then be in Gitea once, or be at most once there and need a decision. Only a row that was under way may need one.
func (b *batchRig) enterThroughKill(count int) bool {
	records, request := b.newRecords(count)
	request["forks"], request["wait_s"] = batchForks, 0
	began := time.Now()
	var result action.SkillResult
	do(b, b.bed, &result, "skill", request)
	status := args{"action": "status", "run": result.Run.ID}
	for result.Run.Busy() && result.Run.Done < count/2 {
		time.Sleep(2 * time.Second)
		result = action.SkillResult{}
		do(b, b.bed, &result, "skill", status)
	}

	pid := b.bed.DaemonPID()
	daemon, _ := os.FindProcess(pid) // Kill says what is wrong.
	if pid == 0 || daemon.Kill() != nil || !eventually(stateTime, func() bool { return b.bed.DaemonPID() != pid }) {
		b.Fatalf("the daemon was not killed")
	}
	run := runSkill(b, b.bed, status)

	issues := b.gitea.issues()
	var entered, named, namedAndEntered, wrong int
	for i, row := range run.Rows {
		got := issues[records[i]["title"]]
		isRight := slices.Equal(got, []string{records[i]["body"] + "[{urgent}]"})
		switch {
		case row.Status == action.RunSucceeded && isRight:
			entered++
			continue
		case row.Status == action.RunNeedsHelp && (isRight || len(got) == 0):
			named++
			namedAndEntered += len(got)
		default:
			wrong++
		}
		fmt.Printf("- %s Gitea has %q\n", row.Text(), got)
	}
	fmt.Printf("\nOf %d rows on %d forks, in %s: %d succeeded and are there once; "+
		"%d need a decision, and %d of those are there; %d are wrong, twice there or lost.\n",
		count, batchForks, time.Since(began).Round(time.Second), entered, named, namedAndEntered, wrong)
	return wrong == 0 && named <= batchForks
}
