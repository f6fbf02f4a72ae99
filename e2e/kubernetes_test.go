//go:build linux

package e2e_test

import (
	"bytes"
	"fmt"
	"image/png"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/cubicle-computer/cubicle/internal/testbed"
)

// patiently repeats a call for as long as its computer is being prepared.
func patiently(t *testing.T, c *testbed.Client, tool string, args testbed.Args) string {
	t.Helper()
	for range 20 {
		answer := c.Call(tool, args)
		if !answer.IsError {
			return answer.Text
		} else if !strings.Contains(answer.Text, "still being prepared") {
			t.Fatalf("%s %v: %s", tool, args, answer.Text)
		}
	}
	t.Fatalf("%s %v: the computer never became ready", tool, args)
	return ""
}

func TestCluster(t *testing.T) {
	cluster := testbed.UseCluster(t)
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "<h1>Over the link</h1>") }))
	t.Cleanup(site.Close)
	allowed := fmt.Sprint("host.cubicle.internal:", site.Listener.Addr().(*net.TCPAddr).Port)
	bed := testbed.Bare(t, append(cluster.Env(), headlessDefault, "CUBICLE_POOL=1", "CUBICLE_KUBERNETES_PATIENCE=3m", "CUBICLE_NETWORK="+allowed)...)
	testbed.Has(t, bed.Run("doctor").Stdout, "FAIL  image", "cubicle image push headless", "ok    rights")

	// The images hold another build, as they do after an upgrade.
	pusher := bed.With(t)
	pusher.Binary = testbed.Build(t, []string{"CGO_ENABLED=0"}, "-ldflags=-X github.com/cubicle-computer/cubicle/internal/daemon.Release=99.0.0")
	pusher.Env = append(pusher.Env, "CUBICLE_HOME="+t.TempDir())
	testbed.Has(t, pusher.Must("image", "push"), cluster.Images+":headless", "@sha256:")
	pusher.Must("image", "push", "desktop")
	bed.Must("doctor")
	podOf := func(name string) string {
		return cluster.Kubectl("", "get", "pods", `--output=jsonpath={.items[?(@.metadata.annotations.computer\.cubicle/name=="`+name+`")].metadata.name}`)
	}
	client := bed.MCP()

	t.Run("a launch takes the warm Pod", func(t *testing.T) {
		c := client.With(t)
		// The node may have to pull the image first.
		for deadline := time.Now().Add(10 * time.Minute); !strings.Contains(bed.With(t).Must("catalog"), "1 warm"); time.Sleep(time.Second) {
			if time.Now().After(deadline) {
				t.Fatal("no computer became warm")
			}
		}
		warm := cluster.Kubectl("", "get", "pods", "--output=jsonpath={.items[*].metadata.name}")
		testbed.Has(t, c.Must("computer", testbed.Args{"action": "launch", "computer": "quick"}).Text,
			"on kubernetes (Pod, network namespace, seccomp", "outlast a stop or an eviction")
		if got := podOf("quick"); got != warm {
			t.Errorf("the launch has the Pod %s, and %s was warm", got, warm)
		}
	})

	t.Run("a desktop outlives its Pod", func(t *testing.T) {
		c := client.With(t)
		on := func(tool string, args testbed.Args) string {
			t.Helper()
			args["computer"] = "desk"
			return patiently(t, c, tool, args)
		}
		on("computer", testbed.Args{"action": "launch", "template": "desktop"})
		on("exec", testbed.Args{"command": "touch letter.txt; echo mine >~/note; sudo touch /opt/fleeting"})
		box := regexp.MustCompile(`\[(e\d+)\] textbox`).FindStringSubmatch(on("open", testbed.Args{"target": "letter.txt"}))
		if box == nil {
			t.Fatal("the editor shows no text box")
		}
		on("type", testbed.Args{"ref": box[1], "text": "Typed in a Pod"})
		on("key", testbed.Args{"keys": "ctrl+s"})
		on("open", testbed.Args{"target": "http://" + allowed})
		testbed.Has(t, on("look", testbed.Args{}), "Over the link")
		testbed.Has(t, on("exec", testbed.Args{"command": "curl -sS host.cubicle.internal:1"}), "was refused")
		shot := c.Must("look", testbed.Args{"computer": "desk", "show": "screenshot"}).Images[0].Data
		if size, err := png.DecodeConfig(bytes.NewReader(shot)); err != nil || size.Width != 1280 {
			t.Errorf("the screenshot is %+v (%v)", size, err)
		}
		testbed.Has(t, on("snapshot", testbed.Args{"action": "save", "name": "typed"}), "holds only /home/agent and /workspace")
		if kept := bed.With(t).Must("prune", "--show"); !regexp.MustCompile(`[1-9][0-9.]* [KM]iB +snapshot typed`).MatchString(kept) {
			t.Errorf("the snapshot takes no room in:\n%s", kept)
		}

		pod := podOf("desk")
		cluster.Kubectl(`{"apiVersion": "policy/v1", "kind": "Eviction", "metadata": {"name": "`+pod+`"}}`,
			"create", "--raw=/api/v1/namespaces/cubicle-computers/pods/"+pod+"/eviction", "--filename=-")
		cluster.Kubectl("", "wait", "--for=delete", "--timeout=2m", "pod/"+pod)
		testbed.Has(t, on("exec", testbed.Args{"command": "cat letter.txt ~/note; ls /opt/fleeting; rm letter.txt"}),
			"Typed in a Pod", "mine", "No such file", "has started again")
		testbed.Has(t, on("snapshot", testbed.Args{"action": "diff", "path": "/workspace"}), "letter.txt")
		bed.With(t).Must("snapshot", "restore", "typed", "-c", "desk")
		testbed.Has(t, on("open", testbed.Args{"target": "letter.txt"}), "Typed in a Pod")
		on("computer", testbed.Args{"action": "destroy"})
	})

	t.Run("a Pod that cannot start says why", func(t *testing.T) {
		c := client.With(t)
		cluster.Kubectl("", "create", "quota", "full", "--hard=pods=0")
		defer cluster.Kubectl("", "delete", "quota", "full")
		cluster.Kubectl("", "wait", "--for=jsonpath={.status.hard.pods}", "quota/full")
		testbed.Has(t, c.Call("computer", testbed.Args{"action": "launch", "template": "desktop"}).Text, "limit_exceeded", "exceeded quota: full")
	})

	t.Run("the daemon runs in the cluster", func(t *testing.T) {
		manifest, err := os.ReadFile(filepath.Join(testbed.Root(), "deploy/kubernetes/daemon.yaml"))
		if err != nil {
			t.Fatal(err)
		}
		inCluster := func(input string, args ...string) string {
			return cluster.Kubectl(input, append([]string{"--namespace=cubicle"}, args...)...)
		}
		settings := "env:\n" + strings.Repeat(" ", 12) + strings.Join([]string{`- {name: CUBICLE_POOL, value: "0"}`, `- {name: CUBICLE_NETWORK, value: "off"}`,
			`- {name: CUBICLE_TEMPLATE, value: headless}`}, "\n"+strings.Repeat(" ", 12))
		inCluster(strings.NewReplacer("REPOSITORY", cluster.Images, "env:", settings).Replace(string(manifest)), "apply", "--filename=-")
		defer inCluster("", "delete", "statefulset,persistentvolumeclaims", "--all")
		connect := func() *testbed.Client {
			inCluster("", "wait", "--for=create", "--for=condition=Ready", "--timeout=3m", "pod/cubicle-0")
			return testbed.Connect(t, cluster.Command("--namespace=cubicle", "exec", "-i", "cubicle-0", "--", "cubicle", "mcp"))
		}
		patiently(t, connect(), "exec", testbed.Args{"command": "echo inside >/tmp/note"})
		inCluster("", "delete", "pod", "cubicle-0")
		testbed.Has(t, patiently(t, connect(), "read_file", testbed.Args{"path": "/tmp/note"}), "inside")
		inCluster("", "exec", "cubicle-0", "--", "cubicle", "rm", "--all", "--yes", "--purge")
	})
}
