package core

import mcpserver "github.com/cubicle-computer/cubicle/internal/api/mcp"

func rewording(system mcpserver.System) []string {
	name, shell, folder := "Linux", "bash", "the user's home"
	if system.Windows {
		name, shell = "Windows", "PowerShell"
	}
	opening := "You work on the operator's own " + name + " desktop, as them. Commands (" + shell + ") and files are off unless they have switched those on."
	if !system.Real {
		opening, folder = `You have a Windows computer of your own: a desktop, PowerShell, and files (work in C:\workspace). `+firstCall, `C:\workspace`
	}
	return []string{
		ownLinux + firstCall, opening,
		"a bash command", "a " + shell + " command",
		"as user agent (who has sudo)", "as the desktop's user",
		"/workspace", folder,
	}
}
