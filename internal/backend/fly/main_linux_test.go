package fly

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"os"
	"os/exec"
	"slices"
	"syscall"
	"testing"
	"time"

	"github.com/cubicle-computer/cubicle/internal/backend/backendtest"
	"github.com/cubicle-computer/cubicle/internal/backend/local"
	"github.com/cubicle-computer/cubicle/internal/link"
	"github.com/cubicle-computer/cubicle/internal/link/transport/wstls"
)

// A fake Machine finds its image's agent and its configuration here.
const imageAgent, machineFile = "/fly/image/cubicle", "/fly/machine/config.json"

// The test binary also plays flyctl, Fly's init, the local backend's holder, and the conformance suite's agent.
func TestMain(m *testing.M) {
	args := os.Args[1:]
	if code, handled := local.Reexec(args); handled {
		os.Exit(code)
	}
	switch self, _ := os.Executable(); {
	case len(args) > 1 && args[0] == "flyctl":
		playFlyctl(args[1], args[2:])
	case self == link.AgentPath && len(args) == 1 && os.Getenv(link.SocketVariable) == "":
		playInit()
	case self == link.AgentPath:
		// A local computer has this program where the image has its own.
		log.Fatal(syscall.Exec(imageAgent, append([]string{imageAgent}, args...), os.Environ()))
	case slices.Equal(args, []string{"guest", "door"}):
		log.Fatal(wstls.Serve())
	}
	backendtest.PlayAgent()
	m.Run()
}

type command struct {
	Args       []string
	Dir, Token string
}

// playFlyctl has the fake carry a command out.
func playFlyctl(fake string, args []string) {
	dir, _ := os.Getwd()
	text, _ := json.Marshal(command{args, dir, os.Getenv("FLY_API_TOKEN")})
	response, err := http.Post(fake+"/flyctl", "", bytes.NewReader(text))
	if err != nil {
		log.Fatal(err)
	}
	out, code := os.Stdout, 0
	if response.StatusCode != http.StatusOK {
		out, code = os.Stderr, 1
	}
	_, _ = io.Copy(out, response.Body)
	_ = response.Body.Close()
	os.Exit(code)
}

// playInit runs the Machine's program, and takes the proxy's connections to its service.
func playInit() {
	var c fakeConfig
	if text, err := os.ReadFile(machineFile); err != nil || json.Unmarshal(text, &c) != nil {
		log.Fatal("no configuration: ", err)
	}
	cmd := exec.Command(c.Init.Exec[0], c.Init.Exec[1:]...)
	for name, value := range c.Env {
		cmd.Env = append(cmd.Env, name+"="+value)
	}
	cmd.Stderr = os.Stderr
	if cmd.Start() != nil {
		log.Fatal("the Machine's program did not start")
	}
	for {
		outer, err := net.Dial("unix", link.SocketPath)
		if err != nil {
			time.Sleep(20 * time.Millisecond)
			continue
		}
		first := make([]byte, 1)
		_, _ = outer.Read(first)
		go func() {
			defer outer.Close()
			if inner, err := net.Dial("tcp", fmt.Sprint("127.0.0.1:", c.Services[0].InternalPort)); err == nil {
				go func() { _, _ = io.Copy(inner, io.MultiReader(bytes.NewReader(first), outer)); _ = inner.Close() }()
				_, _ = io.Copy(outer, inner)
			}
		}()
	}
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
