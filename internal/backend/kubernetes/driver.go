package kubernetes

import (
	"context"
	"time"

	"github.com/cubicle-computer/cubicle/internal/backend"
	"github.com/cubicle-computer/cubicle/internal/backend/driver"
	"github.com/cubicle-computer/cubicle/internal/config"
	"github.com/cubicle-computer/cubicle/internal/doctor"
)

// Driver adds the backend to a build.
var Driver = driver.Driver{
	Name:     "kubernetes",
	Settings: func() config.Section { return new(defaults) },
	Pulls:    &driver.Registry{RepositoryKey: "kubernetes_images", ArchKey: "kubernetes_arch"},
	Open:     func(cfg *config.Config, agent string) (backend.Backend, error) { return fromConfig(cfg, agent), nil },
	Check:    check,
}

// Config holds the backend's settings.
type Config struct {
	// Kubeconfig and Context choose the cluster. Empty means as kubectl would, or else the Pod's own.
	Kubeconfig, Context string
	Namespace           string
	// Images is the repository that `cubicle image push` fills.
	Images string
	// Arch is the CPU of the nodes to use. Empty means the host's.
	Arch                       string
	RuntimeClass, StorageClass string
	// Seccomp is a profile on the nodes. Empty means the runtime's own.
	Seccomp   string
	DiskBytes int
	// RequestPercent is the share of its limits that a Pod requests.
	RequestPercent int
	// TrustPolicy leaves Pods on the cluster's network, for the NetworkPolicy alone to confine.
	TrustPolicy bool
	// Patience is how long a start bears with the cluster's complaints.
	Patience time.Duration
}

var defaults = Config{Namespace: "cubicle-computers", DiskBytes: 10 << 30, RequestPercent: 25, Patience: 30 * time.Second}

// Settings implements [config.Section].
func (c *Config) Settings() []config.Setting {
	return []config.Setting{
		config.Path("kubernetes_config", &c.Kubeconfig),
		config.Text("kubernetes_context", &c.Context),
		config.Word("kubernetes_namespace", &c.Namespace),
		config.Word("kubernetes_images", &c.Images),
		config.Word("kubernetes_arch", &c.Arch),
		config.Word("kubernetes_runtime_class", &c.RuntimeClass),
		config.Word("kubernetes_storage_class", &c.StorageClass),
		config.Text("kubernetes_seccomp", &c.Seccomp),
		config.Bytes("kubernetes_disk", &c.DiskBytes, 256<<20),
		config.Percent("kubernetes_request_percent", &c.RequestPercent),
		config.Toggle("kubernetes_trust_policy", &c.TrustPolicy),
		config.Duration("kubernetes_patience", &c.Patience),
	}
}

func fromConfig(cfg *config.Config, agent string) *Backend {
	return New(Options{Config: *config.SectionOf[*Config](cfg), HostOptions: driver.HostOptions(cfg, agent)})
}

func check(ctx context.Context, env doctor.Env) []doctor.Finding {
	cfg := env.Config
	b := fromConfig(cfg, env.Agent)
	spec := backend.Spec{Template: cfg.Template, CPUs: cfg.CPUs, MemoryBytes: int64(cfg.MemoryBytes)}
	return append(b.examine(ctx, spec), env.LinuxAgent(b.opts.Arch))
}
