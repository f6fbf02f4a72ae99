package fleet

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/backend"
	"github.com/cubicle-computer/cubicle/internal/link"
	"github.com/cubicle-computer/cubicle/internal/store"
)

// controlTime bounds one of the daemon's own short calls to a guest that is up.
const controlTime = 5 * time.Second

func (c *Computer) settings() *link.Settings {
	f, record := c.fleet, c.Record()
	s := &link.Settings{
		Env:          record.Env,
		Limits:       f.Limits,
		MaxProcesses: record.Spec.MaxProcesses,
		Halted:       f.Halted(),
		LastRef:      record.Serials.Refs,
		LastJob:      record.Serials.Jobs,
		Guard:        f.Guard(c.Name, f.Traits(record.Backend).Real),
	}
	if warden, ok := c.backend().(backend.Warden); ok {
		s.NoCommands, s.NoFiles = warden.Withholds()
	}
	if s.NoCommands {
		s.Env = nil // They were set while commands were on.
	}
	return s
}

// pushSettings sends the guest its settings. One with no session gets them with its next.
func (c *Computer) pushSettings(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), controlTime)
	defer cancel()
	return c.configuring.Do(ctx, func() error {
		session := c.Session()
		if session == nil {
			return nil
		}
		err := c.configure(ctx, session, c.settings(), controlTime)
		if err != nil {
			// No call may reach a guest that holds old settings. The link is made anew, and starts with these.
			_ = session.Close()
		}
		return err
	})
}

// Configure sends a guest its settings. If its autostart jobs wait for their variables, it sends those too.
func (cfg *Config) Configure(ctx context.Context, session *link.Session, s link.Settings, limit time.Duration) error {
	s.Certificates = cfg.Certificates
	reply, err := Control(ctx, session, link.Configure, &s, limit)
	if err != nil {
		return err
	}
	waiting, _ := reply.Result.(*link.Configured)
	if waiting == nil || len(waiting.Sealed) == 0 {
		return nil
	}
	s.Unsealed = map[string]link.Unsealed{}
	for _, sealed := range waiting.Sealed {
		env, err := cfg.Unseal(sealed)
		s.Unsealed[sealed] = link.Unsealed{Env: env}
		if err != nil {
			s.Unsealed[sealed] = link.Unsealed{Problem: err.Error()}
		}
	}
	_, err = Control(ctx, session, link.Configure, &s, limit)
	return err
}

// configure sends settings, and waits in the background for the failsafe if they switch it on.
func (c *Computer) configure(ctx context.Context, session *link.Session, s *link.Settings, limit time.Duration) error {
	err := c.fleet.Configure(ctx, session, *s, limit)
	if err == nil && s.Guard.Failsafe && !s.Halted {
		go func() {
			// If the wait fails otherwise, the agent's next input learns of a trip.
			_, err := session.Do(c.fleet.ctx, &action.Call{Verb: link.Corner, Request: &link.Nothing{}})
			if action.Is(err, action.Failsafe) {
				c.fleet.Tripped(c.fleet.ctx)
			}
		}()
	}
	return err
}

// PushSettings sends a computer's guest its settings again, since [Options.Guard] has a new answer.
func (f *Fleet) PushSettings(ctx context.Context, name string) {
	if c := f.Get(name); c != nil {
		_ = c.pushSettings(ctx)
	}
}

// setEnv stores variables, and gives them to the guest if it runs.
func (f *Fleet) setEnv(ctx context.Context, call *action.Call, r *action.ComputerRequest) (*action.Reply, error) {
	c, err := f.existing(ctx, call)
	if err != nil {
		return nil, err
	}
	err = c.WithLock(ctx, func() error {
		if !c.is(made) {
			return c.errGone()
		}
		env := mergeEnv(c.Record().Env, r.Env)
		if err := checkEnvSize(env); err != nil {
			return err
		}
		return c.Update(ctx, func(record *store.Computer) { record.Env = env })
	})
	if err != nil {
		return nil, err
	}
	_ = c.pushSettings(ctx)
	return c.reply(ctx), nil
}

// checkEnvSize keeps the variables small enough for Linux to start a program with them.
func checkEnvSize(env action.Env) error {
	const limit = 120 << 10
	if size := len(strings.Join(env, " ")); size > limit {
		return action.Errorf(action.LimitExceeded, "the variables would take %d bytes, over the limit of %d", size, limit).Then("put large values in files")
	}
	return nil
}

// mergeEnv applies changes to env. NAME= removes a variable.
func mergeEnv(env, changes action.Env) action.Env {
	env = slices.Clone(env)
	for _, pair := range changes {
		name, value, _ := strings.Cut(pair, "=")
		env = slices.DeleteFunc(env, func(old string) bool { return strings.HasPrefix(old, name+"=") })
		if value != "" {
			env = append(env, pair)
		}
	}
	return env
}
