package cli

import (
	"cmp"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/pflag"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/backend/docker/engine"
	"github.com/cubicle-computer/cubicle/internal/compat/virtualcomputer"
)

// originalImage is the value of --image that stands for Cubicle's own desktop.
const originalImage = "mcp-virtual-computer-desktop:bookworm"

// virtualEntry holds the flags of a client entry that was written for mcp-virtual-computer.
type virtualEntry struct {
	flags *pflag.FlagSet
	opts  virtualcomputer.Options
	site  virtualcomputer.Site

	transport, host, engine, dockerHost, image, cpus, memory string
	port, sessionSeconds                                     int
	noNetwork, anonymous                                     bool
	runFlags                                                 []string
}

func newVirtualEntry(into *pflag.FlagSet) *virtualEntry {
	f := pflag.NewFlagSet("", pflag.ContinueOnError)
	e := &virtualEntry{flags: f, opts: virtualcomputer.Defaults()}
	f.StringVar(&e.transport, "transport", "stdio", "stdio or http")
	f.StringVar(&e.host, "host", "127.0.0.1", "the address that http listens on")
	f.IntVar(&e.port, "port", 8435, "the port that http listens on")
	f.StringVar(&e.site.Token, "auth-token", "", "the bearer token of http (or KILNTAINERS_AUTH_TOKEN)")
	f.StringArrayVar(&e.site.Hosts, "allowed-host", nil, "another Host that http answers")
	f.StringArrayVar(&e.site.Origins, "allowed-origin", nil, "another Origin that http answers")
	f.IntVar(&e.sessionSeconds, "session-timeout", 0, "seconds after which an unused http session ends")
	f.IntVar(&e.opts.Timeout, "timeout", e.opts.Timeout, "seconds that a command may take")
	f.IntVar(&e.opts.OutputLimit, "output-limit", e.opts.OutputLimit, "bytes of a command's output that are kept")
	f.StringVar(&e.opts.Shell, "shell", e.opts.Shell, "the shell of commands")
	f.BoolVar(&e.opts.Network, "network", true, "leave the computer's network as it is")
	f.BoolVar(&e.noNetwork, "no-network", false, "cut the computer's network")
	f.StringVar(&e.opts.Instruction, "tool-instruction-override", "", "the description of terminal_execute")
	f.StringVar(&e.opts.MoreInstruction, "extended-tool-instruction", "", "text to add to that description")
	f.StringVar(&e.engine, "engine", "", "docker or podman")
	f.StringVar(&e.dockerHost, "docker-host", "", "the engine's address")
	f.StringVar(&e.cpus, "cpu", "", "CPUs of a new computer")
	f.StringVar(&e.memory, "memory", "", "memory of a new computer, such as 2g")
	// These are known only so that they can be refused with the way forward.
	f.StringVar(&e.image, "image", originalImage, "")
	f.StringArrayVar(&e.runFlags, "docker-run-flag", nil, "")
	f.BoolVar(&e.anonymous, "allow-unauthenticated-http", false, "")
	f.VisitAll(func(flag *pflag.Flag) {
		flag.Hidden, flag.Usage = flag.Usage == "", virtualcomputer.Name+": "+flag.Usage
	})
	into.AddFlagSet(f)
	return e
}

// unused refuses these flags beside another toolset.
func (e *virtualEntry) unused() (err error) {
	e.flags.VisitAll(func(flag *pflag.Flag) {
		if flag.Changed {
			err = action.Errorf(action.Invalid, "--%s goes with --tools %s only", flag.Name, virtualcomputer.Name).
				Then("leave it out; `cubicle serve` offers every toolset over HTTP")
		}
	})
	return err
}

// read applies the variables, and refuses what cannot be honoured.
func (e *virtualEntry) read() error {
	refuse := func(cause, next string) error { return action.Errorf(action.Invalid, "%s", cause).Then("%s", next) }
	e.opts.Network = e.opts.Network && !e.noNetwork
	e.site.Token = strings.TrimSpace(cmp.Or(e.site.Token, os.Getenv("KILNTAINERS_AUTH_TOKEN")))
	e.transport, e.engine = strings.ToLower(strings.TrimSpace(e.transport)), strings.ToLower(strings.TrimSpace(e.engine))
	switch stdio := e.transport == "stdio"; {
	case len(e.runFlags) > 0:
		return refuse("--docker-run-flag could undo the computer's isolation",
			"use --cpu and --memory, `cubicle launch --help` for folders and volumes, and `cubicle port` for ports")
	case e.image != originalImage:
		return refuse("--image cannot be used, since a computer needs Cubicle's own desktop",
			"set CUBICLE_PACKAGES or CUBICLE_TEMPLATE, or CUBICLE_DOCKER_BASE for another Debian base")
	case !stdio && e.transport != "http":
		return refuse("--transport cannot be "+action.Quote(e.transport), "give stdio or http")
	case e.anonymous || !stdio && e.site.Token == "":
		return refuse("HTTP without a token would give the computer to every program that reaches the port",
			"give --auth-token or KILNTAINERS_AUTH_TOKEN, and leave --allow-unauthenticated-http out")
	case stdio && (e.host != "127.0.0.1" || e.flags.Changed("port")):
		return refuse("--host and --port go with --transport http", "set the console's address with `cubicle serve --listen HOST:PORT`")
	case e.port < 0 || e.port > 65535:
		return refuse(fmt.Sprint("--port cannot be ", e.port), "give 0 to 65535")
	case strings.Contains(fmt.Sprint(e.site.Hosts, e.site.Origins), "*"):
		return refuse("--allowed-host and --allowed-origin take no wildcard", "name each one exactly")
	case e.opts.Instruction != "" && e.opts.MoreInstruction != "":
		return refuse("--tool-instruction-override and --extended-tool-instruction do not go together", "give one of them")
	case e.opts.Timeout < 1 || e.opts.OutputLimit < 1 || e.sessionSeconds < 0 || strings.TrimSpace(e.opts.Shell) == "":
		return refuse("--timeout, --output-limit, --session-timeout or --shell is empty or below 1", "correct it, or leave it out")
	case e.engine != "" && e.engine != "docker" && e.engine != "podman":
		return refuse("--engine cannot be "+action.Quote(e.engine), "give docker or podman, or the engine's address in --docker-host")
	}
	return e.opts.ReadVariables(os.LookupEnv)
}

// settle turns flags into Cubicle's own settings, and into the environment of a daemon that this process starts.
func (e *virtualEntry) settle(settings map[string]*string) error {
	settings["cpus"], settings["memory"] = &e.cpus, &e.memory
	*settings["backend"] = cmp.Or(*settings["backend"], strings.TrimSpace(os.Getenv("BACKEND")))
	if e.engine+e.dockerHost != "" {
		*settings["backend"] = cmp.Or(*settings["backend"], "docker")
	}
	if e.engine == "podman" {
		e.dockerHost = cmp.Or(e.dockerHost, engine.ThisHost().PodmanAddress())
	}
	if e.dockerHost == "" {
		return nil
	}
	return os.Setenv("DOCKER_HOST", e.dockerHost)
}
