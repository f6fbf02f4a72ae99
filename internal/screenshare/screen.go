package screenshare

import (
	"cmp"
	"context"
	"strings"
	"time"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/sys/ctxlock"
)

const (
	// agentHold is renewed by each of an agent's inputs.
	agentHold = 45 * time.Second
	// touchHold is renewed by each input of a person who has only started to use a free screen.
	touchHold = 10 * time.Second
	// absence is how long a holder may be without a view of the screen.
	absence = time.Minute
)

// screen is one computer's. [Screens.mu] guards it.
type screen struct {
	name string
	kept
	// agent is who gave input last, and holds the screen until agentUntil.
	agent      string
	agentUntil time.Time
	// until is when the holder's hold lapses. It is zero while they have taken the screen and are there.
	until   time.Time
	viewers map[*viewer]struct{}
	// freed is closed, and replaced, whenever people let go of the screen.
	freed chan struct{}
	// news is what the agent is told with its next action.
	news         []string
	said, lesson string
	video        *video
	observer     Observer
	timer        *time.Timer
	// bound is the credential whose end frees the screen, and unbind stops watching for that.
	bound  string
	unbind func()
	// wiping is held while the clipboard is emptied.
	wiping ctxlock.Mutex
	// told is the state that readers have, and stored what the database has.
	told   outlook
	stored kept
}

// kept is the part of a screen that outlasts the daemon. Its JSON form only grows.
type kept struct {
	Born    time.Time       `json:"born"`
	Pace    string          `json:"pace,omitempty"`
	Care    string          `json:"care,omitempty"`
	Visible bool            `json:"visible,omitempty"`
	Desktop string          `json:"desktop,omitempty"`
	Holder  holder          `json:"holder,omitzero"`
	Handoff *action.Handoff `json:"handoff,omitempty"`
	// Links holds the ids of the links that end with the hand-off, with spaces between them.
	Links string `json:"links,omitempty"`
	// Back says how the latest hold ended, and BackJob which hand-off that was.
	Back    action.Handback `json:"back,omitzero"`
	BackJob string          `json:"back_job,omitempty"`
	// Pasted says that a private hand-off has ended, and the clipboard has yet to be emptied.
	Pasted bool `json:"pasted,omitempty"`
}

// outlook is all that can make a screen look different to someone. Two people may have one name.
type outlook struct {
	action.ScreenState
	holder  holder
	lasting bool
}

// holder is the person who has the screen.
type holder struct {
	Person string `json:"person"`
	Name   string `json:"name"`
	// Credential is the id of their link or session, if they have one.
	Credential string `json:"credential,omitempty"`
	// Brief is set if they did not take the screen, but only started to use it.
	Brief bool `json:"brief,omitempty"`
}

func holderOf(actor action.Actor, name string) holder {
	h := holder{Person: actor.Person, Name: name}
	if actor.Grant != nil {
		h.Credential = actor.Grant.ID
	}
	return h
}

func (sc *screen) human() bool { return sc.Holder.Person != "" || sc.Handoff != nil }

func (sc *screen) private() bool { return sc.Handoff != nil && sc.Handoff.Private }

func (sc *screen) heldBy(person string) bool { return person != "" && sc.Holder.Person == person }

// state describes the screen to a person, or with "" to an agent.
func (sc *screen) state(person string) *action.ScreenState {
	state := &action.ScreenState{State: action.ScreenFree, Handoff: sc.Handoff, Watchers: len(sc.viewers), Yours: sc.heldBy(person),
		Pace: cmp.Or(sc.Pace, action.PaceFast), Care: cmp.Or(sc.Care, "balanced"), Visible: sc.Visible, Desktop: sc.Desktop, Said: sc.said, Lesson: sc.lesson}
	switch {
	case sc.human():
		state.State, state.Holder, state.Until = action.ScreenHuman, sc.Holder.Name, sc.until
	case sc.agent != "":
		state.State, state.Holder, state.Until = action.ScreenAgent, sc.agent, sc.agentUntil
	}
	if sc.video != nil {
		state.Video = sc.video.path
	}
	return state
}

// change lets do alter a computer's screen, and then acts on what it has done.
func (s *Screens) change(name string, do func(*screen) error) error {
	born, missing := s.opts.Computers.Born(name)
	s.mu.Lock()
	defer s.mu.Unlock()
	sc := s.screens[name]
	if sc != nil && (missing != nil || !sc.Born.Equal(born)) {
		s.forget(sc)
		sc = nil
	}
	if missing != nil {
		return missing
	}
	if sc == nil {
		sc = s.add(name, kept{Born: born})
	}
	sc.lapse(time.Now())
	err := do(sc)
	s.settle(sc)
	return err
}

// update is change for what cannot fail. For a computer that is gone it does nothing.
func (s *Screens) update(name string, do func(*screen)) {
	_ = s.change(name, func(sc *screen) error {
		do(sc)
		return nil
	})
}

