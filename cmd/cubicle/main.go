// Cubicle gives an AI agent a computer of its own. This one binary is the command
// line, the MCP server, the daemon and the agent inside each computer.
package main

import (
	"os"

	"github.com/cubicle-computer/cubicle/internal/backend"
	"github.com/cubicle-computer/cubicle/internal/backend/docker"
	"github.com/cubicle-computer/cubicle/internal/backend/docker/engine"
	"github.com/cubicle-computer/cubicle/internal/backend/fly"
	"github.com/cubicle-computer/cubicle/internal/backend/host"
	"github.com/cubicle-computer/cubicle/internal/backend/kubernetes"
	"github.com/cubicle-computer/cubicle/internal/backend/local"
	"github.com/cubicle-computer/cubicle/internal/backend/vm/vminit"
	"github.com/cubicle-computer/cubicle/internal/backend/wsb"
	"github.com/cubicle-computer/cubicle/internal/cli"
	"github.com/cubicle-computer/cubicle/internal/config"
	"github.com/cubicle-computer/cubicle/internal/daemon"
	"github.com/cubicle-computer/cubicle/internal/fleet"
	"github.com/cubicle-computer/cubicle/internal/guest"
	"github.com/cubicle-computer/cubicle/internal/image"
)

func main() {
	args := os.Args[1:]
	if code, handled := local.Reexec(args); handled {
		os.Exit(code)
	}
	if code, handled := vminit.Reexec(args); handled {
		os.Exit(code)
	}
	if len(args) > 0 && args[0] == "guest" {
		os.Exit(guest.Main(args[1:]))
	}
	os.Exit(cli.Main(args, machines()))
}

func machines() daemon.Machines {
	m := daemon.Machines{Backends: map[string]func(*config.Config, string) (backend.Backend, error){
		"local": func(cfg *config.Config, agent string) (backend.Backend, error) {
			return local.New(local.Options{Home: cfg.Home, Cache: cfg.Cache, Agent: agent, Mirror: cfg.Mirror, Packages: cfg.Packages})
		},
		"vm": openVM,
		"wsb": func(cfg *config.Config, agent string) (backend.Backend, error) {
			return wsb.New(wsb.Options{Sandbox: cfg.Sandbox, Home: cfg.Home, Agent: agent})
		},
		"host": func(cfg *config.Config, agent string) (backend.Backend, error) {
			return host.New(host.Options{Host: cfg.Host, Home: cfg.Home, Agent: agent, Env: os.Environ()}), nil
		},
		"kubernetes": func(cfg *config.Config, agent string) (backend.Backend, error) {
			return kubernetes.New(kubernetes.Options{Kubernetes: cfg.Kubernetes, Home: cfg.Home, Agent: agent,
				DiskReserve: int64(cfg.DiskReserve), WantsProcessLimit: cfg.Stated("max_processes")})
		},
		"fly": func(cfg *config.Config, agent string) (backend.Backend, error) {
			return fly.New(fly.Options{Fly: cfg.FlySettings(), Home: cfg.Home, Agent: agent, Packages: cfg.Packages,
				DiskReserve: int64(cfg.DiskReserve), WantsProcessLimit: cfg.Stated("max_processes")})
		},
		"docker": func(cfg *config.Config, agent string) (backend.Backend, error) {
			return docker.New(docker.Options{Home: cfg.Home, Cache: cfg.Cache, Agent: agent, Mirror: cfg.Mirror, Packages: cfg.Packages,
				Base: cfg.DockerBase, Install: cfg.InstallDocker, Host: engine.ThisHost()})
		},
	}}
	for _, t := range image.Templates() {
		m.Templates = append(m.Templates, fleet.Template{Name: t.Name, Desktop: t.Desktop})
	}
	return m
}
