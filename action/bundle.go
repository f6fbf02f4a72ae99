package action

import (
	"path"
	"slices"
	"strings"
)

// Bundle is a named set of Debian packages.
type Bundle struct {
	Name     string   `json:"name"`
	Summary  string   `json:"summary"`
	Packages []string `json:"packages"`
	// Files are settings that go with the packages, by their path under the root, or after "~/" under the user's home.
	Files map[string]string `json:"-"`
	// apps are what people call its programs, and extensions the files that only they open.
	apps, extensions string
}

// Bundles lists every bundle.
var Bundles = []Bundle{
	{
		Name: "office", Summary: "LibreOffice Writer, Calc and Impress",
		Packages: []string{
			"libreoffice-writer", "libreoffice-calc", "libreoffice-impress", "libreoffice-gtk3",
			"fonts-crosextra-carlito", "fonts-crosextra-caladea",
		},
		Files:      map[string]string{"usr/lib/libreoffice/share/registry/cubicle.xcd": officeSettings},
		apps:       "libreoffice soffice writer calc impress localc lowriter loimpress",
		extensions: ".odt .ods .odp .doc .docx .xls .xlsx .ppt .pptx .rtf",
	},
	{
		Name: "dev", Summary: "C and C++ compilers, make, CMake, gdb, Python's headers, Geany, jq, ripgrep and SQLite",
		Packages: []string{"build-essential", "cmake", "pkgconf", "gdb", "python3-dev", "geany", "jq", "ripgrep", "sqlite3"},
		apps:     "geany gcc g++ make cmake gdb",
	},
	{
		Name: "graphics", Summary: "GIMP, Inkscape and ImageMagick",
		Packages:   []string{"gimp", "inkscape", "imagemagick"},
		Files:      map[string]string{"etc/gimp/3.0/gimprc": gimpSettings, "~/.config/inkscape/preferences.xml": inkscapeSettings},
		apps:       "gimp inkscape imagemagick magick",
		extensions: ".xcf .psd",
	},
}

// officeSettings keep tips, notices and update checks from covering the first document.
const officeSettings = `<?xml version="1.0"?>
<oor:data xmlns:oor="http://openoffice.org/2001/registry">
<dependency file="main"/>
<oor:component-data oor:name="Common" oor:package="org.openoffice.Office"><node oor:name="Misc">
<prop oor:name="ShowTipOfTheDay"><value>false</value></prop>
<prop oor:name="FirstRun"><value>false</value></prop>
</node></oor:component-data>
<oor:component-data oor:name="Setup" oor:package="org.openoffice"><node oor:name="Product">
<prop oor:name="ooSetupLastVersion"><value>99.0</value></prop>
<prop oor:name="LastTimeGetInvolvedShown"><value>4000000000</value></prop>
<prop oor:name="LastTimeDonateShown"><value>4000000000</value></prop>
</node></oor:component-data>
</oor:data>
`

// gimpSettings turn off the welcome dialog, which also opens when the settings are of an older version.
const gimpSettings = `(config-version "99.0.0")
(show-welcome-dialog no)
(check-updates no)
`

// inkscapeSettings turn off the welcome screen. Inkscape has no settings for all users.
const inkscapeSettings = `<inkscape version="1"><group id="options"><group id="boot" enabled="0" mode="0"/></group></inkscape>
`

// FindBundles reads names that are joined by commas or spaces.
func FindBundles(names string) (found []Bundle, _ error) {
	wanted := strings.Fields(strings.ToLower(strings.ReplaceAll(names, ",", " ")))
	known := each(Bundles, func(b Bundle) string { return b.Name })
	for _, b := range Bundles {
		if slices.Contains(wanted, b.Name) {
			found = append(found, b)
		}
	}
	for _, name := range wanted {
		if !slices.Contains(known, name) {
			return nil, Errorf(NotFound, "there is no bundle %s", Quote(Shorten(name, 40))).Then("use one of: %s", strings.Join(known, ", "))
		}
	}
	return found, nil
}

// BundleOfApp returns the bundle with the application that a name or a command line starts with, or nil.
func BundleOfApp(name string) *Bundle {
	first, _, _ := strings.Cut(strings.ToLower(strings.TrimSpace(name)), " ")
	return bundleWith(first, func(b Bundle) string { return b.apps })
}

// BundleOfFile returns the bundle that it takes to open a file, or nil.
func BundleOfFile(name string) *Bundle {
	return bundleWith(strings.ToLower(path.Ext(name)), func(b Bundle) string { return b.extensions })
}

func bundleWith(word string, in func(Bundle) string) *Bundle {
	for _, b := range Bundles {
		if slices.Contains(strings.Fields(in(b)), word) {
			return &b
		}
	}
	return nil
}
