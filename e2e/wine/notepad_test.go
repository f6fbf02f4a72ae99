//go:build linux

package wine_test

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/cubicle-computer/cubicle/internal/testbed"
)

// bom starts a file that Notepad saves as UTF-8.
const bom = "\ufeff"

// It has a desktop of its own, where any mix-up of coordinates would miss: its scale is 150%, and a second monitor
// lies to the left of the primary one and starts higher.
func TestNotepad(t *testing.T) {
	needWine(t)
	if os.Getenv("CUBICLE_TEST_WINE_DPI") != "144" {
		again := exec.Command(filepath.Join(testbed.Root(), "scripts", "with-wine.sh"), os.Args[0], "-test.run=^TestNotepad$", "-test.v")
		again.Env = append(os.Environ(), "CUBICLE_TEST_WINE=", "CUBICLE_TEST_WINE_DPI=144", "CUBICLE_TEST_WINE_MONITORS=2")
		said, err := again.CombinedOutput()
		t.Logf("%s", said)
		must(t, err)
		return
	}
	p := boot(t)
	_ = p.run("the windows toolset", windowsToolset) &&
		p.run("Unicode is typed and saved", typeAndSave) &&
		p.run("the clipboard", clipboard) &&
		p.run("windows and pixels", windowsAndPixels) &&
		p.run("a reader of controls that hangs", hungReader) &&
		p.run("an application that hangs", hungApplication) &&
		p.run("a person at the console", func(p *pc) { p.bed.Browse("e2e/wine/person.ts", local(`C:\Письмо.txt`)) })
}

func typeAndSave(p *pc) {
	p.do("open", "target", "notepad", "timeout_s", 45)
	p.sees("textbox")
	p.do("type", "role", "textbox", "text", "Привет, 日本語 😀\nC:\\é ~^")
	// Wine shows a menu's items only to the process that made it, so the menu is worked by its keys.
	p.do("key", "keys", "alt+f a")
	p.sees(`combobox "Encoding`)
	p.do("window", "action", "move", "window", "Save As", "x", 20, "y", 110) // It lies across both monitors.
	p.do("element", "action", "select", "name", "Encoding", "role", "combobox", "value", "Unicode (UTF-8)")
	p.do("type", "name", "File name", "role", "combobox", "clear", true, "text", `C:\Письмо.txt`)
	p.sees(`combobox "File name:" = "C:`)
	p.do("click", "name", "Save", "role", "button")
	p.holds(`C:\Письмо.txt`, bom+"Привет, 日本語 😀\r\nC:\\é ~^")
	p.sees(`window "Письмо.txt - Notepad" (active)`)
}

func clipboard(p *pc) {
	p.do("key", "keys", "ctrl+a ctrl+c")
	p.eventually("the copy", func() bool { return strings.Contains(p.do("clipboard"), "日本語 😀\nC:") })
	p.do("clipboard", "text", "Ελλάδα\n🦊")
	p.do("key", "keys", "ctrl+v ctrl+s")
	p.holds(`C:\Письмо.txt`, bom+"Ελλάδα\r\n🦊")
}

func windowsAndPixels(p *pc) {
	white := color.RGBA{255, 255, 255, 255}
	// shows waits until the page's white is at one point of a screenshot, and not at another.
	shows := func(on, off image.Point) {
		p.t.Helper()
		p.eventually(fmt.Sprint("white at ", on, " and not at ", off), func() bool {
			shot := p.screenshot()
			return shot.Bounds().Size() == image.Pt(1680, 900) &&
				color.RGBAModel.Convert(shot.At(on.X, on.Y)) == white && color.RGBAModel.Convert(shot.At(off.X, off.Y)) != white
		})
	}
	arrange := func(action string, pairs ...any) {
		p.t.Helper()
		p.do("window", append(pairs, "action", action, "window", "Notepad")...)
	}
	left, right := image.Pt(200, 350), image.Pt(900, 550)
	arrange("resize", "x", 40, "y", 100, "width", 500, "height", 400)
	shows(left, right)
	arrange("move", "x", 700, "y", 300)
	shows(right, left)
	p.has(p.do("window", "action", "list"), "500x400 at 700,300")
	if size := p.screenshot("window", "Notepad").Bounds().Size(); size != image.Pt(500, 400) {
		p.t.Errorf("the window's picture is %v", size)
	}
	arrange("maximize")
	shows(image.Pt(1500, 700), left)
	arrange("restore")
	shows(right, left)
	arrange("minimize")
	p.eventually("the window's going", func() bool { return color.RGBAModel.Convert(p.screenshot().At(right.X, right.Y)) != white })
	arrange("focus")
	shows(right, left)

	// The selection is blue, which a swap of red and blue would make orange.
	p.do("key", "keys", "ctrl+a")
	p.eventually("a blue selection", func() bool {
		shot, blue := p.screenshot("region", map[string]int{"x": 710, "y": 350, "width": 200, "height": 60}), 0
		for i := range 200 * 60 {
			if r, _, b, _ := shot.At(i%200, i/200).RGBA(); b > r+0x6000 {
				blue++
			}
		}
		return blue > 300
	})
}

// pidOf finds a process of Wine's, all of which are in this PID namespace.
func (p *pc) pidOf(command string) int {
	lines, _ := filepath.Glob("/proc/[0-9]*/cmdline")
	for _, path := range lines {
		line, _ := os.ReadFile(path)
		if regexp.MustCompile(command).Match(bytes.ReplaceAll(line, []byte{0}, []byte{' '})) {
			pid, _ := strconv.Atoi(filepath.Base(filepath.Dir(path)))
			return pid
		}
	}
	return 0
}

func (p *pc) freeze(command string) int {
	p.t.Helper()
	pid := p.pidOf(command)
	if pid == 0 {
		p.t.Fatalf("no process is %s", command)
	}
	must(p.t, syscall.Kill(pid, syscall.SIGSTOP))
	return pid
}

func hungReader(p *pc) {
	hung := p.freeze(`cubicle\.exe"? guest uia`)
	p.do("type", "text", "still here")
	p.sees(`= "still here"`)
	p.eventually("the hung reader's end", func() bool { return syscall.Kill(hung, 0) != nil })
}

func hungApplication(p *pc) {
	hung := p.freeze(`notepad\.exe`)
	defer syscall.Kill(hung, syscall.SIGCONT)
	p.sees("not responding")
	p.screenshot()
	must(p.t, syscall.Kill(hung, syscall.SIGCONT))
	p.sees(`= "still here"`)
}
