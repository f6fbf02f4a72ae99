package connect

import (
	"math/rand/v2"
	"strings"
	"testing"
)

var entry = Entry{Command: `C:\a "b"\cubicle`, Args: []string{"mcp"}, Env: map[string]string{"CUBICLE_POOL": "0"}}

// In these files, lines that start with + are to be added and those with - to go. All others must stay as they are.
var edits = map[string][]string{
	"cursor": {
		`+{
+  "mcpServers": {
+    "cubicle": {
+      "args": [
+        "mcp"
+      ],
+      "command": "C:\\a \"b\"\\cubicle",
+      "env": {
+        "CUBICLE_POOL": "0"
+      }
+    }
+  }
+}
`, `// Mine.
{
	"big": 12345678901234567890, "é": "\u00e9 <&>",
	"mcpServers": {
+		"cubicle": {
+			"args": [
+				"mcp"
+			],
+			"command": "C:\\a \"b\"\\cubicle",
+			"env": {
+				"CUBICLE_POOL": "0"
+			}
+		},
		/* kept */ "other": {"command":   "x"}, // too
	},
}
// No line end`, `{"projects": {"mcpServers": {"cubicle": 1}},
  "mcpServers": {
-    "cubicle": {"command": "old", "disabled": true, "env": {"MINE": "1", "CUBICLE_POOL": "9"}}
+    "cubicle": {
+      "args": [
+        "mcp"
+      ],
+      "command": "C:\\a \"b\"\\cubicle",
+      "disabled": true,
+      "env": {
+        "CUBICLE_POOL": "0",
+        "MINE": "1"
+      }
+    }
  }
}
`},
	"codex": {
		`model   = "m" # mine
[mcp_servers]
[mcp_servers.other]
command = "x"
# The end.
+
+[mcp_servers.cubicle]
+args = ['mcp']
+command = 'C:\a "b"\cubicle'
+
+[mcp_servers.cubicle.env]
+CUBICLE_POOL = '0'
`, `-[ mcp_servers."cubicle" ]
-command = "old"
-tool_timeout_sec = 90
-[mcp_servers.cubicle.env]
-MINE = "1"
+[mcp_servers.cubicle]
+args = ['mcp']
+command = 'C:\a "b"\cubicle'
+tool_timeout_sec = 90
+
+[mcp_servers.cubicle.env]
+CUBICLE_POOL = '0'
+MINE = '1'

# About the next.
[mcp_servers.cubicle2]
command = "x"
`},
	"goose": {
		`GOOSE_MODEL:   m # mine
-extensions: {}
+extensions:
+  cubicle:
+    args:
+      - mcp
+    cmd: C:\a "b"\cubicle
+    enabled: true
+    envs:
+      CUBICLE_POOL: "0"
+    name: cubicle
+    timeout: 300
+    type: stdio

# Last.
z: 1
`, `extensions:
    developer:
        enabled: true
-    cubicle:
-        cmd: old
-        enabled: false
+    cubicle:
+      args:
+        - mcp
+      cmd: C:\a "b"\cubicle
+      enabled: false
+      envs:
+        CUBICLE_POOL: "0"
+      name: cubicle
+      timeout: 300
+      type: stdio
# Last.
z: 1
`},
}

func side(diff string, mine, other string) (text string) {
	for line := range strings.Lines(diff) {
		if !strings.HasPrefix(line, other) {
			text += strings.TrimPrefix(line, mine)
		}
	}
	return text
}

func TestOnlyTheEntryChanges(t *testing.T) {
	asSaved := map[string]func(string) string{
		"plain":   func(s string) string { return s },
		"old Mac": func(s string) string { return strings.ReplaceAll(s, "\n", "\r") },
		"Notepad": func(s string) string { return "\ufeff" + strings.ReplaceAll(s, "\n", "\r\n") },
	}
	for name, diffs := range edits {
		client, _ := Find(name)
		for _, diff := range diffs {
			for how, save := range asSaved {
				before, want := side(diff, "-", "+"), side(diff, "+", "-")
				if before == "" && how != "plain" {
					continue
				}
				for _, text := range []string{save(before), save(want)} {
					if got, err := client.Add(text, "cubicle", entry); err != nil || got != save(want) {
						t.Errorf("%s, %s: %v\n%s\nwant\n%s", name, how, err, got, want)
					}
				}
			}
		}
	}
}

func TestLineEndsOfSeveralKindsInOneFile(t *testing.T) {
	goose, _ := Find("goose")
	for _, end := range []string{"\r", "\r\n", "\u0085", "\u2028"} {
		text := "a: 1" + end + "b: 2" + end + "c: 3" + end + "extensions:\n  other:\n    cmd: x\n"
		head, _, _ := strings.Cut(text, "  other")
		got, err := goose.Add(text, "cubicle", entry)
		if err != nil || !strings.HasPrefix(got, head+"  cubicle:") {
			t.Errorf("%q: %v\n%q", end, err, got)
		}
	}
}

func TestAFileThatCannotBeAddedToIsRefused(t *testing.T) {
	for _, c := range [][3]string{
		{"VS Code", "{\n\"servers\": {\n]}}", "line 3"},
		{"vscode", "\xff\xfe{\x00}\x00", "cannot be read"},
		{"vscode", `{"servers": []}`, "does not hold servers"},
		{"claude_code", `{"mcpServers": {"cubicle": {"url": "x"}}}`, "remote server"},
		{"Codex", "a = 1\nb = \n", "line 2"},
		{"codex", `mcp_servers = {a = {command = "x"}}`, "laid out"},
		{"goose", "extensions: {a: {cmd: x}}\n", "laid out"},
		{"goose", "{a: 1, extensions: {}, b: 2}\n", "laid out"},
	} {
		client, err := Find(c[0])
		if err == nil {
			_, err = client.Add(c[1], "cubicle", entry)
		}
		if err == nil || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("%q: %v, want %q", c[1], err, c[2])
		}
	}
}

// However a file is mangled, adding a new entry is refused or deletes nothing but an empty section.
func TestAddingLosesNothing(t *testing.T) {
	random, added := rand.New(rand.NewPCG(1, 2)), 0
	for _, name := range []string{"cursor", "codex", "goose"} {
		client, _ := Find(name)
		for range 1500 {
			text := side(edits[name][random.IntN(len(edits[name]))], "+", "-")
			from := random.IntN(len(text))
			text = text[:from] + text[min(len(text), from+random.IntN(40)):]
			got, err := client.Add(text, "new one", entry)
			if err != nil || !strings.Contains(text, "cubicle") {
				continue
			}
			added++
			rest := got
			for _, c := range []byte(text) {
				var found bool
				if _, rest, found = strings.Cut(rest, string([]byte{c})); !found {
					t.Fatalf("%s: something was lost from\n%s\nin\n%s", name, text, got)
				}
			}
		}
	}
	if added < 300 {
		t.Errorf("only %d files were added to", added)
	}
}
