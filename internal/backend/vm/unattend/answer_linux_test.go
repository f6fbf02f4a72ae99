package unattend

import (
	"bytes"
	"crypto/rand"
	"encoding/xml"
	"errors"
	"io"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/cubicle-computer/cubicle/internal/link/transport/wstls"
	"github.com/cubicle-computer/cubicle/internal/testbed"
)

// settings flattens an answer file, to paths such as "specialize/Shell-Setup/TimeZone".
func settings(t *testing.T, text []byte) map[string]string {
	all, path := map[string]string{}, []string{}
	for in := xml.NewDecoder(bytes.NewReader(text)); ; {
		token, err := in.Token()
		if errors.Is(err, io.EOF) {
			return all
		} else if err != nil {
			t.Fatal(err)
		}
		switch token := token.(type) {
		case xml.StartElement:
			if path = append(path, token.Name.Local); len(path) == 2 || len(path) == 3 {
				path[len(path)-1] = strings.TrimPrefix(token.Attr[0].Value, "Microsoft-Windows-")
			}
		case xml.EndElement:
			path = path[:len(path)-1]
		case xml.CharData:
			if len(bytes.TrimSpace(token)) > 0 {
				all[strings.Join(path[1:], "/")] = string(token)
			}
		}
	}
}

func TestTheAnswerFileAnswersEveryPage(t *testing.T) {
	const password, language = `a</Value>&"b`, "de-DE<!--"
	answers := func(key string) map[string]string {
		files, err := SetupFiles(Choice{Edition{Index: 6, Language: language}, key}, password, nil, wstls.Secret{})
		if err != nil {
			t.Fatal(err)
		}
		return settings(t, files["autounattend.xml"])
	}
	const setup, shell = "windowsPE/Setup/", "oobeSystem/Shell-Setup/"
	got := answers("THE-KEY")
	for path, want := range map[string]string{
		"windowsPE/International-Core-WinPE/SetupUILanguage/UILanguage": language,
		"oobeSystem/International-Core/UILanguage":                      language,
		"offlineServicing/LUA-Settings/EnableLUA":                       "false",

		setup + "UserData/AcceptEula":                             "true",
		setup + "UserData/ProductKey/Key":                         "THE-KEY",
		setup + "ImageInstall/OSImage/InstallFrom/MetaData/Value": "6",
		setup + "ImageInstall/OSImage/InstallTo/PartitionID":      got[setup+"DiskConfiguration/Disk/CreatePartitions/CreatePartition/Order"],

		shell + "OOBE/HideEULAPage":                                      "true",
		shell + "OOBE/HideOnlineAccountScreens":                          "true",
		shell + "OOBE/HideWirelessSetupInOOBE":                           "true",
		shell + "OOBE/ProtectYourPC":                                     "3",
		shell + "UserAccounts/LocalAccounts/LocalAccount/Name":           "agent",
		shell + "UserAccounts/LocalAccounts/LocalAccount/Group":          "Administrators",
		shell + "UserAccounts/LocalAccounts/LocalAccount/Password/Value": password,
		shell + "AutoLogon/Username":                                     "agent",
		shell + "AutoLogon/Password/Value":                               password,
	} {
		if got[path] != want || want == "" {
			t.Errorf("%s is %q, want %q", path, got[path], want)
		}
	}
	for path := range answers("") {
		if strings.Contains(path, "ProductKey") {
			t.Errorf("an evaluation, which takes no key, has %s", path)
		}
	}
}

func TestAnotherProgramReadsTheDisc(t *testing.T) {
	needTools(t)
	agent := make([]byte, 3<<20+1)
	rand.Read(agent)
	files, err := SetupFiles(Choice{}, "password", agent, wstls.Secret{Key: wstls.NewKey()})
	dir := t.TempDir()
	if err != nil || WriteDisc(filepath.Join(dir, "disc.iso"), files) != nil {
		t.Fatal("the disc was not written", err)
	}
	want := []string{"/autounattend.xml", "/cubicle.exe", "/door.json", "/firstlogon.cmd", "/logon.json", "/task.xml"}
	listed := strings.Fields(strings.ReplaceAll(string(testbed.Tool(t, dir, "isoinfo", "-J", "-f", "-i", "disc.iso")), ";1", ""))
	if !slices.Equal(listed, want) {
		t.Errorf("the disc holds %q", listed)
	}
	for name, content := range files {
		for _, flags := range [][]string{{"-J", "-x", "/" + name + ";1"}, {"-x", "/" + strings.ToUpper(name) + ";1"}} {
			if got := testbed.Tool(t, dir, append([]string{"isoinfo", "-i", "disc.iso"}, flags...)...); !bytes.Equal(got, content) {
				t.Errorf("%q gives other bytes, and %d of %d", flags, len(got), len(content))
			}
		}
	}
	if said := testbed.Tool(t, dir, "isovfy", "-i", "disc.iso"); !bytes.Contains(said, []byte("No errors found")) {
		t.Errorf("isovfy says %s", said)
	}
}
