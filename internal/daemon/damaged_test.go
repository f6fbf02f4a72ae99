package daemon_test

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/daemon"
)

func TestADamagedSideDatabaseStopsOnlyItself(t *testing.T) {
	harms := map[string]func([]byte) []byte{
		"overwritten": func([]byte) []byte { return bytes.Repeat([]byte("no database "), 500) },
		"all but its first page": func(sound []byte) []byte {
			return append(sound[:4096], bytes.Repeat([]byte{0xff}, len(sound)-4096)...)
		},
	}
	for _, name := range []string{"screens.db", "access.db", "skills.db", "lessons.db", "journal.db"} {
		for how, harm := range harms {
			t.Run(name+" "+how, func(t *testing.T) {
				r := newRig(t)
				r.write("default", "kept")
				r.operator("lesson", args{"action": "list"})
				if found := daemon.CheckDatabases(t.Context(), r.cfg.Home); len(found) > 0 {
					t.Errorf("in a sound home the doctor finds %+v", found)
				}
				r.stop()

				path := filepath.Join(r.cfg.Home, name)
				sound, err := os.ReadFile(path)
				if err != nil {
					t.Fatal(err)
				}
				damaged := harm(sound)
				os.WriteFile(path, damaged, 0o600)
				r.start()

				found := daemon.CheckDatabases(t.Context(), r.cfg.Home)
				if len(found) != 1 || !strings.Contains(found[0].Detail, path) || found[0].Cure == "" || found[0].Blocking {
					t.Errorf("the doctor finds %+v", found)
				}
				r.holds("default", "kept")
				r.operator("stop_all", args{})
				r.refused(action.Halted, "exec", args{"command": "true"})
				r.operator("daemon", args{"action": "down"})
				r.stop()

				machines, _ := r.machines.List(t.Context())
				if len(machines) != 1 || machines[0].Running {
					t.Errorf("after down the machines are %+v", machines)
				}
				if now, _ := os.ReadFile(path); !bytes.Equal(now, damaged) {
					t.Error("the damaged file was changed, and might have been mended")
				}
			})
		}
	}
}
