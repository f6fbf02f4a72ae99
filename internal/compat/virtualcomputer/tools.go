package virtualcomputer

import (
	"cmp"
	"context"
	"reflect"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/cubicle-computer/cubicle/action"
)

const pageURI = "ui://virtual-computer/computer.html"

// op holds a tool's arguments, and maps them onto verbs.
type op interface {
	run(ctx context.Context, c *call) error
}

// checker is an op that can be refused before the computer is started.
type checker interface {
	check(c *call) error
}

type kind int

const (
	// recorded tools show in the activity feed.
	recorded kind = iota
	// needsScreen tools are there only with the real desktop.
	needsScreen
	opensPage
	forPage
	// reports and switches are the lifecycle tools.
	reports
	switches
)

type tool struct {
	name        string
	kind        kind
	newOp       func() op
	description string
}

func of[T any, P interface {
	*T
	op
}]() op {
	return P(new(T))
}

func arranges(name, verb, description string) tool {
	return tool{name, needsScreen, func() op { return &arrange{tool: name, action: verb} }, description}
}

// tools is in the order of their names, as clients get them.
var tools = []tool{
	{"click", needsScreen, of[click], "Click an element from look_at_screen, or the screen pixel x, y."},
	arranges("close_window", "close", "Ask a window to close. Its app may ask to save first."),
	{"computer_ui", opensPage, of[openPage],
		"Show the computer to the person, on a desk where they can watch and use it. The result's url opens the same in a browser."},
	{"edit_file", recorded, of[editFile], "Replace exact text in a UTF-8 file. It must occur once, unless replace_all is set."},
	{"list_directory", forPage, of[listDirectory], "List a folder: its folders first, then the rest."},
	{"list_windows", needsScreen, of[listWindows], "List the open windows, front first, with their ids, titles and places."},
	{"look_at_screen", needsScreen, of[look],
		"See the desktop: a screenshot, and an outline of its controls. click, type and scroll take the outline's refs, each for as long as its element exists."},
	arranges("maximize_window", "maximize", "Make a window fill the screen."),
	arranges("minimize_window", "minimize", "Put a window away in the panel."),
	{"move_window", needsScreen, of[moveWindow], "Put a window's top-left corner at x, y, and give it a width or a height if you like."},
	{"read_file", recorded, of[readFile], "Read a UTF-8 text file of up to 1 MiB. Relative paths start at /workspace."},
	arranges("restore_window", "restore", "Bring a window to the front at its ordinary size."),
	{"runtime_status", reports, of[runtimeStatus], "Start the computer if need be, and say how far that has come."},
	{"scroll", needsScreen, of[scroll], "Turn the wheel over an element, at x, y, or where the pointer is."},
	{"set_desktop_environment", switches, of[setDesktop],
		"Switch between the real desktop, with its screen tools, and the virtual one. Open applications keep running."},
	{"set_network_access", switches, of[setNetwork], "Cut the computer's network, or undo that. It never reaches more than the operator allows."},
	arranges("switch_window", "focus", "Bring a window to the front, and give it the keyboard."),
	{"terminal_execute", recorded, of[execute], "Run a shell command, or a program with args, in a Debian computer whose files last. The user has sudo. " +
		"Each call has a fresh shell, in /workspace unless working_directory is given. " +
		"A command that runs out of time is ended with its children, and has exit_code 124."},
	{"type", needsScreen, of[typeText], "Type any Unicode text into an element, or where the keyboard's focus is."},
	{"write_file", recorded, of[writeFile], "Write a UTF-8 text file of up to 1 MiB in one atomic step. Relative paths start at /workspace."},
}

func (s *Server) describe(t tool) mcp.Tool {
	described := mcp.Tool{Name: t.name, Description: t.description, InputSchema: action.SchemaOf(reflect.TypeOf(t.newOp()))}
	both := []string{"model", "app"}
	switch lifecycle := t.kind == reports || t.kind == switches; {
	case t.name == "terminal_execute":
		described.Description = strings.TrimSpace(cmp.Or(s.opts.Instruction, t.description) + "\n\n" + s.opts.MoreInstruction)
	case t.kind == opensPage:
		described.Title = "Open Virtual Computer"
		described.Meta = mcp.Meta{"ui": object{"resourceUri": pageURI, "visibility": both}, "openai/outputTemplate": pageURI, "openai/widgetAccessible": true}
	case lifecycle && s.opts.Lifecycle:
		described.Meta = mcp.Meta{"ui": object{"visibility": both}}
	case lifecycle || t.kind == forPage:
		described.Meta = mcp.Meta{"ui": object{"visibility": []string{"app"}}}
	}
	return described
}
