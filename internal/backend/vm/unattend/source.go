// Package unattend reads a Windows installation ISO, and writes the discs with which it is installed unattended.
package unattend

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"os"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/cubicle-computer/cubicle/action"
)

// Edition is one of the systems that an ISO can install, as its image file describes it.
type Edition struct {
	Index    int    `xml:"INDEX,attr"`
	Name     string `xml:"NAME"`
	ID       string `xml:"WINDOWS>EDITIONID"`
	Kind     string `xml:"WINDOWS>INSTALLATIONTYPE"`
	Language string `xml:"WINDOWS>LANGUAGES>DEFAULT"`
	Arch     int    `xml:"WINDOWS>ARCH"`
	Major    int    `xml:"WINDOWS>VERSION>MAJOR"`
}

// Choice is what will be installed.
type Choice struct {
	Edition
	// Key is empty for an evaluation, which takes none.
	Key string
}

const archX64 = 9

// placeholderKeys are Microsoft's published keys, which choose an edition in Setup and license nothing.
var placeholderKeys = map[string]string{
	"Professional": "VK7JG-NPHTM-C97JM-9MPGT-3V66T",
	"Core":         "YTMG3-N6DKC-DKB77-7M9GH-8HVX7",
	"Education":    "YNMGQ-8RYV3-4PGQ3-C8XTP-7CFBY",
	"Enterprise":   "NPPR9-FWDCX-D2C8J-H872K-2YT43",
}

// Choose reads an ISO, and finds the edition of a name or number in it. With none it takes Pro, or else the first desktop.
// keyFile may be empty.
func Choose(iso, edition, keyFile string) (c Choice, _ error) {
	all, err := editions(iso)
	if err != nil {
		return c, action.Errorf(action.Invalid, "%s cannot install Windows: %v", iso, err).
			Then("set windows_iso to an unchanged x64 ISO of Windows 10 or 11 from Microsoft")
	}
	want := plainName(edition)
	at := slices.IndexFunc(all, func(e Edition) bool {
		name := plainName(e.Name)
		return name == want || strings.HasSuffix(name, " "+cmp.Or(want, "pro")) || plainName(e.ID) == cmp.Or(want, "professional") || fmt.Sprint(e.Index) == want
	})
	if at < 0 && want != "" {
		var names []string
		for _, e := range all {
			names = append(names, fmt.Sprintf("%d (%s)", e.Index, action.Quote(e.Name)))
		}
		return c, action.Errorf(action.NotFound, "%s has no edition %s with a desktop", iso, action.Quote(edition)).
			Then("set windows_edition to one of: %s", strings.Join(names, ", "))
	}
	c.Edition = all[max(at, 0)]
	c.Key = placeholderKeys[c.ID]
	if keyFile != "" {
		c.Key, err = readKey(keyFile)
	} else if c.Key == "" && !strings.Contains(c.ID, "Eval") {
		err = action.Errorf(action.Invalid, "Setup would stop and ask for the key of %s", action.Quote(c.Name)).
			Then("set windows_key_file, or choose another windows_edition")
	}
	return c, err
}

func plainName(name string) string { return strings.Join(strings.Fields(strings.ToLower(name)), " ") }

var keyForm = regexp.MustCompile(`^([0-9A-Z]{5})([0-9A-Z]{5})([0-9A-Z]{5})([0-9A-Z]{5})([0-9A-Z]{5})$`)

func readKey(path string) (string, error) {
	const next = "set windows_key_file to a file that holds only the key's 25 letters and digits"
	text, err := os.ReadFile(path)
	if err == nil {
		text, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), text)
	}
	if err != nil {
		return "", action.Errorf(action.Invalid, "the product key cannot be read: %v", err).Then(next)
	}
	groups := keyForm.FindStringSubmatch(strings.Join(strings.Fields(strings.ReplaceAll(strings.ToUpper(string(text)), "-", "")), ""))
	if groups == nil {
		return "", action.Errorf(action.Invalid, "%s holds no product key", path).Then(next)
	}
	return strings.Join(groups[1:], "-"), nil
}

// editions returns those that can be a computer, of which there is one at least.
func editions(path string) ([]Edition, error) {
	if info, err := os.Stat(path); err != nil {
		return nil, err
	} else if !info.Mode().IsRegular() {
		return nil, errors.New("it is not a file")
	}
	iso, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer iso.Close()
	disc, err := openUDF(iso)
	if err != nil {
		return nil, err
	}
	var image io.ReaderAt
	for _, name := range []string{"install.wim", "install.esd", "install.swm"} {
		if image, err = disc.open("sources", name); !errors.Is(err, os.ErrNotExist) {
			break
		}
	}
	if errors.Is(err, os.ErrNotExist) {
		return nil, errors.New("it has no sources/install.wim or install.esd, so it holds something else")
	} else if err != nil {
		return nil, err
	}
	all, err := describe(image)
	if err != nil {
		return nil, err
	}
	for _, need := range []struct {
		unfit func(Edition) bool
		cause string
	}{
		{func(e Edition) bool { return e.Arch != archX64 }, "it is not for x64 processors"},
		{func(e Edition) bool { return e.Major < 10 }, "it is older than Windows 10"},
		{func(e Edition) bool { return e.Kind == "Server Core" }, "it has no edition with a desktop"},
	} {
		if all = slices.DeleteFunc(all, need.unfit); len(all) == 0 {
			return nil, errors.New(need.cause)
		}
	}
	if !bootsByUEFI(iso) {
		return nil, errors.New("it does not boot by UEFI")
	}
	return all, nil
}

// describe reads the XML that a WIM file's header points to.
func describe(image io.ReaderAt) ([]Edition, error) {
	header, err := readAt(image, 0, 96)
	if err != nil {
		return nil, err
	}
	size, offset := binary.LittleEndian.Uint64(header[72:])&(1<<56-1), binary.LittleEndian.Uint64(header[80:])
	if !bytes.HasPrefix(header, []byte("MSWIM\x00")) || size > 4<<20 {
		return nil, errors.New("its sources/install file is no Windows image")
	}
	text, err := readAt(image, int64(offset), int(size))
	if err != nil {
		return nil, err
	}
	var wim struct {
		Images []Edition `xml:"IMAGE"`
	}
	if text, err = utf16.NewDecoder().Bytes(text); err != nil || xml.Unmarshal(text, &wim) != nil || len(wim.Images) == 0 {
		return nil, errors.New("its list of editions is damaged")
	}
	return wim.Images, nil
}

var utf16 = unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)

// bootsByUEFI looks for that platform in El Torito's catalogue.
func bootsByUEFI(iso io.ReaderAt) bool {
	record, err := readAt(iso, 17*sector, sector)
	if err != nil || !bytes.HasPrefix(record, []byte("\x00CD001\x01EL TORITO")) {
		return false
	}
	catalogue, _ := readAt(iso, u32(record[71:])*sector, sector)
	for entry := range slices.Chunk(catalogue, 32) {
		if (entry[0] == 1 || entry[0] == 0x90 || entry[0] == 0x91) && entry[1] == 0xef {
			return true
		}
	}
	return false
}
