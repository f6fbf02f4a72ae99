package kubernetes

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"net"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/backend"
	"github.com/cubicle-computer/cubicle/internal/backend/backendtest"
	"github.com/cubicle-computer/cubicle/internal/image"
	"github.com/cubicle-computer/cubicle/internal/testbed"
)

func TestMain(m *testing.M) {
	backendtest.PlayAgent()
	m.Run()
}

// rig is the test cluster, with images whose agent is this program.
type rig struct {
	*testbed.Cluster
	opts Options
}

func newRig(t testing.TB, templates ...string) rig {
	r := rig{Cluster: testbed.UseCluster(t), opts: Options{Config: defaults}}
	r.opts.Agent, _ = os.Executable()
	r.opts.Kubeconfig, r.opts.Images, r.opts.RequestPercent, r.opts.Patience = r.Kubeconfig, r.Images, 2, 3*time.Minute
	shared, _ := os.UserCacheDir()
	cache := image.Cache(cmp.Or(os.Getenv("CUBICLE_CACHE"), filepath.Join(shared, "cubicle")))
	repository, err := image.ParseRepository(r.Images)
	must(t, err)
	for _, template := range templates {
		recipe, err := image.NewRecipe(template, nil)
		must(t, err)
		if cache.Newest(recipe.Key()) == "" {
			testbed.Unavailable(t, "it needs the "+template+" image: run `make images`")
		}
		_, err = repository.Push(t.Context(), cache, cache.Newest(recipe.Key()), r.opts.Agent, func(string, float64) {})
		must(t, err)
	}
	return r
}

// open gives a backend a home of its own.
func (r rig) open(t testing.TB, change func(*Options)) *Backend {
	r.opts.Home = t.TempDir()
	if change != nil {
		change(&r.opts)
	}
	b := New(r.opts)
	t.Cleanup(func() { must(t, b.Close()) })
	return b
}

func create(t testing.TB, b *Backend) backend.Spec {
	t.Helper()
	found, err := b.Prepare(t.Context(), "headless", false, nil)
	must(t, err)
	spec := backend.Spec{ID: fmt.Sprintf("%012x", rand.Uint64()>>16), Name: "box", Image: found, CPUs: 1, MemoryBytes: 1 << 30}
	t.Cleanup(func() { must(t, b.Destroy(context.Background(), spec.ID)) })
	must(t, b.Create(t.Context(), spec))
	return spec
}

func startError(t *testing.T, b *Backend, spec backend.Spec) error {
	err := b.Start(t.Context(), spec)
	return err
}

// The parts mostly wait for the kubelet, so they run side by side.
func TestCluster(t *testing.T) {
	r := newRig(t, "headless", "desktop")
	t.Cleanup(func() {
		if left := r.Kubectl("", "get", "pods,persistentvolumeclaims", "--output=name"); left != "" {
			t.Errorf("the cluster is left with %s", left)
		}
	})
	var parts sync.WaitGroup
	defer parts.Wait()
	for name, test := range map[string]func(*testing.T, rig){
		"desktop": func(t *testing.T, r rig) {
			backendtest.RunDesktop(t, r.open(t, func(o *Options) { o.Seccomp = "cubicle.json" }))
		},
		"conformance":  conformance,
		"confinement":  confinement,
		"on trust":     onTrust,
		"reasons":      reasons,
		"manifests":    manifests,
		"lost volumes": lostVolumes,
	} {
		parts.Go(func() { t.Run(name, func(t *testing.T) { test(t, r) }) })
	}
}

func conformance(t *testing.T, r rig) {
	opts := r.open(t, nil).opts
	backendtest.RunTogether(t, "headless", func() backend.Backend {
		b := New(opts)
		return b
	})
}

// reachServer connects to the test cluster's own API server.
const reachServer = `python3 -c 'import socket, ssl; ` +
	`ssl._create_unverified_context().wrap_socket(socket.create_connection(("10.96.0.1", 443), 20))' 2>/dev/null && echo reached || echo cut`

