package fleet

import (
	"context"
	"errors"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/backend"
	"github.com/cubicle-computer/cubicle/internal/link"
	"github.com/cubicle-computer/cubicle/internal/store"
)

const maxMounts = 16

var (
	volumeName = regexp.MustCompile(`^[a-z0-9][a-z0-9_-]{0,39}$`)
	// A drive letter's colon is part of the source.
	mountForm = regexp.MustCompile(`^([A-Za-z]:\\.*?|[A-Za-z]:/.*?|.+?)(?::(/[^:]*))?(?::((?i)ro|rw))?$`)
	// systemFolders hold what a computer needs to start.
	systemFolders = []string{"/.cubicle", "/bin", "/dev", "/etc", "/lib", "/lib64", "/proc", "/run", "/sbin", "/sys", "/usr/bin", "/usr/lib", "/usr/sbin",
		"/usr/share", "/usr/local/bin", "/var/lib", "/tmp/.X11-unix"}
)

// setMounts applies a request's lists to a record. A list replaces the mounts of its kind, and "none" is an
// empty one. An agent's list replaces only the mounts that agents made.
func (f *Fleet) setMounts(ctx context.Context, record *store.Computer, actor action.Actor, r *action.ComputerRequest) error {
	if len(r.Folders) > 0 && !actor.Operator {
		return action.Errorf(action.Denied, "only the operator may mount a folder of the host").
			Then("ask the operator to run `cubicle launch --folder`, or use a volume")
	}
	staying := slices.DeleteFunc(slices.Clone(record.Spec.Mounts), func(m backend.Mount) bool {
		listed := m.Volume != "" && len(r.Volumes) > 0 || m.Host != "" && len(r.Folders) > 0
		return listed && (actor.Operator || slices.Contains(record.AgentMounts, m.Target))
	})
	var added []backend.Mount
	for i, text := range slices.Concat(r.Volumes, r.Folders) {
		text = strings.TrimSpace(text)
		if strings.EqualFold(text, "none") {
			continue
		}
		m, err := f.readMount(text, i < len(r.Volumes))
		switch {
		case err != nil:
			return action.Errorf(action.Invalid, "%s cannot be mounted: %v", action.Quote(action.Shorten(text, 200)), err).
				Then("give a volume's name or a host folder, then if you like :/path in the computer, and :ro or :rw")
		case slices.Contains(staying, m):
		case !actor.Operator && slices.ContainsFunc(staying, func(old backend.Mount) bool { return old.Volume == m.Volume || old.Target == m.Target }):
			return action.Errorf(action.Denied, "%s would change a mount that the operator made", action.Quote(text)).
				Then("leave it out, and the operator's mounts stay as they are; or ask the operator")
		default:
			added = append(added, m)
		}
	}
	mounts := slices.Concat(staying, added)
	if err := f.checkMounts(record.Backend, mounts); err != nil {
		return err
	}

	agentMounts := slices.DeleteFunc(slices.Clone(record.AgentMounts), func(target string) bool {
		return !slices.ContainsFunc(staying, func(m backend.Mount) bool { return m.Target == target })
	})
	for _, m := range added {
		if err := f.claimVolume(ctx, actor, record.Backend, m); err != nil {
			return err
		}
		if !actor.Operator {
			agentMounts = append(agentMounts, m.Target)
		}
	}
	record.Spec.Mounts, record.AgentMounts = mounts, agentMounts
	return nil
}

// claimVolume notes who makes a new volume. It lets an agent write to the operator's only while the operator has it mounted writable too.
func (f *Fleet) claimVolume(ctx context.Context, actor action.Actor, on string, m backend.Mount) error {
	if m.Volume == "" {
		return nil
	}
	f.spreading.Lock()
	defer f.spreading.Unlock()
	names, err := f.Backends[on].(backend.Mounter).Volumes(ctx)
	if err != nil {
		return err
	}
	users := f.mounting(on, m.Volume)
	if !slices.Contains(names, m.Volume) && len(users) == 0 {
		return f.Store.PutVolume(ctx, &store.Volume{Backend: on, Name: m.Volume, ByAgent: !actor.Operator})
	}
	v, err := f.Store.Volume(ctx, on, m.Volume)
	if err != nil || actor.Operator || v.ByAgent || !m.Writable {
		return err
	}
	for _, c := range users {
		record := c.Record()
		for _, other := range record.Spec.Mounts {
			if other.Volume == m.Volume && other.Writable && !slices.Contains(record.AgentMounts, other.Target) {
				return nil
			}
		}
	}
	return action.Errorf(action.Denied, "volume %s is the operator's, and they have not mounted it writable", m.Volume).
		Then("mount it with :ro, or ask the operator to mount it")
}

