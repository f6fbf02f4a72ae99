package kubernetes

import (
	_ "embed"
	"fmt"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/cubicle-computer/cubicle/internal/backend"
	"github.com/cubicle-computer/cubicle/internal/link"
)

const (
	namePrefix = "cubicle-"
	// managedLabel marks all that the backend makes. The NetworkPolicy selects it.
	managedLabel = "app.kubernetes.io/managed-by"
	// roleLabel tells a computer's Pod from a helper Pod.
	roleLabel, computerRole, helperRole = "computer.cubicle/role", "computer", "porter"
	nameAnnotation                      = "computer.cubicle/name"
	guestContainer, prepareContainer    = "guest", "prepare"
	// redirectPort lies above the ports that the kernel hands out.
	redirectPort = 61081
)

//go:embed prepare.sh
var prepareScript string

// bootScript goes before the agent's loop. Each boot has a new root, so it has nothing to undo.
// The runtime's own seccomp profile forbids the namespaces of Chromium's sandbox.
const bootScript = `ulimit -n 65536 2>/dev/null || ulimit -n "$(ulimit -Hn)"; ulimit -c 0
chmod 755 /run; mkdir -m 1777 /run/lock; chmod 700 %[1]s
printf '%[2]s' >/etc/hosts
echo %[3]s >/etc/machine-id
if [ -d /etc/chromium.d ] && ! unshare --user true 2>/dev/null; then
	echo 'export CHROMIUM_FLAGS="$CHROMIUM_FLAGS --no-sandbox"' >/etc/chromium.d/no-sandbox
	echo '{"CommandLineFlagSecurityWarningsEnabled": false}' >/etc/chromium/policies/managed/no-sandbox.json
fi
`

// capabilities are guest root's: enough for apt, and all within the Pod Security level baseline.
// With NET_ADMIN it could bring the cluster's network back.
var capabilities = []corev1.Capability{
	"AUDIT_WRITE", "CHOWN", "DAC_OVERRIDE", "FOWNER", "FSETID", "KILL", "NET_BIND_SERVICE", "SETFCAP", "SETGID", "SETPCAP", "SETUID", "SYS_CHROOT",
}

// kept lists the folders of a volume, and where the guest sees each. It cannot reach the volume's top.
var kept = [][2]string{{"home", link.UserHome}, {"workspace", link.Workspace}, {"state", link.StateDir}}

func quantity(n int64) resource.Quantity { return *resource.NewQuantity(n, resource.DecimalSI) }

// optional leaves out a setting that is empty.
func optional(text string) *string {
	if text == "" {
		return nil
	}
	return &text
}

func (b *Backend) claimManifest(m machine) *corev1.PersistentVolumeClaim {
	return &corev1.PersistentVolumeClaim{
		ObjectMeta: metav1.ObjectMeta{Name: m.name(), Labels: map[string]string{managedLabel: "cubicle"}},
		Spec: corev1.PersistentVolumeClaimSpec{
			AccessModes:      []corev1.PersistentVolumeAccessMode{corev1.ReadWriteOnce},
			Resources:        corev1.VolumeResourceRequirements{Requests: corev1.ResourceList{"storage": quantity(int64(b.opts.DiskBytes))}},
			StorageClassName: optional(b.opts.StorageClass),
		},
	}
}

func (b *Backend) computerManifest(m machine, spec backend.Spec) *corev1.Pod {
	command := slices.Clone(link.Init)
	last := &command[len(command)-1]
	*last = fmt.Sprintf(bootScript, path.Dir(link.SocketPath), backend.HostsFile(backend.HostName(spec.Name)), spec.MachineID()) + *last
	return b.podManifest(m, spec, computerRole, command)
}

func (b *Backend) podManifest(m machine, spec backend.Spec, role string, command []string) *corev1.Pod {
	seccomp := &corev1.SeccompProfile{Type: corev1.SeccompProfileTypeRuntimeDefault}
	if b.opts.Seccomp != "" {
		seccomp = &corev1.SeccompProfile{Type: corev1.SeccompProfileTypeLocalhost, LocalhostProfile: &b.opts.Seccomp}
	}
	inMemory := func(bytes int64) corev1.VolumeSource {
		return corev1.VolumeSource{EmptyDir: &corev1.EmptyDirVolumeSource{Medium: corev1.StorageMediumMemory, SizeLimit: new(quantity(bytes))}}
	}
	return &corev1.Pod{
		ObjectMeta: metav1.ObjectMeta{
			Name:        m.name(),
			Labels:      map[string]string{managedLabel: "cubicle", roleLabel: role},
			Annotations: map[string]string{nameAnnotation: spec.Name},
		},
		Spec: corev1.PodSpec{
			Hostname:                      backend.HostName(spec.Name),
			RestartPolicy:                 corev1.RestartPolicyNever,
			TerminationGracePeriodSeconds: new(int64(2)),
			AutomountServiceAccountToken:  new(false),
			EnableServiceLinks:            new(false),
			DNSPolicy:                     corev1.DNSNone,
			DNSConfig:                     &corev1.PodDNSConfig{Nameservers: []string{"127.0.0.1"}},
			NodeSelector:                  map[string]string{corev1.LabelOSStable: "linux", corev1.LabelArchStable: b.opts.Arch},
			RuntimeClassName:              optional(b.opts.RuntimeClass),
			SecurityContext:               &corev1.PodSecurityContext{RunAsUser: new(int64(0)), RunAsGroup: new(int64(0)), SeccompProfile: seccomp},
			InitContainers:                []corev1.Container{b.prepareManifest(spec)},
			Containers:                    []corev1.Container{b.guestManifest(spec, command)},
			Volumes: []corev1.Volume{
				{Name: "disk", VolumeSource: corev1.VolumeSource{PersistentVolumeClaim: &corev1.PersistentVolumeClaimVolumeSource{ClaimName: m.name()}}},
				{Name: "agent", VolumeSource: corev1.VolumeSource{EmptyDir: &corev1.EmptyDirVolumeSource{}}},
				{Name: "run", VolumeSource: inMemory(spec.RunBytes())},
				{Name: "shm", VolumeSource: inMemory(spec.SharedMemoryBytes())},
				{Name: "link", VolumeSource: inMemory(1 << 20)},
			},
		},
	}
}

