// Package connect adds Cubicle's entry to an MCP client's configuration, and leaves every other byte of that file as it was.
package connect

import (
	"cmp"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/cubicle-computer/cubicle/action"
)

// Client is a program that starts MCP servers.
type Client struct {
	Name, Title string
	// File returns where it keeps the user's servers.
	File func(home, config string) string

	syntax syntax
	// section holds the servers by name, and command and env are the keys of those parts of an entry.
	section, command, env string
	// initial is what a new entry holds besides.
	initial func(name string) table
}

func stdio(string) table { return table{"type": "stdio"} }

// Clients lists those that Cubicle knows.
var Clients = []Client{
	{Name: "claude-code", Title: "Claude Code", syntax: jsonSyntax{}, section: "mcpServers", initial: stdio,
		File: func(home, _ string) string {
			return filepath.Join(cmp.Or(os.Getenv("CLAUDE_CONFIG_DIR"), home), ".claude.json")
		}},
	{Name: "claude-desktop", Title: "Claude Desktop", syntax: jsonSyntax{}, section: "mcpServers",
		File: func(_, config string) string {
			return filepath.Join(cmp.Or(packagedFolder("Claude"), config), "Claude", "claude_desktop_config.json")
		}},
	{Name: "cursor", Title: "Cursor", syntax: jsonSyntax{}, section: "mcpServers",
		File: func(home, _ string) string { return filepath.Join(home, ".cursor", "mcp.json") }},
	{Name: "vscode", Title: "VS Code", syntax: jsonSyntax{}, section: "servers", initial: stdio,
		File: func(_, config string) string { return filepath.Join(config, "Code", "User", "mcp.json") }},
	{Name: "codex", Title: "Codex", syntax: tomlSyntax{}, section: "mcp_servers",
		File: func(home, _ string) string {
			return filepath.Join(cmp.Or(os.Getenv("CODEX_HOME"), filepath.Join(home, ".codex")), "config.toml")
		}},
	{Name: "goose", Title: "Goose", syntax: yamlSyntax{}, section: "extensions", command: "cmd", env: "envs",
		initial: func(name string) table { return table{"name": name, "type": "stdio", "enabled": true, "timeout": 300} },
		File: func(home, config string) string {
			if runtime.GOOS == "windows" {
				return filepath.Join(config, "Block", "goose", "config", "config.yaml")
			}
			return filepath.Join(cmp.Or(os.Getenv("XDG_CONFIG_HOME"), filepath.Join(home, ".config")), "goose", "config.yaml")
		}},
}

// packagedFolder returns what an application from an MSIX package sees in place of %APPDATA%, or "" if it has kept nothing there.
func packagedFolder(application string) string {
	local := os.Getenv("LOCALAPPDATA")
	found, _ := fs.Glob(os.DirFS(local), "Packages/"+application+"_*/LocalCache/Roaming/"+application)
	if len(found) == 0 {
		return ""
	}
	return filepath.Join(local, found[0], "..")
}

// Names lists the clients as the command line spells them.
func Names() (names []string) {
	for _, c := range Clients {
		names = append(names, c.Name)
	}
	return names
}

// Find returns a client, whatever the case and the spacing of its name.
func Find(name string) (Client, error) {
	fold := strings.NewReplacer(" ", "", "-", "", "_", "").Replace
	for _, c := range Clients {
		if strings.EqualFold(fold(name), fold(c.Name)) {
			return c, nil
		}
	}
	return Client{}, action.Errorf(action.Invalid, "there is no client %q", name).
		Then("give one of %s; for any other, `cubicle up` prints an entry to paste", strings.Join(Names(), ", "))
}

// UserFile returns the path of the client's configuration for this user.
func (c Client) UserFile() (string, error) {
	home, err := os.UserHomeDir()
	if err != nil {
		return "", err
	}
	config, err := os.UserConfigDir()
	return c.File(home, config), err
}