// The test cluster enforces no NetworkPolicy.
func confinement(t *testing.T, r rig) {
	r.Kubectl(`{apiVersion: node.k8s.io/v1, kind: RuntimeClass, metadata: {name: plain}, handler: runc}`, "apply", "--filename=-")
	b := r.open(t, func(o *Options) { o.RuntimeClass = "plain" })
	spec := create(t, b)
	must(t, b.Start(t.Context(), spec))
	m, err := b.Status(t.Context(), spec.ID)
	must(t, err)
	if strings.Join(m.Isolation, ", ") != "Pod, RuntimeClass plain, network namespace, seccomp, memory limit, CPU limit" {
		t.Errorf("the isolation is %q", m.Isolation)
	}
	backendtest.Expect(t, b, spec.ID, backendtest.Root, `ip link set eth0 up 2>&1 || :; `+reachServer+`; find /run -name token`,
		"RTNETLINK answers: Operation not permitted\ncut")
	got := r.Kubectl("", "get", "pod", namePrefix+spec.ID, "--output=jsonpath={.spec.containers[0].resources}")
	want := `{"limits":{"cpu":"1","ephemeral-storage":"10737418240","memory":"1073741824"},` +
		`"requests":{"cpu":"20m","ephemeral-storage":"268435456","memory":"21474836"}}`
	if got != want {
		t.Errorf("the resources are %s", got)
	}
}

// With the administrator's rights, in a namespace of the level baseline that has no policy yet.
func onTrust(t *testing.T, r rig) {
	r.Kubectl(`{apiVersion: v1, kind: Namespace, metadata: {name: baseline, labels: {pod-security.kubernetes.io/enforce: baseline}}}
---
{apiVersion: v1, kind: ServiceAccount, metadata: {name: default, namespace: baseline}}`, "apply", "--server-side", "--namespace=baseline", "--filename=-")
	r.Kubectl("", "delete", "networkpolicies", "--all", "--namespace=baseline")
	r.opts.Kubeconfig, r.opts.Namespace = r.Admin, "baseline"
	b := r.open(t, nil)
	wantError(t, startError(t, b, create(t, b)), "violates PodSecurity", "NET_ADMIN", "kubernetes_trust_policy")

	b = r.open(t, func(o *Options) { o.TrustPolicy = true })
	spec := create(t, b)
	must(t, b.Start(t.Context(), spec))
	m, err := b.Status(t.Context(), spec.ID)
	must(t, err)
	if slices.Contains(m.Isolation, "network namespace") || !slices.Contains(m.Isolation, "NetworkPolicy on trust") {
		t.Errorf("the isolation is %q", m.Isolation)
	}
	backendtest.Expect(t, b, spec.ID, backendtest.Root, reachServer, "reached")
	r.Kubectl("", "patch", "networkpolicy", policyName, "--namespace=baseline", "--type=merge", `--patch={"spec": {"egress": [{}]}}`)
	must(t, b.Stop(t.Context(), spec.ID))
	wantError(t, startError(t, b, spec), "no longer denies")
}

func reasons(t *testing.T, r rig) {
	r.Kubectl(`{apiVersion: node.k8s.io/v1, kind: RuntimeClass, metadata: {name: absent}, handler: absent}`, "apply", "--filename=-")
	r.opts.Patience = 3 * time.Second
	for says, change := range map[string]func(*Options){
		`RuntimeClass "gvisor" not found`:              func(o *Options) { o.RuntimeClass = "gvisor" },
		`no runtime for \"absent\" is configured`:      func(o *Options) { o.RuntimeClass = "absent" },
		`storageclass.storage.k8s.io \"fast\" not fou`: func(o *Options) { o.StorageClass = "fast" },
	} {
		b := r.open(t, change)
		spec := create(t, b)
		// On a busy machine, the first complaint may be that the claim is not bound yet.
		err := startError(t, b, spec)
		for tries := 0; err != nil && !strings.Contains(err.Error(), says) && tries < 5; tries++ {
			err = startError(t, b, spec)
		}
		wantError(t, err, says)
	}
	b := r.open(t, func(o *Options) { o.Patience = 3 * time.Minute })
	spec := create(t, b)
	spec.Image = r.Images + ":missing"
	wantError(t, startError(t, b, spec), "ImagePull", "not found", "cubicle image push")
	b.opts.Patience, spec.MemoryBytes = r.opts.Patience, 1<<50
	wantError(t, startError(t, b, spec), "Unschedulable", "Insufficient memory")
}

