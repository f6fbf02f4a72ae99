package standalone

import (
	"bufio"
	"fmt"
	"image"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"golang.org/x/sys/windows"
	"golang.org/x/sys/windows/registry"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/guest/browser"
	"github.com/cubicle-computer/cubicle/internal/guest/files"
	"github.com/cubicle-computer/cubicle/internal/guest/picture"
)

// Under another name, the test binary stands in for a browser, an OCR engine or an application.
func init() {
	switch filepath.Base(os.Args[0]) {
	case "msedge.exe": // It takes its pipes as Chromium's AdoptPipes does.
		var in, out uint32
		fmt.Sscanf(os.Args[len(os.Args)-1], "--remote-debugging-io-pipes=%d,%d", &in, &out)
		if kind, _ := windows.GetFileType(windows.Handle(in)); kind == windows.FILE_TYPE_PIPE {
			asked, _ := bufio.NewReader(os.NewFile(uintptr(in), "in")).ReadString(0)
			fmt.Fprint(os.NewFile(uintptr(out), "out"), asked, os.Args[1:])
		}
		os.Exit(0)
	case "tesseract.exe": // It sees one word, which fills the picture and says how many pixels came.
		in := bufio.NewReader(os.Stdin)
		var width, height int
		fmt.Fscanf(in, "P5 %d %d 255\n", &width, &height)
		pixels, _ := io.Copy(io.Discard, in)
		fmt.Printf("5\t1\t1\t1\t1\t1\t0\t0\t%d\t%d\t96.5\té%d\r\n", width, height, pixels)
		os.Exit(0)
	case "crasher.exe":
		fmt.Fprintln(os.Stderr, "last words")
		os.WriteFile(os.Args[0]+".args", []byte(strings.Join(os.Args[1:], "|")), 0o666)
		windows.ExitProcess(uint32(windows.STATUS_ACCESS_VIOLATION))
	}
}

// install copies the test binary to path, as a graphical program or as a console's.
func install(t *testing.T, path string, graphical bool) {
	self, _ := os.Executable()
	program, _ := os.ReadFile(self)
	if header := int(program[0x3c]); graphical {
		program[header+92] = 2 // The subsystem.
	}
	os.MkdirAll(filepath.Dir(path), 0o777)
	if err := os.WriteFile(path, program, 0o777); err != nil {
		t.Fatal(err)
	}
}

func testSystem(t *testing.T) (system, string) {
	if windows.NewLazySystemDLL("ntdll.dll").NewProc("wine_get_version").Find() != nil {
		t.Skip("this test changes the registry and the Start menu, so it runs only under Wine")
	}
	dir, _ := os.MkdirTemp("", "seat") // It goes with Wine's prefix.
	files.Workspace = dir
	sys, err := openSystem(dir, func() []string { return append(os.Environ(), "PATH="+dir) })
	if err != nil {
		t.Fatal(err)
	}
	return sys, dir
}

func register(t *testing.T, path, value string) {
	key, _, err := registry.CreateKey(registry.CURRENT_USER, path, registry.SET_VALUE)
	if err != nil {
		t.Fatal(err)
	}
	key.SetStringValue("", value)
	t.Cleanup(func() { key.Close(); registry.DeleteKey(registry.CURRENT_USER, path) })
}

const appPaths = `Software\Microsoft\Windows\CurrentVersion\App Paths\`

func TestWindowsBrowserGetsPipesAndAProfile(t *testing.T) {
	sys, dir := testSystem(t)
	b := &browser.Browser{Profile: filepath.Join(dir, "profile"), Log: filepath.Join(dir, "log")}
	if _, err := sys.launch(b); !action.Is(err, action.NotFound) {
		t.Fatalf("with no browser: %v", err)
	}
	edge := filepath.Join(dir, "Edge App", "msedge.exe")
	install(t, edge, true)
	register(t, appPaths+"msedge.exe", `"`+edge+`"`)
	p, err := sys.launch(b)
	if err != nil {
		t.Fatal(err)
	}
	io.WriteString(p.In, "{}\x00")
	said, _ := io.ReadAll(p.Out)
	text := string(said)
	if !strings.HasPrefix(text, "{}\x00") || !strings.Contains(text, "--user-data-dir="+b.Profile) || strings.Contains(text, "debugging-port") {
		t.Errorf("the browser said %q", text)
	}
}

func TestWindowsOpensAppsAndReportsCrashes(t *testing.T) {
	sys, dir := testSystem(t)
	graphical, console := filepath.Join(dir, "crasher.exe"), filepath.Join(dir, "console", "crasher.exe")
	install(t, graphical, true)
	install(t, console, false)
	register(t, appPaths+"registered.exe", console)
	document := filepath.Join(dir, "my notes.cubicletest")
	os.WriteFile(document, nil, 0o666)
	for path, value := range map[string]string{".cubicletest": "cubicletest", `cubicletest\shell\open\command`: `"` + console + `" "%1"`} {
		key, _, _ := registry.CreateKey(registry.CLASSES_ROOT, path, registry.SET_VALUE)
		key.SetStringValue("", value)
		key.Close()
	}
	for _, c := range []struct{ target, program, args, output string }{
		{`crasher "a b" c`, graphical, "a b|c", "last words"},
		{`Registered "a b" c`, console, "a b|c", ""},
		{"/workspace/my notes.cubicletest", console, document, ""},
		{"cubicletest:page", console, "cubicletest:page", ""},
	} {
		launch, err := sys.programs.Start(c.target, "")
		if err != nil {
			t.Fatalf("%s: %v", c.target, err)
		}
		select {
		case <-launch.Ended:
		case <-time.After(time.Minute):
			t.Fatalf("%s did not end", c.target)
		}
		args, _ := os.ReadFile(c.program + ".args")
		if failure := launch.Failure(); string(args) != c.args || !strings.Contains(failure, "access violation") || !strings.Contains(failure, c.output) {
			t.Errorf("%s got %q, and %q", c.target, args, failure)
		}
	}

	programs, _ := windows.KnownFolderPath(windows.FOLDERID_Programs, windows.KF_FLAG_CREATE)
	os.WriteFile(filepath.Join(programs, "Ledger Pro.lnk"), nil, 0o666)
	if _, err := sys.programs.Start("leger pro", ""); !action.Is(err, action.NotFound) || !strings.Contains(action.AsError(err).Next, `"Ledger Pro"`) {
		t.Errorf("a misspelt name: %v", err)
	}
}

func TestWindowsReadsTextWithTesseractOrSaysWhyNot(t *testing.T) {
	sys, dir := testSystem(t)
	frame := picture.FrameOf(image.NewRGBA(image.Rect(0, 0, 50, 30)))
	_, err := sys.programs.ReadText(t.Context(), frame)
	if !action.Is(err, action.Unsupported) || !strings.Contains(err.Error(), "Tesseract") {
		t.Errorf("with no OCR engine: %v", err)
	}
	install(t, filepath.Join(dir, "tesseract.exe"), false)
	if words, err := sys.programs.ReadText(t.Context(), frame); len(words) != 1 || words[0].Text != "é6000" || words[0].Bounds != frame.Rect {
		t.Errorf("it read %+v, %v", words, err)
	}
}
