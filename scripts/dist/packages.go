package main

import (
	"context"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

func (r release) archive(p platform) error {
	name := fmt.Sprintf("cubicle-%s-%s", r.version, p)
	files := slices.Concat(r.programs(p, name+"/"), r.licences(name+"/"), []file{r.readme(name + "/"), r.skill(name + "/")})
	if p.os == "windows" {
		return r.writeZip(name+".zip", files)
	}
	return r.writeTarball(name+".tar.gz", files)
}

func (r release) readme(folder string) file {
	return file{name: folder + "README.md", from: filepath.Join(r.source, "packaging", "README.md")}
}

func (r release) skill(folder string) file {
	return file{name: folder + "skills/cubicle/SKILL.md", from: filepath.Join(r.source, "skills", "cubicle", "SKILL.md")}
}

func (r release) deb(p platform) error {
	if p.os != "linux" {
		return nil
	}
	root, err := os.MkdirTemp("", "cubicle-deb-")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(root) }()
	control := fmt.Sprintf("Package: cubicle\nVersion: %s\nArchitecture: %s\nMaintainer: The Cubicle authors\nSection: devel\nPriority: optional\n"+
		"Recommends: runc, mmdebstrap, uidmap\nSuggests: qemu-system, qemu-utils, docker.io\nHomepage: %s\nDescription: %s\n", r.version, p.arch, homepage, summary)
	files := slices.Concat(r.programs(p, "usr/lib/cubicle/"), r.licences("usr/share/doc/cubicle/"), []file{{name: "DEBIAN/control", text: control}})
	err = each(files, func(f file, content []byte) error {
		path := filepath.Join(root, f.name)
		return errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, content, f.mode()))
	})
	bin := filepath.Join(root, "usr", "bin")
	if err := errors.Join(err, os.Mkdir(bin, 0o755), os.Symlink("../lib/cubicle/cubicle", filepath.Join(bin, "cubicle"))); err != nil {
		return err
	}
	// The modes must not depend on the umask.
	cmd := exec.CommandContext(context.Background(), "sh", "-ec", `chmod -R u=rwX,go=rX "$0"; dpkg-deb --root-owner-group -Zgzip -z3 --build "$0" "$1"`,
		root, filepath.Join(r.out, fmt.Sprintf("cubicle_%s_%s.deb", r.version, p.arch)))
	cmd.Env = append(os.Environ(), fmt.Sprint("SOURCE_DATE_EPOCH=", packedAt.Unix()))
	if said, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("dpkg-deb: %w: %s", err, said)
	}
	return nil
}

// inNode returns the platform in the words of Node.js, and the name of the npm package that has its binaries.
func (p platform) inNode() (system, cpu, name string) {
	words := strings.NewReplacer("windows", "win32", "amd64", "x64")
	system, cpu = words.Replace(p.os), words.Replace(p.arch)
	return system, cpu, packageName + "-" + system + "-" + cpu
}

func (r release) npm(name string, manifest map[string]any, files []file) error {
	maps.Copy(manifest, map[string]any{"name": name, "version": r.version, "description": summary, "license": "MIT", "repository": homepage})
	text, err := json.MarshalIndent(manifest, "", "  ")
	if err != nil {
		return err
	}
	return r.writeTarball(name+"-"+r.version+".tgz", slices.Concat([]file{{name: "package/package.json", text: string(text)}}, files, r.licences("package/")))
}

// npmLauncher depends on every platform's package, of which npm installs the one that fits.
func (r release) npmLauncher() error {
	binaries := map[string]string{}
	for p := range r.binaries {
		_, _, name := p.inNode()
		binaries[name] = r.version
	}
	return r.npm(packageName, map[string]any{"mcpName": registered, "optionalDependencies": binaries, "engines": map[string]string{"node": ">=18"},
		"bin": map[string]string{packageName: "cubicle.mjs", "cubicle": "cubicle.mjs"}},
		[]file{{name: "package/cubicle.mjs", from: filepath.Join(r.source, "packaging", "cubicle.mjs"), program: true}, r.readme("package/")})
}

func (r release) npmBinaries(p platform) error {
	system, cpu, name := p.inNode()
	return r.npm(name, map[string]any{"os": []string{system}, "cpu": []string{cpu}, "preferUnplugged": true}, r.programs(p, "package/"))
}

// wheelTags say where a wheel installs. A static binary needs no particular C library.
var wheelTags = map[platform]string{
	{"linux", "amd64"}: "manylinux2014_x86_64.musllinux_1_1_x86_64", {"linux", "arm64"}: "manylinux2014_aarch64.musllinux_1_1_aarch64",
	{"darwin", "amd64"}: "macosx_12_0_x86_64", {"darwin", "arm64"}: "macosx_12_0_arm64",
	{"windows", "amd64"}: "win_amd64", {"windows", "arm64"}: "win_arm64",
}

func (r release) wheel(p platform) error {
	module := strings.ReplaceAll(packageName, "-", "_")
	readme, err := r.readme("").content()
	if err != nil {
		return err
	}
	files := append(r.programs(p, module+"/"), file{name: module + "/__init__.py", from: filepath.Join(r.source, "packaging", "launcher.py")})
	return r.writeWheel(module+"-"+r.version, wheelTags[p], files, append(r.licences(""),
		file{name: "entry_points.txt", text: fmt.Sprintf("[console_scripts]\n%s = %s:main\ncubicle = %[2]s:main\n", packageName, module)},
		file{name: "METADATA", text: fmt.Sprintf("Metadata-Version: 2.1\nName: %s\nVersion: %s\nSummary: %s\nHome-page: %s\nLicense: MIT\n"+
			"Requires-Python: >=3.8\nDescription-Content-Type: text/markdown\n\n%s", packageName, r.version, summary, homepage, readme)}))
}

// writeWheel puts about into the wheel's dist-info folder. name is NAME-VERSION, and tags are joined by dots.
func (r release) writeWheel(name, tags string, files, about []file) error {
	info := name + ".dist-info/"
	description := fmt.Sprintf("Wheel-Version: 1.0\nGenerator: cubicle\nRoot-Is-Purelib: %t\n", tags == "any")
	for tag := range strings.SplitSeq(tags, ".") {
		description += "Tag: py3-none-" + tag + "\n"
	}
	for _, f := range append(about, file{name: "WHEEL", text: description}) {
		f.name = info + f.name
		files = append(files, f)
	}
	var record strings.Builder
	if err := each(files, func(f file, content []byte) error {
		sum := sha256.Sum256(content)
		_, err := fmt.Fprintf(&record, "%s,sha256=%s,%d\n", f.name, base64.RawURLEncoding.EncodeToString(sum[:]), len(content))
		return err
	}); err != nil {
		return err
	}
	files = append(files, file{name: info + "RECORD", text: record.String() + info + "RECORD,,\n"})
	return r.writeZip(name+"-py3-none-"+tags+".whl", files)
}