func (b *Backend) prepareManifest(spec backend.Spec) corev1.Container {
	var folders []string
	for _, folder := range kept {
		folders = append(folders, folder[0]+":"+folder[1])
	}
	env := map[string]string{"AGENT": link.AgentPath, "FOLDERS": strings.Join(folders, " ")}
	powers := []corev1.Capability{"CHOWN", "DAC_OVERRIDE", "FOWNER", "FSETID"}
	if !b.opts.TrustPolicy {
		env["ROUTES"] = link.RedirectRoutes
		env["RULES"] = fmt.Sprintf(link.RedirectRules, redirectPort, redirectPort)
		powers = append(powers, "NET_ADMIN")
	}
	c := b.container(prepareContainer, spec, []string{"/bin/sh", "-c", prepareScript}, env, powers)
	c.VolumeMounts = []corev1.VolumeMount{{Name: "agent", MountPath: "/agent"}, {Name: "disk", MountPath: "/disk"}}
	return c
}

func (b *Backend) guestManifest(spec backend.Spec, command []string) corev1.Container {
	env := map[string]string{"HOME": "/root", "LANG": "C.UTF-8", "TZ": backend.TimeZone(), link.SharedIDsVariable: "1"}
	env[link.RedirectVariable] = strconv.Itoa(redirectPort)
	if screen := spec.Screen(); screen != "" {
		env[link.ScreenVariable] = screen
	}
	c := b.container(guestContainer, spec, command, env, capabilities)
	c.VolumeMounts = []corev1.VolumeMount{
		{Name: "agent", MountPath: path.Dir(link.AgentPath), ReadOnly: true},
		{Name: "run", MountPath: "/run"},
		{Name: "shm", MountPath: "/dev/shm"},
		{Name: "link", MountPath: path.Dir(link.SocketPath)},
	}
	for _, folder := range kept {
		c.VolumeMounts = append(c.VolumeMounts, corev1.VolumeMount{Name: "disk", SubPath: folder[0], MountPath: folder[1]})
	}
	return c
}

func (b *Backend) container(name string, spec backend.Spec, command []string, env map[string]string, powers []corev1.Capability) corev1.Container {
	c := corev1.Container{
		Name:                     name,
		Image:                    spec.Image,
		ImagePullPolicy:          corev1.PullAlways,
		WorkingDir:               "/",
		Resources:                b.resources(spec),
		TerminationMessagePolicy: corev1.TerminationMessageFallbackToLogsOnError,
		SecurityContext:          &corev1.SecurityContext{Privileged: new(false), Capabilities: &corev1.Capabilities{Drop: []corev1.Capability{"ALL"}, Add: powers}},
	}
	if strings.Contains(spec.Image, "@") {
		c.ImagePullPolicy = corev1.PullIfNotPresent
	}
	for _, key := range slices.Sorted(maps.Keys(env)) {
		c.Env = append(c.Env, corev1.EnvVar{Name: key, Value: literal(env[key])})
	}
	for _, word := range command {
		c.Command = append(c.Command, literal(word))
	}
	return c
}

func (b *Backend) resources(spec backend.Spec) corev1.ResourceRequirements {
	// The root is the node's disk, which a guest may use as much of as it may of its volume.
	disk := int64(b.opts.DiskBytes)
	limits := corev1.ResourceList{"ephemeral-storage": quantity(disk)}
	requests := corev1.ResourceList{"ephemeral-storage": quantity(min(disk, 256<<20))}
	share := func(limit int64) int64 { return max(limit*int64(b.opts.RequestPercent)/100, 1) }
	if millis := int64(spec.CPUs * 1000); millis > 0 {
		limits["cpu"] = *resource.NewMilliQuantity(millis, resource.DecimalSI)
		requests["cpu"] = *resource.NewMilliQuantity(share(millis), resource.DecimalSI)
	}
	if spec.MemoryBytes > 0 {
		limits["memory"] = quantity(spec.MemoryBytes)
		requests["memory"] = quantity(share(spec.MemoryBytes))
	}
	return corev1.ResourceRequirements{Limits: limits, Requests: requests}
}

// literal keeps the kubelet from expanding $(NAME).
func literal(text string) string { return strings.ReplaceAll(text, "$", "$$") }
