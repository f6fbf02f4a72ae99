package config

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/cubicle-computer/cubicle/action"
)

func load(t *testing.T, file string, flags, env map[string]string) (*Config, error) {
	home := t.TempDir()
	os.WriteFile(filepath.Join(home, FileName), []byte(file), 0o600)
	return Load(flags, func(name string) string {
		if name == "CUBICLE_HOME" {
			return home
		}
		return env[name]
	}, &disc{})
}

type disc struct{ ISO, Label string }

func (d *disc) Settings() []Setting {
	return []Setting{Path("windows_iso", &d.ISO), Word("label", &d.Label).OrVariable("LABEL")}
}

func TestFlagsBeatVariablesBeatTheFile(t *testing.T) {
	c, err := load(t, "backend = a\ntemplate = a\nmirror = a\ncache = images\nwindows_iso = windows.iso",
		map[string]string{"backend": "c"}, map[string]string{"CUBICLE_BACKEND": "b", "CUBICLE_TEMPLATE": "b", "CUBICLE_MIRROR": "", "LABEL": "B"})
	if err != nil {
		t.Fatal(err)
	}
	if c.Backend != "c" || c.Template != "b" || c.Mirror != "a" || c.Cache != filepath.Join(c.Home, "images") || c.Limits != action.DefaultLimits {
		t.Errorf("got %+v", c)
	}
	if SectionOf[*disc](c).ISO != filepath.Join(c.Home, "windows.iso") {
		t.Errorf("the ISO is %s, which is not in the home", SectionOf[*disc](c).ISO)
	}
	if !maps.Equal(c.Overrides, map[string]string{"backend": "c", "template": "b", "label": "b"}) || !c.Stated("mirror") || c.Stated("cpus") {
		t.Errorf("overrides %v, stated %v", c.Overrides, c.stated)
	}
}

func TestTheFileAsPeopleWriteIt(t *testing.T) {
	const clean = "# sizes\nmemory = 1536MiB\ndry_run = true\npackages = gimp,vlc\nscreen = 1024x768\n"
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	for name, file := range map[string]string{
		"clean": clean, "BOM": "\ufeff" + clean, "UTF-16": wide,
		"CRLF": strings.ReplaceAll(clean, "\n", "\r\n"), "CR": strings.ReplaceAll(clean, "\n", "\r"),
		"loose":     "\n\tMemory=1.5 g  # half\nDRY-RUN = Yes\npackages = \"vlc, gimp\" # two\nscreen='1024 X 768'\nmirror =\ncpus = # later",
		"variables": "CUBICLE_MEMORY=1536M\nCUBICLE_DRY_RUN=1\nCUBICLE_PACKAGES=gimp vlc\nCUBICLE_SCREEN=1024x768",
	} {
		c, err := load(t, file, nil, nil)
		if err != nil || c.MemoryBytes != 1536<<20 || !c.DryRun || !slices.Equal(c.Packages, []string{"gimp", "vlc"}) || c.ScreenHeight != 768 || c.CPUs != 2 {
			t.Errorf("%s: %+v, %v", name, c, err)
		}
	}
}

func TestMistakesAreNamed(t *testing.T) {
	for file, want := range map[string]string{
		"\nrate_limt = 3":       `line 2: unknown key "rate_limt"` + "\n" + `Next: did you mean "rate_limit"`,
		"dry_run: true":         "write key = value",
		"dry_run = maybe":       "give true or false",
		"cpus = 1\ncpus = 2":    "line 1 too",
		"cpus = 1,5":            "such as 1.5",
		"memory = 4096":         "no unit counts bytes",
		"rate_limit = 1,000":    "digits only",
		"rate_limit = -1":       "0 or more",
		"request_bytes = 1GiB":  "48MiB or less",
		"screen = 10x10":        "from 320",
		"home = /x":             "CUBICLE_HOME",
		"mirror = http://a:b@m": `"http://a:xxxxx@m"`,
		`mirror = "x`:           "not a setting",
	} {
		if _, err := load(t, file, nil, nil); !action.Is(err, action.Invalid) || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gave %v\nwant %s", file, err, want)
		}
	}
	if _, err := load(t, "", nil, map[string]string{"CUBICLE_DRY_RUN": "ture"}); err == nil || !strings.Contains(err.Error(), "CUBICLE_DRY_RUN") {
		t.Errorf("a bad variable gave %v", err)
	}
}

func TestValuesReadBack(t *testing.T) {
	c, _ := load(t, "cpus = 0.5\nfile_bytes = 1025\npackages = b,a\ncache = ~/c", nil, nil)
	again, err := load(t, "", c.Values(), nil)
	if err != nil || !maps.Equal(again.Values(), c.Values()) || strings.Contains(c.Cache, "~") {
		t.Errorf("%v became %v, %v", c.Values(), again.Values(), err)
	}
}

func TestAnEntryOnlyNarrowsTheFilesNetwork(t *testing.T) {
	for _, c := range []struct{ file, entry, want string }{
		{"network = off", "on", "off"},
		{"network = a.test", "on", "a.test"},
		{"network = a.test", "b.test", "off"},
		{"network = on", "a.test", "a.test"},
		{"network = a.test", "off", "off"},
		{"", "10.0.0.1", "10.0.0.1"},
	} {
		cfg, err := load(t, c.file, nil, map[string]string{"CUBICLE_NETWORK": c.entry})
		if err != nil {
			t.Fatal(err)
		}
		warning := cfg.BoundNetwork()
		if cfg.Network.String() != c.want || cfg.Overrides["network"] != c.want || (warning == "") != (c.entry == c.want) {
			t.Errorf("%+v: got %s, handed on as %s, with the warning %q", c, cfg.Network, cfg.Overrides["network"], warning)
		}
	}
}
