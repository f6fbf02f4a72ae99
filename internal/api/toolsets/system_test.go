package toolsets

import (
	"encoding/json"
	"regexp"
	"strings"
	"testing"

	mcpserver "github.com/cubicle-computer/cubicle/internal/api/mcp"
)

func TestToolsDescribeTheSystemThatTheyDrive(t *testing.T) {
	onWindows := `[^"]bash\b|sudo|/workspace|Linux|Debian|ubuntu`
	for system, wrong := range map[mcpserver.System]string{
		{Windows: true}:             onWindows,
		{Windows: true, Real: true}: onWindows + `|of your own|C:\\\\workspace`,
		{Real: true}:                `sudo|/workspace|of your own|a PowerShell command`,
	} {
		for _, name := range []string{"core", "capsulate"} {
			plain, _ := Find(name)
			set := plain.For(system)
			text := set.Instructions
			for _, tool := range set.Tools {
				wire, _ := json.Marshal(tool.Tool)
				text += "\n" + string(wire)
			}
			found := regexp.MustCompile(`.{0,40}(`+wrong+`).{0,40}`).FindAllString(text, -1)
			if found != nil || system.Windows && !strings.Contains(text, "a PowerShell") {
				t.Errorf("%s on %+v says %q", name, system, found)
			}
		}
	}
}