func (s *Screens) add(name string, k kept) *screen {
	sc := &screen{name: name, kept: k, stored: k, freed: make(chan struct{}),
		viewers: map[*viewer]struct{}{}, unbind: func() {}}
	sc.timer = time.AfterFunc(agentHold, func() { s.refresh(name) })
	s.screens[name] = sc
	return sc
}

// refresh ends what has lapsed on a screen, and forgets it if its computer is gone.
func (s *Screens) refresh(name string) {
	if s.ctx.Err() == nil {
		s.update(name, func(*screen) {})
	}
}

// forget drops the screen of a computer that is gone.
func (s *Screens) forget(sc *screen) {
	sc.timer.Stop()
	sc.unbind()
	if sc.human() {
		sc.free(action.Handback{})
		for r := range s.readers {
			r.sendScreen(sc)
		}
	}
	delete(s.screens, sc.name)
	// A row that stays is told from a later computer's by Born.
	_, _ = s.db.ExecContext(s.ctx, "DELETE FROM screens WHERE computer = ?", sc.name)
}

// lapse ends the holds whose time is up.
func (sc *screen) lapse(now time.Time) {
	if !now.Before(sc.agentUntil) {
		sc.agent = ""
	}
	left := sc.Holder.Person != "" && !sc.until.IsZero() && !now.Before(sc.until)
	switch {
	// A person who is at it may take longer than the agent has allowed.
	case sc.Handoff != nil && !now.Before(sc.Handoff.Expires) && (left || sc.Holder.Person == ""):
		sc.free(action.Handback{})
	case sc.Handoff != nil && left: // It waits for them to come back, or for someone else.
		sc.Holder, sc.until = holder{}, time.Time{}
	case left:
		sc.free(action.Handback{})
	}
}

// followCredentials ends a hold with its holder's credential, and a hand-off's links with the hand-off.
func (s *Screens) followCredentials(sc *screen) {
	if s.ctx.Err() != nil {
		return
	}
	if links := strings.Fields(sc.Links); sc.Handoff == nil && len(links) > 0 {
		sc.Links = ""
		s.background.Go(func() { s.opts.Credentials.End(s.ctx, links...) })
	}

	id := sc.Holder.Credential
	if id == sc.bound {
		return
	}
	sc.unbind()
	sc.bound, sc.unbind = id, func() {}
	if id == "" {
		return
	}
	life, release, err := s.opts.Credentials.Bind(context.WithoutCancel(s.ctx), id)
	if err != nil {
		go s.dropHolder(sc.name, id)
		return
	}
	stop := context.AfterFunc(life, func() { s.dropHolder(sc.name, id) })
	sc.unbind = func() {
		stop()
		release()
	}
}

// dropHolder treats the holder of a credential that has ended as one who has left for good.
func (s *Screens) dropHolder(name, credential string) {
	if s.ctx.Err() != nil {
		return
	}
	s.update(name, func(sc *screen) {
		if sc.Holder.Credential == credential {
			sc.until = time.Now()
			sc.lapse(sc.until)
		}
	})
}

// settle makes all else follow a screen's state: its credentials, its viewers, its video, its timer, the database and the readers.
func (s *Screens) settle(sc *screen) {
	s.followCredentials(sc)
	present := false
	for v := range sc.viewers {
		if err := sc.hides(v); err != nil {
			v.cancel(err)
		}
		present = present || sc.heldBy(v.actor.Person)
	}
	switch {
	case sc.Holder.Person == "" || present && !sc.Holder.Brief:
		sc.until = time.Time{}
	case sc.until.IsZero():
		sc.until = time.Now().Add(absence)
	}
	if sc.video != nil {
		sc.video.pause(sc.private() || sc.Handoff != nil && sc.lesson != "")
	}
	if due := sc.due(); !due.IsZero() {
		sc.timer.Reset(time.Until(due))
	}
	if sc.Pasted && !sc.stored.Pasted && s.ctx.Err() == nil {
		s.background.Go(func() { _ = s.wipe(s.ctx, sc.name) }) // If it fails, the next call tries again.
	}
	s.store(sc)
	// A hold that is only renewed is no news.
	now := outlook{*sc.state(""), sc.Holder, sc.until.IsZero()}
	now.Until, now.Said = time.Time{}, ""
	if now != sc.told {
		sc.told = now
		for r := range s.readers {
			r.sendScreen(sc)
		}
	}
}

// due returns when something lapses next, or zero.
func (sc *screen) due() time.Time {
	switch {
	case sc.Holder.Person != "":
		return sc.until
	case sc.Handoff != nil:
		return sc.Handoff.Expires
	case sc.agent != "":
		return sc.agentUntil
	}
	return time.Time{}
}
