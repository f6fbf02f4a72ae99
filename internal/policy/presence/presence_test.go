package presence

import (
	"fmt"
	"os"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/dispatch"
)

// faceOf makes descriptors that are far from each other's.
func faceOf(person int) action.Descriptor {
	descriptor := make(action.Descriptor, action.DescriptorLength)
	descriptor[person] = 3
	return descriptor
}

func open(t *testing.T, home string, enabled bool) (*Check, func(what, name string, seen action.Descriptor) error) {
	c := New(Options{Home: home, Enabled: enabled, Events: &dispatch.Events{}})
	return c, func(what, name string, seen action.Descriptor) error {
		_, err := c.forOperator(&action.FaceRequest{Action: what, Name: name, Descriptor: seen})
		return err
	}
}

func wantCode(t *testing.T, err error, code action.Code) {
	t.Helper()
	if code == "" && err != nil || code != "" && !action.Is(err, code) {
		t.Fatalf("got %v, want the code %q", err, code)
	}
}

func TestAMatchLapsesAndAFaceOutlastsTheDaemon(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		home := t.TempDir()
		_, do := open(t, home, true)
		wantCode(t, do("enrol", "a", faceOf(0)), "")
		wantCode(t, do("check", "", faceOf(0)), "")
		c, do := open(t, home, true)
		present := func(when string, want bool) {
			t.Helper()
			if c.Present() != want {
				t.Fatalf("%s, present is not %v", when, want)
			}
		}
		present("after a restart", false)
		wantCode(t, do("check", "", faceOf(0)), "")
		time.Sleep(lasts - time.Second)
		present("just before the end", true)
		time.Sleep(time.Second)
		present("at the end", false)
		wantCode(t, do("check", "", faceOf(0)), "")
		wantCode(t, do("enrol", "A", faceOf(1)), "")
		present("once the face that matched is replaced", false)
		wantCode(t, do("check", "", faceOf(0)), "")
		present("with the replaced face", false)
	})
}

func TestFacesAreFewAndCanBeDeletedWithTheCheckOff(t *testing.T) {
	home := t.TempDir()
	_, do := open(t, home, true)
	for i := range maxFaces {
		wantCode(t, do("enrol", fmt.Sprint(i), faceOf(i)), "")
	}
	wantCode(t, do("enrol", "more", faceOf(9)), action.LimitExceeded)
	wantCode(t, do("enrol", "0", faceOf(9)), "")
	_, do = open(t, home, false)
	wantCode(t, do("enrol", "0", faceOf(0)), action.Denied)
	wantCode(t, do("check", "", faceOf(9)), action.Denied)
	wantCode(t, do("delete", "0", nil), "")
	wantCode(t, do("delete", "0", nil), action.NotFound)
}

func TestANewerFileIsKeptAndMeansAbsent(t *testing.T) {
	c, do := open(t, t.TempDir(), true)
	wantCode(t, do("enrol", "a", faceOf(0)), "")
	wantCode(t, do("check", "", faceOf(0)), "")
	const newer = "cubicle faces 2\n"
	if err := os.WriteFile(c.faces.box.Path, []byte(newer), 0o600); err != nil {
		t.Fatal(err)
	}
	if err := do("check", "", faceOf(0)); err == nil || !strings.Contains(err.Error(), "newer Cubicle") || c.Present() {
		t.Errorf("the check gave %v, and present is %v", err, c.Present())
	}
	wantCode(t, do("enrol", "b", faceOf(1)), action.Unavailable)
	if kept, _ := os.ReadFile(c.faces.box.Path); string(kept) != newer {
		t.Error("the file was overwritten")
	}
}

func TestAQuestionThatNobodyAnswersChangesNothing(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c, do := open(t, t.TempDir(), true)
		wantCode(t, do("enrol", "a", faceOf(0)), "")
		ask := func() error {
			_, err := c.forAgent(t.Context(), &action.Call{}, &action.PresenceRequest{Action: "delete", Name: "a"})
			return err
		}
		first := make(chan error)
		go func() { first <- ask() }()
		synctest.Wait()
		wantCode(t, ask(), action.Unavailable)
		wantCode(t, do("check", "", faceOf(0)), "")
		wantCode(t, <-first, action.Timeout)
		wantCode(t, do("delete", "a", nil), "")
	})
}
