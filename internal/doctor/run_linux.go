package doctor

import (
	"context"
	"io/fs"
	"os"
	"os/user"
	"slices"
	"strconv"
	"strings"

	"github.com/cubicle-computer/cubicle/internal/backend"
	"github.com/cubicle-computer/cubicle/internal/image"
)

// host is what the checks look at.
type host struct {
	Linux
	Home, Cache, Agent string
	// files is the root of the file system.
	files fs.FS
	root  bool
	user  string
	// find returns a program's path, or "".
	find func(name string) string
}

// Check examines the host. It changes nothing outside the home.
func (needs Linux) Check(ctx context.Context, env Env) []Finding {
	h := host{
		Linux: needs,
		Home:  env.Config.Home,
		Cache: env.Config.Cache,
		Agent: env.Agent,
		files: os.DirFS("/"),
		root:  os.Geteuid() == 0,
		user:  strconv.Itoa(os.Geteuid()),
		find:  backend.FindTool,
	}
	if u, err := user.LookupId(h.user); err == nil {
		h.user = u.Username
	}
	found := []Finding{h.kernel(), h.packages()}
	if !h.root {
		found = append(found, h.subordinateIDs(h.NoIDs))
	}
	if h.read(apparmorSwitch) == "1" {
		found = append(found, h.apparmor())
	}
	loaded := h.loadedProfiles()
	if len(loaded) > 0 && h.TryOverlay != nil {
		found = append(found, h.guestAppArmor(loaded))
	}
	if off, ok := h.namespaceSwitches(); !ok {
		found = append(found, off)
	}
	if !slices.ContainsFunc(found, func(f Finding) bool { return f.Blocking }) {
		found = append(found, h.trials(ctx)...)
	}
	if h.Builds && h.find("mmdebstrap") != "" {
		cache := image.Cache(h.Cache)
		found = append(found, keyringFinding(cache, cache.Keyring()))
	}
	found = append(found, h.diskSpace())
	if h.Controllers != nil {
		found = append(found, h.limits(h.Controllers()))
	}
	return found
}

// read returns a file's trimmed text, or "".
func (h host) read(path string) string {
	data, _ := fs.ReadFile(h.files, strings.TrimPrefix(path, "/"))
	return strings.TrimSpace(string(data))
}
