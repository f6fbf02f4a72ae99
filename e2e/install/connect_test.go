//go:build linux

package install_test

import (
	"strings"
	"testing"

	"github.com/cubicle-computer/cubicle/internal/testbed"
)

func TestConnectWritesWhereEachClientReads(t *testing.T) {
	t.Parallel()
	if testing.Short() {
		t.Skip("it builds the binary")
	}
	home := t.TempDir()
	b := testbed.Bare(t, "HOME="+home, "XDG_CONFIG_HOME=", "CLAUDE_CONFIG_DIR=", "CODEX_HOME=")
	sh(t, home, `mkdir .cursor; echo '{"mine": 1}' >dotfile; chmod 640 dotfile; ln -s ../dotfile .cursor/mcp.json; echo '{' >broken`)
	if r := b.Run("--dry-run", "connect", "codex"); r.Code != 3 || sh(t, home, "ls -A") != ".cursor\nbroken\ndotfile\n" {
		t.Errorf("a dry run: %+v", r)
	}
	for client, file := range map[string]string{
		"claude-code": ".claude.json", "Claude Desktop": ".config/Claude/claude_desktop_config.json", "cursor": "dotfile",
		"vscode": ".config/Code/User/mcp.json", "codex": ".codex/config.toml", "goose": ".config/goose/config.yaml",
	} {
		b.Must("connect", client, "--tools", "Capsulate")
		sh(t, home, `grep -qF "$3/bin/cubicle" "$2"; grep -q capsulate "$2"; grep -q CUBICLE_NETWORK "$2"; "$3/bin/cubicle" --version`, file, b.Home)
		if again := b.Must("connect", client, "--tools", "capsulate"); !strings.Contains(again, "already") {
			t.Errorf("the second time: %s", again)
		}
	}
	if got := sh(t, home, `grep -c mine dotfile; stat -c %a dotfile .claude.json; readlink .cursor/mcp.json`); got != "1\n640\n600\n../dotfile\n" {
		t.Errorf("the user's file: %s", got)
	}
	r := b.Run("connect", "cursor", "--file", home+"/broken")
	if r.Code != 1 || !strings.Contains(r.Stderr, "broken is unchanged") || sh(t, home, "cat broken") != "{\n" {
		t.Errorf("a broken file: %+v", r)
	}
}
