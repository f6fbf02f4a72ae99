//go:build linux

package sdk_test

import (
	"bytes"
	"context"
	"image/png"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/client"
)

// Each tour ends by printing a file that it wrote from a page's title, forked, and had a skill add to.
func tours(r rig) {
	r.Parallel()
	example := filepath.Join(r.TempDir(), "example")
	r.must(r.goTool("build", "-o", example, "./client/example"))
	for _, tour := range []*exec.Cmd{r.command(example), r.typeScript("sdk/typescript/examples/tour.ts"), r.python("sdk/python/examples/tour.py")} {
		if out := r.must(tour); !regexp.MustCompile(`^a screenshot of 1280x800, in \d{4,} bytes\nOrdered tea, Ada\n$`).MatchString(out) {
			r.Errorf("%v printed:\n%s", tour.Args, out)
		}
	}
	for _, left := range must(r.cubicle.Computers(r.Context()))(r) {
		if left.Name != "default" {
			r.Errorf("%s is left", left.Name)
		}
	}
}

// manners.ts and manners.py hold the same cases.
func goManners(r rig) {
	ctx, pc := r.Context(), r.pc
	_, err := pc.ReadFile(ctx, action.ReadFileRequest{Path: "missing"})
	r.refused(err, action.NotFound, "\nNext: ")
	_, err = r.cubicle.StopAll(ctx, action.StopAllRequest{})
	r.refused(err, action.Denied, "operator")
	stopped, err := pc.RunSteps(ctx, action.StepsRequest{Steps: []action.Step{{"do": "exec", "command": "true"}, {"do": "read_file", "path": "missing"}}})
	r.refused(err, action.NotFound, "step 2 of 2")
	if stopped == nil || stopped.Result.Completed != 1 {
		r.Errorf("the report is %+v", stopped)
	}
	_, err = pc.Exec(ctx, action.ExecRequest{Command: "true", On: action.On{Computer: "another"}})
	r.refused(err, action.NotFound, "another")

	if size := must(png.DecodeConfig(bytes.NewReader(must(pc.Screenshot(ctx))(r).Data)))(r); size.Width != 2000 {
		r.Errorf("the screenshot is %+v", size)
	}
	for _, content := range []string{"\x00\xff\r\n", ""} {
		r.check(pc.Upload(ctx, "a b&c#é+.go", strings.NewReader(content), int64(len(content))))
		file := must(pc.Download(ctx, "/workspace/a b&c#é+.go"))(r)
		if got, _ := io.ReadAll(file); string(got) != content || file.Close() != nil {
			r.Errorf("the file holds %q", got)
		}
	}

	slow := must(pc.Exec(ctx, action.ExecRequest{Command: "until [ -e go-on ]; do sleep 0.02; done; echo done; exit 3"}, client.Patience(200*time.Millisecond)))(r)
	must(pc.WriteFile(ctx, action.WriteFileRequest{Path: "go-on"}))(r)
	if ended := must(pc.Job(slow.Result.Job).Wait(ctx))(r).Result.Job; ended.ExitCode != 3 || ended.Stdout != "done\n" {
		r.Errorf("the job ended with %+v", ended)
	}
	echo := must(pc.Spawn(ctx, action.ExecRequest{Command: "read line; echo $line > heard-go; sleep 600"}))(r)
	brief, cancel := context.WithTimeout(ctx, 50*time.Millisecond)
	defer cancel()
	_, err = echo.Wait(brief)
	r.refused(err, action.Timeout, "")
	must(echo.Write(ctx, "hello\n"))(r)
	must(pc.Wait(ctx, action.WaitRequest{Until: "file", Value: "heard-go", Timeout: 60}))(r)
	must(echo.Kill(ctx))(r)
	if must(echo.Read(ctx))(r).Running {
		r.Error("the job runs on")
	}

	connect := func(url, token string) *client.Client {
		return must(client.New(client.Config{URL: url, Token: token}))(r)
	}
	_, err = connect(r.url, "wrong").Computers(ctx)
	r.refused(err, action.Denied, "")
	_, err = connect(r.closed, "key").Computers(ctx)
	r.refused(err, action.Unavailable, r.closed)
	_, err = connect(r.broken, "key").Computers(ctx)
	r.refused(err, action.OutcomeUnknown, "no whole answer")
	_, err = connect(r.broken, "key").Look(ctx, action.LookRequest{})
	r.refused(err, action.OutcomeUnknown, "502")
	_, err = client.New(client.Config{URL: strings.TrimPrefix(r.url, "http://"), Token: "key"})
	r.refused(err, action.Invalid, "http://")
	must(connect(" "+strings.ToUpper(r.url)+"/mcp\r\n", " "+strings.TrimSpace(r.token)+"\r\n").Computers(ctx))(r)
}

func toolPacks(r rig) {
	cmd := r.typeScript("e2e/sdk/packs.ts")
	cmd.Env = append(cmd.Env, "OPERATOR_TOKEN="+r.bed.Must("token", "create", "packs", "--scope", "operator"), "FOLDER="+r.TempDir())
	r.must(cmd)
	r.saw("press1 300,400 release1 300,400 +a -a +i -i", "press1 500,600 release1 500,600 +l -l +c -c")
	r.must(r.typeScript("e2e/sdk/providers.ts"))
}

func dryRun(r rig) {
	if running, err := r.pc.Info(r.Context()); err != nil || running.State != action.StateRunning {
		r.showTarget() // The subtests before it were left out.
	}
	r.restartWith("dry_run = true")
	defer r.restartWith("")
	r.connect()

	ctx, pc := r.Context(), r.pc
	_, err := pc.Exec(ctx, action.ExecRequest{Command: "touch dry"})
	r.refused(err, client.DryRun, "nothing was done")
	_, err = pc.RunSteps(ctx, action.StepsRequest{Steps: []action.Step{{"do": "exec", "command": "touch dry"}}})
	r.refused(err, client.DryRun, "nothing was done")
	r.refused(pc.Upload(ctx, "dry", strings.NewReader("x"), 1), client.DryRun, "nothing was done")
	_, err = r.cubicle.Launch(ctx, action.ComputerRequest{})
	r.refused(err, client.DryRun, "nothing was done")
	_, err = pc.Anthropic(client.AdapterOptions{}).Run(ctx, members(`hold_key {"text": "a", "duration": 1}`))
	r.refused(err, client.DryRun, "nothing was done")
	_, err = pc.OpenAI(client.AdapterOptions{}).Run(ctx, computerCall(`"action": {"type": "type", "text": "a"}`))
	r.refused(err, client.DryRun, "nothing was done")
	r.must(r.typeScript("e2e/sdk/manners.ts", "dry"))
	r.must(r.python("e2e/sdk/testdata/manners.py", "dry"))
	for _, path := range []string{"dry", "events"} {
		_, err = pc.ReadFile(ctx, action.ReadFileRequest{Path: path})
		r.refused(err, action.NotFound, path)
	}
}

// restartWith has the next command start a daemon with other settings. Computers run on.
func (r rig) restartWith(settings string) {
	r.check(os.WriteFile(filepath.Join(r.bed.Home, "cubicle.conf"), []byte(settings), 0o600))
	old := r.bed.DaemonPID()
	r.bed.Must("do", "daemon", "action=exit")
	for deadline := time.Now().Add(2 * time.Minute); r.bed.DaemonPID() == old; time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			r.Fatal("the daemon does not exit")
		}
	}
}