// checkMounts sorts mounts by their targets, and refuses a set that a backend's machine cannot have.
func (cfg *Config) checkMounts(on string, mounts []backend.Mount) error {
	slices.SortFunc(mounts, func(a, b backend.Mount) int { return strings.Compare(a.Target, b.Target) })
	for i, m := range mounts {
		for _, outer := range mounts[:i] {
			if within(m.Target, outer.Target) {
				return action.Errorf(action.Invalid, "the mounts at %s and %s overlap", outer.Target, m.Target).Then("give each a path of its own")
			}
		}
	}
	switch _, able := cfg.Backends[on].(backend.Mounter); {
	case len(mounts) > 0 && !able:
		return action.Errorf(action.Unsupported, "the %s backend mounts no volumes or folders", on).Then("pass files with `cubicle cp`")
	case len(mounts) > maxMounts:
		return action.Errorf(action.LimitExceeded, "%d mounts are over the limit of %d", len(mounts), maxMounts).Then("mount a folder that holds several")
	}
	return nil
}

func (cfg *Config) readMount(text string, isVolume bool) (m backend.Mount, err error) {
	parts := mountForm.FindStringSubmatch(text)
	if isVolume {
		// A volume's name may be one letter, which is no drive.
		if parts = mountForm.FindStringSubmatch("v" + text); parts != nil {
			parts[1] = parts[1][1:]
		}
	}
	if parts == nil || strings.ContainsRune(text, 0) {
		return m, errors.New("it is no name or path")
	}
	source, mode := strings.TrimSpace(parts[1]), strings.ToLower(parts[3])
	m.Target, m.Writable = parts[2], mode == "rw" || isVolume && mode == ""
	if isVolume {
		if m.Volume = strings.ToLower(source); !volumeName.MatchString(m.Volume) {
			return m, errors.New("a volume's name is up to 40 letters, digits, - and _")
		}
		source = m.Volume
	} else if m.Host, err = cfg.hostFolder(source); err != nil {
		return m, err
	}
	if m.Target == "" {
		m.Target = "/mnt/" + filepath.Base(source)
	}
	m.Target = path.Clean(m.Target)
	if within(link.UserHome, m.Target) || slices.ContainsFunc(systemFolders, func(dir string) bool { return within(m.Target, dir) || within(dir, m.Target) }) {
		return m, errors.New("the computer needs its own " + m.Target)
	}
	return m, nil
}

// hostFolder resolves a folder. Cubicle's own are refused: the home has the daemon's socket, and the cache what other computers run.
func (cfg *Config) hostFolder(dir string) (string, error) {
	if !filepath.IsAbs(dir) {
		return "", errors.New("the host's path is not absolute")
	}
	dir, err := filepath.EvalSymlinks(dir)
	if err != nil {
		return "", err
	}
	if info, err := os.Stat(dir); err != nil || !info.IsDir() {
		return "", errors.New("it is not a folder")
	}
	for _, own := range []string{cfg.Home, string(cfg.Mirror.Cache)} {
		own, err := filepath.EvalSymlinks(own)
		if a, b := filepath.ToSlash(dir), filepath.ToSlash(own); err == nil && (within(a, b) || within(b, a)) {
			return "", errors.New("it overlaps Cubicle's own " + own + ", which no computer may reach")
		}
	}
	return dir, nil
}

// within reports whether the clean path p is dir or lies under it.
func within(p, dir string) bool {
	return strings.HasPrefix(p+"/", strings.TrimSuffix(dir, "/")+"/")
}
