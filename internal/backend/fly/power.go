package fly

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"math"
	"net/http"
	"strings"
	"time"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/backend"
	"github.com/cubicle-computer/cubicle/internal/link"
	"github.com/cubicle-computer/cubicle/internal/link/transport/wstls"
	"github.com/cubicle-computer/cubicle/internal/sys/poll"
)

const (
	// startTime allows for a host that has to fetch the image, and for a new app's name to spread.
	startTime, stopTime = 10 * time.Minute, 2 * time.Minute
	maxStarts           = 3
)

type size struct {
	CPUKind  string `json:"cpu_kind"`
	CPUs     int    `json:"cpus"`
	MemoryMB int    `json:"memory_mb"`
}

// sizeOf rounds up to whole CPUs, and to the steps and the least amount in which Fly sells memory.
func (b *Backend) sizeOf(spec backend.Spec) size {
	s, step, least := size{CPUKind: b.opts.CPUKind, CPUs: max(int(math.Ceil(spec.CPUs)), 1)}, 256, 256
	if s.CPUKind == "performance" {
		step, least = 1024, 2048
	}
	s.MemoryMB = max((int(spec.MemoryBytes>>20)+step-1)/step*step, least*s.CPUs)
	return s
}

func (b *Backend) config(r *record) object {
	root := object{"persist": "always"}
	if b.opts.RootGB > 0 {
		root["size_gb"] = b.opts.RootGB
	}
	return object{
		"image": r.Image, "guest": r.Size, "rootfs": root, "restart": object{"policy": "on-failure", "max_retries": 3},
		"init": object{"exec": []string{link.AgentPath, "guest", "door"}}, "metadata": object{"cubicle_id": r.ID}, "dns": object{"hostname": r.Host},
		"env": object{wstls.KeyVariable: r.Identity, wstls.PeerVariable: r.Secret.Public()},
		// With autostart, any stranger's request would run up the bill.
		"services": []object{{"protocol": "tcp", "internal_port": wstls.Port, "autostart": false, "autostop": false,
			"ports": []object{{"port": 443, "handlers": []string{"tls", "http"}}}}},
	}
}

func (b *Backend) client(r *record) wstls.Client {
	return wstls.Client{URL: strings.TrimSuffix(cmp.Or(b.opts.Edge, "https://"+r.App+".fly.dev"), "/"),
		Header: http.Header{"Fly-Force-Instance-Id": {r.Machine}}, Key: r.Secret, Peer: r.Identity.Public()}
}

// imageLag is how long after a push Fly's hosts may still miss an image. Tests shorten it.
var imageLag = time.Minute

// makeMachine creates a record's Machine. An image that stays missing has been pruned, as Fly does with those that no Machine uses.
func (b *Backend) makeMachine(ctx context.Context, r *record) (err error) {
	request := object{"name": r.name(), "config": b.config(r)}
	if b.opts.Region != "" {
		request["region"] = b.opts.Region
	}
	var made flyMachine
	missing := false
	poll.Within(ctx, imageLag, pollInterval, func() bool {
		err = b.call(ctx, "POST "+r.machines(), request, &made)
		missing = err != nil && strings.Contains(err.Error(), "failed to get manifest") // Fly has no code for it.
		return !missing
	})
	if missing && ctx.Err() == nil {
		err := b.changeImages(func(images map[string]string) {
			maps.DeleteFunc(images, func(_, built string) bool { return built == r.Image })
		})
		if err != nil {
			return err
		}
		return action.Errorf(action.NotFound, "Fly no longer has the image %s", r.Image).Then("launch a new computer, which builds the image again")
	}
	if err != nil {
		return err
	}
	r.Machine = made.ID
	return b.keep(r)
}

// powerOn makes or starts the Machine, and returns once its listener answers. The caller has the machine's lock.
func (b *Backend) powerOn(ctx context.Context, r *record) error {
	if err := b.locate(ctx, r); err != nil {
		return err
	}
	if r.Machine == "" {
		if err := b.makeMachine(ctx, r); err != nil {
			return err
		}
	}
	last, starts, logs := "", 0, "see `flyctl logs --app "+r.App+" --machine "+r.Machine+"`"
	ctx, cancel := context.WithTimeoutCause(ctx, startTime, errLate)
	defer cancel()
	err := poll.Until(ctx, pollInterval, func() (bool, error) {
		m, err := b.get(ctx, r)
		switch last = "it is " + m.State; {
		case err != nil:
		case m.State == "started":
			if err = b.client(r).Boot(ctx, nil); !action.Is(err, action.Unavailable) {
				return true, err
			}
			last, err = action.AsError(err).Message, nil
		case !m.resting():
		case starts == maxStarts:
			err = action.Errorf(action.Failed, "the Fly Machine stops as soon as it starts").Then("%s", logs)
		default:
			if err = b.call(ctx, "POST "+r.route()+"/start", nil, nil); action.Is(err, action.NotReady) {
				last, err = action.AsError(err).Message, nil
			} else {
				starts++
			}
		}
		return false, err
	})
	if errors.Is(err, errLate) {
		return action.Errorf(action.Timeout, "the Fly Machine did not come up within %v: %s", startTime, last).Then("%s", logs)
	}
	return err
}

// reshape changes a Machine that has another size or name than its record. Its root persists.
func (b *Backend) reshape(ctx context.Context, r *record) error {
	m, err := b.get(ctx, r)
	if err != nil || m.Config.Guest == r.Size && m.Config.DNS.Hostname == r.Host {
		return err
	}
	return b.call(ctx, "POST "+r.route(), object{"config": b.config(r)}, nil)
}

func (b *Backend) powerOff(ctx context.Context, r *record) error {
	if err := b.locate(ctx, r); err != nil || r.Machine == "" {
		return err
	}
	late := action.Errorf(action.Timeout, "the Fly Machine has not stopped, and still costs money").
		Then("try again, or run `flyctl machine kill %s --app %s`", r.Machine, r.App)
	ctx, cancel := context.WithTimeoutCause(ctx, stopTime, late)
	defer cancel()
	return poll.Until(ctx, pollInterval, func() (bool, error) {
		m, err := b.get(ctx, r)
		if err == nil && m.State == "started" {
			if err = b.call(ctx, "POST "+r.route()+"/stop", object{"signal": "SIGTERM", "timeout": "15s"}, nil); action.Is(err, action.NotReady) {
				err = nil
			}
		}
		return m.resting(), err
	})
}
