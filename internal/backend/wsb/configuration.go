package wsb

import (
	"encoding/xml"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/backend"
	"github.com/cubicle-computer/cubicle/internal/link"
)

// Where the Sandbox sees Cubicle's own folders.
const (
	agentFolder   = link.WindowsFolder + `\agent`
	mailboxFolder = link.WindowsFolder + `\mailbox`
	logonCommand  = agentFolder + `\cubicle.exe guest logon ` + agentFolder
	userFolder    = `C:\Users\WDAGUtilityAccount`
	// leastMiB is what Windows Sandbox raises any lower limit to.
	leastMiB = 2048
)

// configuration is a .wsb file. Each element is always written, since several defaults are open:
// the network, the clipboard, the microphone, and writing to a mapped folder.
type configuration struct {
	XMLName              xml.Name `xml:"Configuration"`
	VGPU                 toggle   `xml:"vGPU"`
	Networking           toggle
	ClipboardRedirection toggle
	AudioInput           toggle
	VideoInput           toggle
	PrinterRedirection   toggle
	ProtectedClient      toggle
	MemoryInMB           int64
	Folders              []mapping `xml:"MappedFolders>MappedFolder"`
	Command              string    `xml:"LogonCommand>Command"`
}

type mapping struct {
	HostFolder    string
	SandboxFolder string
	ReadOnly      bool
}

type toggle bool

func (t toggle) MarshalText() ([]byte, error) {
	if t {
		return []byte("Enable"), nil
	}
	return []byte("Disable"), nil
}

// configure returns the XML for a machine whose agent and mailbox lie in dir.
func (b *Backend) configure(spec backend.Spec, dir string, tools []mapping) (string, error) {
	c := configuration{
		VGPU: toggle(b.opts.VGPU), ClipboardRedirection: toggle(b.opts.Clipboard), ProtectedClient: toggle(b.opts.ProtectedClient),
		MemoryInMB: spec.MemoryBytes >> 20,
		Folders:    append([]mapping{{filepath.Join(dir, "agent"), agentFolder, true}, {filepath.Join(dir, "mailbox"), mailboxFolder, false}}, tools...),
		Command:    logonCommand,
	}
	switch {
	case c.MemoryInMB < leastMiB:
		return "", action.Errorf(action.Unsupported, "a Sandbox cannot be held to %d MiB", c.MemoryInMB).Then("give it 2 GiB or more, as in 2c4g")
	case b.opts.AirGap && b.opts.Clipboard:
		return "", action.Errorf(action.Denied, "an air-gapped Sandbox shares no clipboard with the host").Then("turn wsb_clipboard or wsb_air_gap off")
	}
	for _, m := range spec.Mounts {
		folder, err := b.mount(m, c.Folders)
		if err != nil {
			return "", err
		}
		c.Folders = append(c.Folders, folder)
	}
	for _, folder := range c.Folders {
		if err := mappable(folder.HostFolder); err != nil {
			return "", err
		}
	}
	text, err := xml.Marshal(c)
	return string(text), err
}

var (
	// badName finds a part of a path that Windows would refuse, or take for another.
	badName = regexp.MustCompile(`(?i)[<>:"|?*%\\\x00-\x1f]|[. ](/|$)|~\d|/(con|prn|aux|nul|com\d|lpt\d)(\.|/|$)`)
	// needed are the folders that no mount may hide, or lie in.
	needed   = []string{`C:\Windows`, userFolder + `\AppData`, link.WindowsFolder}
	variable = regexp.MustCompile(`%[^%\\/]+%`)
)

// mount maps a folder to its target on C:, beside the others.
func (b *Backend) mount(m backend.Mount, others []mapping) (mapping, error) {
	folder := mapping{m.Host, "C:" + strings.ReplaceAll(m.Target, "/", `\`), !m.Writable}
	if rest, inHome := strings.CutPrefix(m.Target, link.UserHome+"/"); inHome {
		folder.SandboxFolder = userFolder + `\` + strings.ReplaceAll(rest, "/", `\`)
	}
	if badName.MatchString(m.Target) || !plainText(m.Target) {
		return folder, action.Errorf(action.Invalid, "Windows can have no folder %s", action.Quote(m.Target)).Then("give the mount another path, as in /mnt/data")
	}
	taken := needed
	for _, other := range others {
		taken = append(taken, other.SandboxFolder)
	}
	for _, other := range taken {
		if within(folder.SandboxFolder, other) || within(other, folder.SandboxFolder) {
			return folder, action.Errorf(action.Invalid, "a mount at %s would overlap %s", folder.SandboxFolder, other).Then("give it another path, as in /mnt/data")
		}
	}
	if m.Writable && b.opts.AirGap {
		return folder, action.Errorf(action.Denied, "an air-gapped Sandbox writes to nothing of the host's, and %s is writable", m.Target).
			Then("mount it with :ro, and take results out with `cubicle cp`")
	}
	if m.Volume == "" {
		return folder, nil
	}
	folder.HostFolder = b.path("volumes", volumePrefix+m.Volume)
	return folder, os.MkdirAll(folder.HostFolder, 0o700)
}

// mappable refuses a host folder for which Windows Sandbox would give only an error number, or map another.
func mappable(dir string) error {
	var cause string
	switch info, err := os.Stat(dir); {
	case strings.HasPrefix(dir, `\\`):
		cause = "it is on a network share"
	case variable.MatchString(dir):
		cause = "Windows Sandbox would take a part of its name for a variable"
	case !plainText(dir):
		cause = "its name has a character that XML cannot hold"
	case err != nil || !info.IsDir():
		cause = "there is no such folder"
	default:
		return nil
	}
	return action.Errorf(action.Invalid, "%s cannot be mapped into the Sandbox: %s", action.Quote(dir), cause).
		Then("use a folder on a local drive, with a plain name")
}

func plainText(text string) bool {
	return utf8.ValidString(text) && !strings.ContainsFunc(text, unicode.IsControl)
}

// within reports whether a path is dir or lies under it, as Windows compares them.
func within(path, dir string) bool {
	plain := func(p string) string {
		return strings.TrimSuffix(strings.ToLower(strings.ReplaceAll(p, `\`, "/")), "/") + "/"
	}
	return strings.HasPrefix(plain(path), plain(dir))
}