func manifests(t *testing.T, r rig) {
	cluster, err := r.open(t, nil).connect()
	must(t, err)
	rights := []string{"get secrets", "create networkpolicies", "delete networkpolicies", "create serviceaccounts/token", "create pods/ephemeralcontainers"}
	for _, right := range rights {
		verb, what, _ := strings.Cut(right, " ")
		if may, err := cluster.may(t.Context(), verb, what); may || err != nil {
			t.Errorf("the daemon may %s (%v)", right, err)
		}
	}
	guest := func(p *corev1.Pod) *corev1.Container { return &p.Spec.Containers[0] }
	namedHost := &corev1.HTTPGetAction{Host: "127.0.0.1", Port: intstr.FromInt(80)}
	for _, c := range []struct {
		says   string
		change func(p *corev1.Pod)
	}{
		{"node's namespaces", func(p *corev1.Pod) { p.Spec.HostPID = true }},
		{"so no token", func(p *corev1.Pod) { p.Spec.AutomountServiceAccountToken = new(true) }},
		{"only claims", func(p *corev1.Pod) {
			p.Spec.Volumes[1].VolumeSource = corev1.VolumeSource{HostPath: &corev1.HostPathVolumeSource{Path: "/"}}
		}},
		{"be privileged", func(p *corev1.Pod) { guest(p).SecurityContext.Privileged = new(true) }},
		{"capabilities", func(p *corev1.Pod) { guest(p).SecurityContext.Capabilities.Add = []corev1.Capability{"NET_ADMIN"} }},
		{"seccomp", func(p *corev1.Pod) { p.Spec.SecurityContext = nil }},
		{"SELinux", func(p *corev1.Pod) {
			guest(p).SecurityContext.SELinuxOptions = &corev1.SELinuxOptions{User: "system_u"}
		}},
		{"SELinux", func(p *corev1.Pod) { p.Spec.SecurityContext.SELinuxOptions = &corev1.SELinuxOptions{Role: "system_r"} }},
		{"AppArmor", func(p *corev1.Pod) {
			p.Annotations[corev1.DeprecatedAppArmorBetaContainerAnnotationKeyPrefix+guestContainer] = "unconfined"
		}},
		{"probes", func(p *corev1.Pod) {
			guest(p).LivenessProbe = &corev1.Probe{ProbeHandler: corev1.ProbeHandler{HTTPGet: namedHost}}
		}},
		{"hooks", func(p *corev1.Pod) {
			guest(p).Lifecycle = &corev1.Lifecycle{PreStop: &corev1.LifecycleHandler{HTTPGet: namedHost}}
		}},
		{"sysctls", func(p *corev1.Pod) {
			p.Spec.SecurityContext.Sysctls = []corev1.Sysctl{{Name: "kernel.msgmax", Value: "1"}}
		}},
		{"Windows", func(p *corev1.Pod) {
			p.Spec.SecurityContext.WindowsOptions = &corev1.WindowsSecurityContextOptions{HostProcess: new(false)}
		}},
		{"/proc", func(p *corev1.Pod) {
			p.Spec.HostUsers = new(false)
			guest(p).SecurityContext.ProcMount = new(corev1.UnmaskedProcMount)
		}},
	} {
		// The server only judges these. It stores and starts none.
		manifest := r.open(t, nil).computerManifest(machine{id: "dry"}, backend.Spec{Image: "none"})
		c.change(manifest)
		wantError(t, cluster.do(t.Context(), cluster.request("POST", "pods").Param("dryRun", "All"), manifest, nil), c.says)
	}
	elsewhere := r.open(t, func(o *Options) { o.Namespace = "cubicle" }).examine(t.Context(), backend.Spec{Template: "headless"})
	wantError(t, errors.New(elsewhere[len(elsewhere)-1].Detail), "may not create pods")
}

func lostVolumes(t *testing.T, r rig) {
	b := r.open(t, nil)
	spec := create(t, b)
	r.Kubectl("", "delete", "persistentvolumeclaim", namePrefix+spec.ID)
	if err := startError(t, b, spec); !action.Is(err, action.Unavailable) || !strings.Contains(err.Error(), "has been deleted") {
		t.Errorf("got %v, and no empty volume may take its place", err)
	}
}

// BenchmarkClusterLink measures what the API server's streams cost the daemon, with cat in the agent's place.
func BenchmarkClusterLink(t *testing.B) {
	b := newRig(t, "headless").open(t, nil)
	spec := create(t, b)
	err := b.Start(t.Context(), spec)
	must(t, err)
	m, c, err := b.reach(spec.ID)
	must(t, err)
	inUse := func() float64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return float64(stats.HeapInuse+stats.StackInuse) / 1024
	}
	echo := func(conn net.Conn) {
		_, err := conn.Write(make([]byte, 200))
		_, unread := io.ReadFull(conn, make([]byte, 200))
		must(t, cmp.Or(err, unread))
	}
	const links = 50
	before := inUse()
	var ours, theirs net.Conn
	for range links {
		ours, theirs = net.Pipe()
		go func(end net.Conn) { _, _ = c.exec(t.Context(), m, []string{"cat"}, end, end), end.Close() }(theirs)
		echo(ours)
	}
	each := (inUse() - before) / links
	for t.Loop() {
		echo(ours)
	}
	t.ReportMetric(each, "KiB/link")
}
