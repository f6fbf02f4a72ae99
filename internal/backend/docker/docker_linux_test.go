package docker

import (
	"cmp"
	"context"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/backend"
	"github.com/cubicle-computer/cubicle/internal/backend/backendtest"
	"github.com/cubicle-computer/cubicle/internal/backend/docker/engine"
	"github.com/cubicle-computer/cubicle/internal/testbed"
)

func TestMain(m *testing.M) {
	backendtest.PlayAgent()
	m.Run()
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func hostWith(address string) engine.Host {
	getenv := func(name string) string { return map[string]string{"DOCKER_HOST": address}[name] }
	return engine.Host{OS: "linux", Root: "/nowhere", Home: "/nowhere", Getenv: getenv}
}

func reopen(t *testing.T, opts Options) *Backend {
	t.Helper()
	b := New(opts)
	return b
}

// newBackend has a home of its own, which must leave nothing in the engine.
func newBackend(t *testing.T, change func(*Options)) (*Backend, session) {
	t.Helper()
	if testing.Short() {
		t.Skip("needs a container engine")
	}
	self, _ := os.Executable()
	shared, _ := os.UserCacheDir()
	host := backend.HostOptions{Home: t.TempDir(), Agent: self, Cache: cmp.Or(os.Getenv("CUBICLE_CACHE"), filepath.Join(shared, "cubicle"))}
	b := reopen(t, Options{HostOptions: host, Host: hostWith(testbed.Engine(t))})
	if change != nil {
		change(&b.opts)
	}
	s, err := b.find(t.Context())
	must(t, err)
	t.Cleanup(func() {
		must(t, b.Close())
		var containers, images []struct{ Names, RepoTags []string }
		var volumes struct{ Volumes []volume }
		ours := "filters=" + url.QueryEscape(`{"label":["`+homeLabel+"="+s.home+`"]}`)
		for request, into := range map[string]any{"containers/json?all=1&": &containers, "images/json?": &images, "volumes?": &volumes} {
			must(t, s.Do(context.Background(), "GET /"+request+ours, nil, into))
		}
		names, err := s.tags(context.Background(), s.name("snapshot"))
		disks, unlisted := s.tags(context.Background(), s.name("disk"))
		must(t, cmp.Or(err, unlisted))
		if len(containers)+len(images)+len(volumes.Volumes)+len(names)+len(disks) > 0 {
			t.Errorf("the engine is left with %v, %v, %v and %v", containers, images, volumes, append(names, disks...))
		}
	})
	return b, s
}

func create(t *testing.T, b *Backend, mounts ...backend.Mount) backend.Spec {
	t.Helper()
	image, err := b.Prepare(t.Context(), "headless", false, nil)
	must(t, err)
	spec := backend.Spec{ID: "0123456789ab", Name: "box", Image: image, Mounts: mounts}
	must(t, b.Create(t.Context(), spec))
	t.Cleanup(func() { must(t, b.Destroy(context.Background(), spec.ID)) })
	return spec
}

func launch(t *testing.T, b *Backend) backend.Spec {
	t.Helper()
	spec := create(t, b)
	err := b.Start(t.Context(), spec)
	must(t, err)
	return spec
}

func wantError(t *testing.T, err error, code action.Code, part string) {
	t.Helper()
	if !action.Is(err, code) || !strings.Contains(err.Error(), part) {
		t.Errorf("got %v, want %s with %q", err, code, part)
	}
}

func TestConformance(t *testing.T) {
	b, s := newBackend(t, nil)
	run := backendtest.Run
	if hidesLayers(t, s) {
		run = backendtest.RunInexact
	}
	run(t, "headless", func() backend.Backend { return reopen(t, b.opts) })
}

// hidesLayers reports whether every snapshot on the engine is a commit.
func hidesLayers(t *testing.T, s session) bool {
	t.Helper()
	can, err := s.info(t.Context())
	must(t, err)
	return can.containerdStore()
}

func TestDesktop(t *testing.T) {
	t.Parallel()
	// The end-to-end tests need this image in the engine anyway.
	_, packages, _ := strings.Cut(testbed.Toolkits, "=")
	b, _ := newBackend(t, func(o *Options) { o.Packages = strings.Split(packages, ",") })
	backendtest.RunDesktop(t, b)
}

func TestTwoHomesDoNotCollideAndOneCanMove(t *testing.T) {
	t.Parallel()
	first, _ := newBackend(t, nil)
	second, _ := newBackend(t, nil)
	spec := launch(t, first)
	launch(t, second)
	backendtest.Expect(t, second, spec.ID, 0, "echo second >/f", "")
	must(t, first.Destroy(t.Context(), spec.ID))
	moved := filepath.Join(t.TempDir(), "moved")
	must(t, os.Rename(second.opts.Home, moved))
	openIn := func(home string) {
		second.opts.Home = home
		second.records = newRecords(second.path())
	}
	defer func(home string) {
		openIn(home)
		must(t, os.Rename(moved, home))
	}(second.opts.Home)
	openIn(moved)
	backendtest.Expect(t, second, spec.ID, 0, "cat /f", "second")
}

func TestWhatAnEngineCannotDoIsRefused(t *testing.T) {
	t.Parallel()
	b, s := newBackend(t, nil)
	ctx, private := t.Context(), t.TempDir()
	must(t, os.Chmod(private, 0o500))
	spec := create(t, b, backend.Mount{Host: private, Target: "/mnt/x", Writable: true})
	err := b.Start(ctx, spec)
	wantError(t, err, action.Unsupported, "may not write the folder "+private)
	spec.Mounts[0].Host += "/absent"
	err = b.Start(ctx, spec)
	wantError(t, err, action.NotFound, "/absent")

	spec.Mounts = nil
	err = b.Start(ctx, spec)
	must(t, err)
	backendtest.Expect(t, b, spec.ID, 0, "truncate -s 1T /sparse", "")
	renamed := "renamed"
	if hidesLayers(t, s) {
		renamed = "box"
	}
	for _, step := range []struct {
		commits    bool
		name, gets string
	}{{true, "refused", "box"}, {false, "renamed", renamed}} {
		must(t, b.Stop(ctx, spec.ID))
		if b.commits, spec.Name = step.commits, step.name; b.commits {
			wantError(t, b.Save(ctx, spec.ID, "00000000000a", nil), action.LimitExceeded, "1024 GiB")
		}
		err = b.Start(ctx, spec)
		must(t, err)
		backendtest.Expect(t, b, spec.ID, 0, "hostname; stat -c '%s %b' /sparse", step.gets+"\n1099511627776 0")
	}

	away := reopen(t, b.opts)
	away.opts.Host = hostWith("unix://" + private + "/sock")
	if list, err := away.List(ctx); err != nil || len(list) != 1 || list[0].Running {
		t.Errorf("with the engine stopped, the list is %v (%v)", list, err)
	}
	wantError(t, away.Destroy(ctx, spec.ID), action.Unavailable, "no engine answers")

	m, _ := b.machine(spec.ID)
	must(t, s.remove(ctx, m.Container))
	if list, err := b.List(ctx); err != nil || len(list) != 0 {
		t.Errorf("with the container removed, the list is %v (%v)", list, err)
	}
}

// Every snapshot of format 1 is a commit, and so is each on an engine that shows no layers.
func TestCommitsAndLayersMix(t *testing.T) {
	t.Parallel()
	const commit, layer = "00000000000a", "00000000000b"
	b, s := newBackend(t, nil)
	ctx, spec := t.Context(), launch(t, b)
	t.Cleanup(func() {
		must(t, b.DeleteSnapshot(context.Background(), commit))
		must(t, b.DeleteSnapshot(context.Background(), layer))
	})
	backendtest.Expect(t, b, spec.ID, 0, "echo first >/f; rm /etc/debian_version", "")
	must(t, b.Stop(ctx, spec.ID))
	b.commits = true
	must(t, b.Save(ctx, spec.ID, commit, nil))
	var size int64
	must(t, b.Walk(ctx, backend.Disk{Machine: spec.ID}, func(f backend.File) error {
		if f.Path == "/f" {
			size = f.Size
		}
		return nil
	}))
	b.commits = false
	must(t, os.WriteFile(b.snapshots.Path(commit), []byte(`{"version":1,"record":{}}`), 0o600))
	var packed strings.Builder
	must(t, b.Pack(ctx, backend.Disk{Snapshot: commit}, "/f", &packed))
	if size != 6 || !strings.Contains(packed.String(), "first\n") {
		t.Errorf("the file is listed with %d bytes, and packed as %.600q", size, packed.String())
	}
	spec.Snapshot = commit
	must(t, b.Restore(ctx, spec, layer))
	err := b.Start(ctx, spec)
	must(t, err)
	backendtest.Expect(t, b, spec.ID, 0, "cat /f; test ! -e /etc/debian_version", "first")

	if hidesLayers(t, s) {
		return
	}
	// The engine would put an empty volume in the place of one that was pruned.
	must(t, s.Do(ctx, "DELETE /volumes/"+s.name("snapshot-"+layer), nil, nil))
	spec.Snapshot = layer
	wantError(t, b.Restore(ctx, spec, "00000000000c"), action.NotFound, "no longer has the volume")
}

func TestAContainerWithAnEarlierFilterIsMadeAnew(t *testing.T) {
	t.Parallel()
	b, _ := newBackend(t, nil)
	spec := launch(t, b)
	backendtest.Expect(t, b, spec.ID, 0, "echo kept >/f", "")
	must(t, b.Stop(t.Context(), spec.ID))
	old, err := b.machine(spec.ID)
	must(t, err)
	old.Filter = ""
	must(t, b.machines.Put(spec.ID, old))
	err = b.Start(t.Context(), spec)
	must(t, err)
	if now, _ := b.machine(spec.ID); now.Container == old.Container {
		t.Errorf("the machine is still in %s", old.Container)
	}
	backendtest.Expect(t, b, spec.ID, 0, "cat /f; "+backendtest.ReservesNoRoom, "kept")
}

// undo takes the recipe's files and set-up out of a built image, and gives apt one package to install without a network.
const undo = `
RUN userdel -r agent; rm -r /workspace /.cubicle /usr/bin/python /etc/sudoers.d/agent /etc/pip.conf /etc/apt/sources.list* && \
	mkdir -p /repo/dists/trixie/main/binary-$(dpkg --print-architecture) /p/DEBIAN /p/usr/share/doc/extra && cd /repo && \
	touch /p/from-apt /p/usr/share/doc/extra/manual && rm -f /etc/dpkg/dpkg.cfg.d/* && \
	printf 'Package: extra\nVersion: 1\nArchitecture: all\nMaintainer: m\nDescription: d\n' >/p/DEBIAN/control && dpkg-deb -b /p extra.deb && \
	{ cat /p/DEBIAN/control; echo Filename: extra.deb; echo Size: $(stat -c %s extra.deb); echo SHA256: $(sha256sum <extra.deb | cut -c-64); } \
		>$(echo dists/trixie/main/*)/Packages && cd dists/trixie && \
	printf 'Suite: trixie\nDate: %s\nComponents: main\nArchitectures: %s\nSHA256:\n %s %s %s\n' "$(date -Ru)" $(dpkg --print-architecture) \
		$(sha256sum main/*/Packages | cut -c-64) $(stat -c '%s %n' main/*/Packages) >Release`

func TestTheDockerfileBuildsARecipe(t *testing.T) {
	t.Parallel()
	const base = "localhost/cubicle-test-base:1"
	plain, s := newBackend(t, nil)
	ctx := t.Context()
	cached, err := plain.Prepare(ctx, "headless", false, nil)
	must(t, err)
	must(t, s.Follow(ctx, "POST /build?forcerm=1&t="+url.QueryEscape(base),
		tarOf(map[string][]byte{"Dockerfile": []byte("FROM " + imageName(cached) + undo)}, 0o644), func(string) {}))
	b, _ := newBackend(t, func(o *Options) {
		o.Base, o.Mirror, o.Packages = base, "[trusted=yes] file:/repo", []string{"extra"}
	})
	var stages []string
	built, err := b.Prepare(ctx, "headless", true, func(stage string, _ float64) { stages = append(stages, stage) })
	must(t, err)
	if !slices.Contains(stages, "installing packages") {
		t.Errorf("the stages were %q", stages)
	}
	spec := launch(t, b)
	backendtest.Expect(t, b, spec.ID, backendtest.Agent, `sudo id -un; stat -c '%U %a' /workspace /etc /etc/pip.conf; python -c 'print(1)'
		ls /from-apt; test ! -e /usr/share/doc/extra/manual -a ! -e /tmp/recipe`, "root\nagent 755\nroot 755\nroot 644\n1\n/from-apt")

	// Once the recipe has changed, the image stays only as long as its machine.
	b.opts.Packages = []string{"no-such-package"}
	_, err = b.Prepare(ctx, "headless", false, nil)
	wantError(t, err, action.Failed, "Unable to locate package no-such-package")
	for _, want := range []bool{true, false} {
		must(t, b.Prune(ctx))
		if tags, err := s.tags(ctx, templates); err != nil || slices.Contains(tags, built) != want {
			t.Errorf("the images are %v (%v); want %s among them: %v", tags, err, built, want)
		}
		must(t, b.Destroy(ctx, spec.ID))
	}
	b.opts.Base = "localhost/absent:1"
	_, err = b.Prepare(ctx, "headless", false, nil)
	wantError(t, err, action.Failed, "set docker_base")
}

func TestRecordsOfFormatOneOpenAndLaterOnesAreRefused(t *testing.T) {
	const id = "0123456789ab"
	b := &Backend{records: newRecords(t.TempDir())}
	must(t, os.MkdirAll(b.machines.Dir, 0o700))
	must(t, os.WriteFile(b.machines.Path(id), []byte(`{"version":1,"record":{"container":"c","host_name":"h","mounts":"m"}}`), 0o600))
	if m, err := b.machine(id); err != nil || m.Container != "c" {
		t.Errorf("format 1 gave %+v, %v", m, err)
	}
	must(t, os.WriteFile(b.machines.Path(id), []byte(`{"version":3,"record":[]}`), 0o600))
	err := b.Start(t.Context(), backend.Spec{ID: id})
	wantError(t, err, action.Unsupported, "upgrade Cubicle")
}
