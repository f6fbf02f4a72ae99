//go:build linux

// Package sdk_test runs the SDKs, the tool packs and the model adapters against one real daemon.
package sdk_test

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/client"
	"github.com/cubicle-computer/cubicle/internal/daemon"
	"github.com/cubicle-computer/cubicle/internal/testbed"
)

// rig is a daemon whose default computer has a screen too large for any model, and a project that has installed the SDKs.
type rig struct {
	*testing.T
	bed           *testbed.Bed
	url, token    string
	node, project string
	// closed refuses connections. broken answers look as a proxy that has lost the daemon does, and cuts other calls off.
	closed, broken string
	cubicle        *client.Client
	pc             *client.Computer
}

func TestTheSDKs(t *testing.T) {
	r := newRig(t)
	t.Run("live", func(t *testing.T) {
		r.with(t).run("on one screen", func(r rig) {
			r.Parallel()
			r.showTarget()
			r.run("anthropic's toolset", anthropicToolset)
			r.run("anthropic's single tool", anthropicSingleTool)
			r.run("openai's actions", openAIActions)
			r.run("anthropic's loop", anthropicLoop)
			r.run("openai's loop", openAILoop)
			r.run("tool packs", toolPacks)
			r.run("go", goManners)
			r.run("typescript", func(r rig) { r.must(r.typeScript("e2e/sdk/manners.ts")); r.saw("press1 1280,640 release1 1280,640") })
			r.run("python", func(r rig) {
				r.must(r.python("e2e/sdk/testdata/manners.py"))
				r.saw("press1 1280,640 release1 1280,640 press1 1600,800 release1 1600,800")
			})
		})
		r.with(t).run("tours", tours)
	})
	r.run("programs", func(r rig) {
		// With the toolkits, the headless template would need an image of its own.
		r.bed = testbed.New(r.T)
		r.token = r.bed.Must("token", "create", "sdk")
		r.connect()
		r.run("go", leavesNothing(goStreams))
		r.run("python", leavesNothing(pythonStreams))
		r.run("typescript", leavesNothing(typeScriptStreams))
		r.run("evaluation", leavesNothing(evaluation))
		r.run("skill", leavesNothing(skillForCodingAgents))
	})
	r.run("dry run", dryRun)
}

func newRig(t *testing.T) rig {
	r := rig{T: t, bed: testbed.New(t, testbed.Toolkits), node: testbed.RecentNode(t), project: t.TempDir()}
	r.token = r.bed.Must("token", "create", "sdk") // With its line end, as a file would hold it.
	r.connect()
	r.install()

	// A socket that is bound and does not listen keeps its port from everyone else.
	socket := must(syscall.Socket(syscall.AF_INET, syscall.SOCK_STREAM|syscall.SOCK_CLOEXEC, 0))(t)
	t.Cleanup(func() { syscall.Close(socket) })
	r.check(syscall.Bind(socket, &syscall.SockaddrInet4{Addr: [4]byte{127, 0, 0, 1}}))
	r.closed = fmt.Sprint("http://127.0.0.1:", must(syscall.Getsockname(socket))(t).(*syscall.SockaddrInet4).Port)
	r.broken = r.serve(func(w http.ResponseWriter, req *http.Request) {
		if !strings.HasSuffix(req.URL.Path, "/look") {
			panic(http.ErrAbortHandler)
		}
		http.Error(w, "<h1>Bad Gateway</h1>", http.StatusBadGateway)
	})
	return r
}

// connect finds the daemon, which may have taken another port at its start.
func (r *rig) connect() {
	var serving struct{ Result action.Serving }
	r.bed.JSON(&serving, "serve", "--status")
	r.url = serving.Result.URL
	r.cubicle = must(client.New(client.Config{URL: r.url, Token: r.token}))(r)
	r.pc = r.cubicle.Computer("default")
}

// install does what the manual says, and lends the project the libraries that a user would install beside it.
func (r rig) install() {
	testbed.NodeProgram(r.T, "tsc")
	dist := r.TempDir()
	r.must(r.goTool("run", "./scripts/dist", "-sdks", "-o", dist))
	uv := testbed.Conda(r.T, "uv", "uv")
	r.must(r.command(uv, "venv", "--offline", "--no-cache", "--python", must(exec.LookPath("python3"))(r)))
	r.must(r.command(uv, "pip", "install", "--offline", "--no-cache", filepath.Join(dist, "cubicle_sdk-"+daemon.Release+"-py3-none-any.whl")))
	r.check(os.WriteFile(filepath.Join(r.project, "package.json"), []byte(`{"type": "module"}`), 0o644))
	r.must(r.command("npm", "install", "--offline", "--no-audit", "--no-fund", "--no-update-notifier",
		filepath.Join(dist, "cubicle-computer-sdk-"+daemon.Release+".tgz")))
	for _, name := range []string{"ai", "@ai-sdk", "@langchain", "langchain", "@anthropic-ai", "openai"} {
		r.check(os.Symlink(filepath.Join(testbed.Root(), "node_modules", name), filepath.Join(r.project, "node_modules", name)))
	}
}

