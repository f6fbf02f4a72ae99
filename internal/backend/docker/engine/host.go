package engine

import (
	"cmp"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"

	"github.com/cubicle-computer/cubicle/internal/backend"
)

// Host is the machine on which engines are looked for.
type Host struct {
	OS string
	// Root goes before the system's own paths, and Home is the user's folder.
	Root, Home string
	Getenv     func(string) string
}

// ThisHost returns the real one.
func ThisHost() Host {
	home, _ := os.UserHomeDir()
	return Host{OS: runtime.GOOS, Root: "/", Home: home, Getenv: os.Getenv}
}

// product is a kind of engine. An MCP client passes on little of PATH, so all its places are spelled out.
type product struct {
	name      string
	addresses []string
	// places show that it is installed.
	places []string
	// start is the command that starts it, in which "" stands for the place that was found.
	// With none, advice says what to do.
	start  []string
	advice string
}

const dockerDesktop = "Docker Desktop"

func (h Host) products() []product {
	system := func(path string) string { return filepath.Join(h.Root, path) }
	user := func(path string) string { return filepath.Join(h.Home, path) }
	under := func(variable, path string) string {
		if folder := h.Getenv(variable); folder != "" {
			return filepath.Join(folder, path)
		}
		return ""
	}
	sockets := func(paths ...string) (addresses []string) {
		for _, path := range paths {
			if path != "" {
				addresses = append(addresses, "unix://"+path)
			}
		}
		return addresses
	}
	program := func(name string) []string {
		return []string{system("opt/homebrew/bin/" + name), system("usr/local/bin/" + name), system("opt/local/bin/" + name),
			system("opt/" + name + "/bin/" + name), user(".nix-profile/bin/" + name)}
	}
	application := func(name string) []string {
		return []string{system("Applications/" + name), user("Applications/" + name)}
	}
	colima := product{name: "Colima", places: program("colima"), start: []string{"", "start"},
		addresses: sockets(under("COLIMA_HOME", "default/docker.sock"), user(".colima/default/docker.sock"), user(".config/colima/default/docker.sock"))}

	switch h.OS {
	case "windows":
		return []product{
			{name: dockerDesktop, addresses: []string{"npipe:////./pipe/dockerDesktopLinuxEngine", "npipe:////./pipe/docker_engine"}, start: []string{""},
				places: []string{under("ProgramFiles", "Docker/Docker/Docker Desktop.exe"), under("LOCALAPPDATA", "Programs/DockerDesktop/Docker Desktop.exe")}},
			{name: "Podman", addresses: []string{"npipe:////./pipe/podman-machine-default"}, start: []string{"", "machine", "start"},
				places: []string{under("ProgramFiles", "RedHat/Podman/podman.exe"), under("LOCALAPPDATA", "Programs/Podman/podman.exe")}},
		}
	case "darwin":
		open := []string{system("usr/bin/open"), "-g", "-a", ""}
		return []product{
			{name: dockerDesktop, addresses: sockets(user(".docker/run/docker.sock"), system("var/run/docker.sock")), places: application("Docker.app"), start: open},
			{name: "OrbStack", addresses: sockets(user(".orbstack/run/docker.sock")), places: application("OrbStack.app"), start: open},
			colima,
			{name: "Podman", places: program("podman"), start: []string{"", "machine", "start"},
				addresses: sockets(under("TMPDIR", "podman/podman-machine-default-api.sock"), user(".local/share/containers/podman/machine/podman.sock"))},
		}
	}
	service := func(name string) []string { return []string{system("usr/bin/systemctl"), "--user", "start", name} }
	running := cmp.Or(h.Getenv("XDG_RUNTIME_DIR"), system("run/user/"+strconv.Itoa(os.Getuid())))
	return []product{
		{name: "Docker", addresses: sockets(system("var/run/docker.sock")), places: []string{system("usr/bin/dockerd"), system("usr/sbin/dockerd")},
			advice: "run `sudo systemctl start docker`"},
		{name: "rootless Docker", addresses: sockets(filepath.Join(running, "docker.sock")), places: []string{user(".config/systemd/user/docker.service")},
			start: service("docker")},
		{
			name:      dockerDesktop,
			addresses: sockets(user(".docker/desktop/docker.sock")),
			places:    []string{system("opt/docker-desktop")},
			start:     service("docker-desktop"),
		},
		{
			name:      "Podman",
			addresses: sockets(filepath.Join(running, "podman/podman.sock")),
			places:    []string{system("usr/bin/podman")},
			start:     service("podman.socket"),
		},
		{name: "Podman", addresses: sockets(system("run/podman/podman.sock")), places: []string{system("usr/bin/podman")},
			advice: "run `sudo systemctl start podman.socket`"},
		colima,
	}
}

// PodmanAddress returns where the user's own Podman answers on this host.
func (h Host) PodmanAddress() string {
	all := h.products()
	return all[slices.IndexFunc(all, func(p product) bool { return p.name == "Podman" })].addresses[0]
}

// place returns where the product is installed, or "".
func (p product) place() string {
	at := slices.IndexFunc(p.places, backend.Exists)
	if at < 0 {
		return ""
	}
	return p.places[at]
}

// offer says what to install.
func (h Host) offer() string {
	switch h.OS {
	case "windows":
		return "install Docker Desktop (`winget install Docker.DockerDesktop`) or Podman"
	case "darwin":
		return "install Docker Desktop, OrbStack, Colima (`brew install colima docker`) or Podman"
	}
	return "install Docker or Podman from your distribution, or use the local backend, which needs neither"
}
