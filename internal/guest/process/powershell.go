//go:build linux || windows

package process

import (
	"os/exec"
	"slices"
	"strings"
	"unicode/utf16"

	"github.com/cubicle-computer/cubicle/action"
)

// sourceVariable carries a command to PowerShell. Unlike an argument it needs no quoting, unlike
// -EncodedCommand it does not turn errors into XML, and unlike a file no execution policy forbids it.
const sourceVariable = "CUBICLE_POWERSHELL"

// longestSource is what a variable holds, in UTF-16 units.
const longestSource = 32_000

// powerShellWrapper makes output plain UTF-8, and the exit code that of the last statement, as
// in other shells. It is one line with no double quotes, which the command line would mangle.
const powerShellWrapper = `$ProgressPreference = 'SilentlyContinue'; ` +
	`if ($PSStyle) { $PSStyle.OutputRendering = 'PlainText'; $env:__SuppressAnsiEscapeSequences = 1 }; ` +
	`$OutputEncoding = New-Object Text.UTF8Encoding $false; ` +
	`try { [Console]::OutputEncoding = $OutputEncoding; [Console]::InputEncoding = $OutputEncoding } catch { $Error.Clear() }; ` +
	`$PSDefaultParameterValues['Out-File:Encoding'] = 'utf8'; $PSDefaultParameterValues['Get-Content:Encoding'] = 'utf8'; ` +
	`$cubicleSource = $env:` + sourceVariable + `; $env:` + sourceVariable + ` = $null; ` +
	`try { $null = [ScriptBlock]::Create($cubicleSource) } catch { [Console]::Error.WriteLine($_.Exception.InnerException.Message); exit 1 }; ` +
	`$cubicleWell = $true; $LASTEXITCODE = 0; ` +
	`$cubicleBlock = [ScriptBlock]::Create($cubicleSource + [char]10 + [char]10 + '$cubicleWell = $?'); ` +
	`FEED. $cubicleBlock | Out-Default; ` +
	`if ($cubicleWell) { exit 0 } elseif ($LASTEXITCODE) { exit $LASTEXITCODE } else { exit 1 }`

// PowerShell prepares source to run in PowerShell 7, or else in the Windows PowerShell that Windows comes with.
func PowerShell(source, dir string, env []string) (*exec.Cmd, error) {
	program := findPowerShell(env)
	if program == "" {
		return nil, action.Errorf(action.Unsupported, "this computer has no PowerShell (pwsh or powershell) on its PATH").
			Then("install it, use another language, or give a program and its arguments as a list")
	}
	return PowerShellAt(program, source, dir, env)
}

// PowerShellAt is [PowerShell] with a given program.
func PowerShellAt(program, source, dir string, env []string) (*exec.Cmd, error) {
	if len(utf16.Encode([]rune(source))) > longestSource {
		return nil, action.Errorf(action.LimitExceeded, "a PowerShell command holds %d characters at most", longestSource).
			Then("save it as a .ps1 file with write_file, and run that file")
	}
	// PowerShell's own $input reads the system's code page. Other commands leave stdin to the programs that they run.
	feed := ""
	if strings.Contains(strings.ToLower(source), "$input") {
		feed = "& { while ($null -ne ($line = [Console]::In.ReadLine())) { $line } } | "
	}
	return Command([]string{
		program, "-NoLogo", "-NoProfile", "-NonInteractive", "-ExecutionPolicy", "Bypass",
		"-Command", strings.Replace(powerShellWrapper, "FEED", feed, 1),
	}, dir, append(slices.Clip(env), sourceVariable+"="+source))
}

func findPowerShell(env []string) string {
	if program := Find("pwsh", env); program != "" {
		return program
	}
	return Find("powershell", env)
}