func (r rig) with(t *testing.T) rig {
	r.T, r.bed = t, r.bed.With(t)
	return r
}

func (r rig) run(name string, test func(rig)) { r.Run(name, func(t *testing.T) { test(r.with(t)) }) }

func (r rig) check(err error) {
	r.Helper()
	if err != nil {
		r.Fatal(err)
	}
}

func must[V any](value V, err error) func(testing.TB) V {
	return func(t testing.TB) V {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

func (r rig) refused(err error, code action.Code, part string) {
	r.Helper()
	if !action.Is(err, code) || !strings.Contains(err.Error(), part) {
		r.Errorf("got %v, want %s with %q", err, code, part)
	}
}

func (r rig) serve(handler http.HandlerFunc) string {
	server := httptest.NewServer(handler)
	r.Cleanup(server.Close)
	return server.URL
}

// command gets none of the developer's variables, which could lead a library to a real model or to a tracing service.
func (r rig) command(program string, args ...string) *exec.Cmd {
	ctx, cancel := context.WithTimeout(r.Context(), 20*time.Minute)
	r.Cleanup(cancel)
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Dir = r.project
	cmd.Env = []string{"PATH=" + os.Getenv("PATH"), "HOME=" + os.Getenv("HOME"), "CUBICLE_URL=" + r.url + "/", "CUBICLE_TOKEN=" + r.token,
		"CLOSED_URL=" + r.closed, "BROKEN_URL=" + r.broken}
	return cmd
}

// typeScript runs a program of the repository's as one of the project's.
func (r rig) typeScript(path string, args ...string) *exec.Cmd {
	name := filepath.Join(r.project, filepath.Base(path))
	r.check(os.WriteFile(name, must(os.ReadFile(filepath.Join(testbed.Root(), path)))(r), 0o644))
	return r.command(r.node, append([]string{"--experimental-strip-types", name}, args...)...)
}

func (r rig) python(path string, args ...string) *exec.Cmd {
	return r.command(filepath.Join(r.project, ".venv", "bin", "python"), append([]string{filepath.Join(testbed.Root(), path)}, args...)...)
}

func (r rig) goTool(args ...string) *exec.Cmd {
	cmd := exec.CommandContext(r.Context(), "go", args...)
	cmd.Dir, cmd.Env = testbed.Root(), append(os.Environ(), "CGO_ENABLED=0")
	return cmd
}

func (r rig) must(cmd *exec.Cmd) string {
	r.Helper()
	var problems strings.Builder
	cmd.Stderr = &problems
	out, err := cmd.Output()
	if err != nil {
		r.Fatalf("%v: %v\n%s%s", cmd.Args, err, out, &problems)
	}
	return string(out)
}

func (r rig) showTarget() {
	ctx := r.Context()
	must(r.pc.Manage(ctx, action.ComputerRequest{Action: "start", Shape: action.Shape{Screen: "2560x1440"}}))(r)
	must(r.pc.WriteFile(ctx, action.WriteFileRequest{Path: "target.py", Content: string(must(os.ReadFile("testdata/target.py"))(r))}))(r)
	must(r.pc.Spawn(ctx, action.ExecRequest{Argv: []string{"python3", "target.py"}}))(r)
	must(r.pc.RunSteps(ctx, action.StepsRequest{Steps: []action.Step{
		{"do": "wait", "until": "window", "value": "Target", "timeout_s": 120},
		{"do": "check", "pixel": action.Values{"x": 2205, "y": 1205, "color": "#ff0000"}, "timeoutMs": 60_000},
		{"do": "click", "x": 9, "y": 900},
	}}))(r)
	r.events()
}

// events returns the input that the target has had since it was last asked. A last key shows that it has caught up.
func (r rig) events() string {
	r.Helper()
	must(r.pc.Key(r.Context(), action.KeyRequest{Keys: "F7", After: action.After{NoWait: true}}))(r)
	out := must(r.pc.Exec(r.Context(), action.ExecRequest{Command: "until grep -qsx -- -F7 events; do sleep 0.02; done; cat events; rm events"}))(r)
	if out.Result.ExitCode != 0 {
		r.Fatal(out.Text)
	}
	return strings.Join(slices.DeleteFunc(strings.Fields(out.Result.Stdout), func(word string) bool { return word[1:] == "F7" }), " ")
}

func (r rig) saw(want ...string) {
	r.Helper()
	if got, want := r.events(), strings.Join(want, " "); got != want {
		r.Errorf("the screen got  %s\nand should have %s", cmp.Or(got, "nothing"), cmp.Or(want, "nothing"))
	}
}
