package cli

import (
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"
)

func TestTheOwnersLinkIsOnNoCommandLine(t *testing.T) {
	const link = "http://127.0.0.1:1/#key"
	fetch := func(address string, user *syscall.Credential) string {
		curl := exec.CommandContext(t.Context(), "curl", "-qs", "--noproxy", "*", "--write-out", "%{http_code} %{redirect_url}", "-o", "/dev/null", address)
		curl.SysProcAttr = &syscall.SysProcAttr{Credential: user}
		curl.Dir = "/"
		out, _ := curl.Output()
		return string(out)
	}
	got := make(chan string)
	redirectBrowser(t.Context(), link, func(address string) error {
		if strings.Contains(address, "key") {
			t.Errorf("the browser was given %s", address)
		}
		if answer := fetch(address+"x", nil); answer != "403 " {
			t.Errorf("another path gave %q", answer)
		}
		if os.Getuid() == 0 { // Only root can be someone else.
			if answer := fetch(address, &syscall.Credential{Uid: 65534, Gid: 65534}); answer != "403 " {
				t.Errorf("another user got %q", answer)
			}
		}
		got <- fetch(address, nil)
		return nil
	})
	if answer := <-got; answer != "302 "+link {
		t.Errorf("the owner got %q", answer)
	}
}
