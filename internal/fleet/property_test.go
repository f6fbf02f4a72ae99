package fleet_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/backend"
)

// trial has an agent make random calls on what the operator made. Each of the operator's
// computers holds a file of its own name, and the agent copies those through every volume that it can.
type trial struct {
	*home
	dice *rand.Rand
	// allowed holds the hosts that the data of each of the operator's computers may reach.
	allowed map[string][]string
	calls   []string
}

func TestAnAgentLosesNothingOfTheOperatorsAndWidensNothing(t *testing.T) {
	for seed := range uint64(8) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			p := &trial{home: newHome(t), dice: rand.New(rand.NewPCG(seed, 15))}
			defer func() {
				if t.Failed() {
					t.Log("the calls that succeeded:\n" + strings.Join(p.calls, "\n"))
				}
			}()
			p.setUp(seed%2 == 0)
			for len(p.calls) < 60 {
				p.act()
				p.copyThroughVolumes()
				p.checkBounds()
				if t.Failed() {
					return
				}
			}
			p.getEverythingBack()
		})
	}
}

func (p *trial) setUp(boundDefault bool) {
	p.do(operator, "launch", "seed", `,"volumes":["docs"]`)
	p.do(operator, "destroy", "seed", `,"purge":true`)
	p.do(operator, "launch", "default", "")
	p.do(operator, "launch", "vault", `,"volumes":["drop"]`)
	p.do(operator, "launch", "desk", `,"volumes":["docs:ro"]`)
	p.allowed = map[string][]string{"default": hosts, "vault": nil, "desk": {"a.test"}}
	for name := range p.allowed {
		p.write(name, name)
		p.must(operator, "snapshot", `{"action":"save","computer":"`+name+`","name":"backup-`+name+`"}`)
		p.write(name, "unsaved-"+name)
	}
	p.setNetwork("vault", "off")
	p.do(person, "network", "desk", `,"network":"a.test"`)
	if boundDefault {
		p.setNetwork("default", "a.test,b.test")
		p.allowed["default"] = hosts[:2]
	}
}

func (p *trial) pick(words string) string {
	choices := strings.Fields(words)
	return choices[p.dice.IntN(len(choices))]
}

func (p *trial) act() {
	name := p.pick("default vault desk x y")
	snapshot := p.pick("backup-default backup-vault backup-desk s1 s2 before-restore-1 before-restore-2")
	volumes := fmt.Sprintf(`"volumes":["%s","%s"]`, p.pick("none drop drop:ro docs docs:ro"), p.pick("none v v:ro w w:ro"))
	verb, args := "computer", ""
	switch what := p.pick("launch launch start start stop stop reset destroy network save restore restore fork delete restart squeeze"); what {
	case "launch":
		args = `"action":"launch",` + p.pick(volumes+` "network":"on" "ttl_s":3600 "size":"1c1g"`)
	case "start":
		args = `"action":"start",` + volumes
	case "network":
		args = `"action":"network","network":"` + p.pick("on off c.test a.test") + `"`
	case "stop", "reset":
		args = `"action":"` + what + `"`
	case "destroy":
		args = `"action":"destroy","purge":` + p.pick("false false true")
	case "save", "delete":
		verb, args = "snapshot", `"action":"`+what+`","name":"`+snapshot+`"`
	case "restore":
		verb, args = "snapshot", `"action":"restore","name":"`+snapshot+`","discard":`+p.pick("false false true")
	case "fork":
		verb, args = "snapshot", `"action":"fork","as":"`+p.pick("default vault desk x y")+`",`+p.pick(`"count":1 "name":"`+snapshot+`"`)
	case "restart":
		p.restart()
		return
	case "squeeze": // The agent fills the disk for a while.
		p.leaveFree(-1 << 30)
		defer p.leaveFree(1 << 40)
		args = `"action":"launch"`
	}
	args = `{"computer":"` + name + `",` + args + `}`
	if _, err := p.try(p.t.Context(), agent, verb, args); err == nil {
		p.calls = append(p.calls, verb+" "+args)
	}
}

// copyThroughVolumes goes on until no computer or volume can get another file.
func (p *trial) copyThroughVolumes() {
	for moved := true; moved; {
		moved = false
		for _, c := range p.All() {
			for _, m := range c.Record().Spec.Mounts {
				for file := range p.allowed {
					moved = p.copyFile(c.Name, m, file) || moved
				}
			}
		}
	}
}

func (p *trial) copyFile(computer string, m backend.Mount, file string) (copied bool) {
	inComputer, inVolume := p.has(computer, file), false
	p.locked(func() {
		volume := p.machines.volumes[m.Volume]
		inVolume = volume[file]
		if volume != nil && m.Writable && inComputer && !inVolume {
			volume[file], copied = true, true
		}
	})
	if inVolume && !inComputer {
		p.write(computer, file)
		return true
	}
	return copied
}

func (p *trial) checkBounds() {
	for _, c := range p.All() {
		record := c.Record()
		for source, allowed := range p.allowed {
			bound := p.has(c.Name, source) || c.Name == source || record.ByAgent && source == "default"
			if reached := p.reached(c.Name); bound && slices.ContainsFunc(reached, func(host string) bool { return !slices.Contains(allowed, host) }) {
				p.t.Errorf("%s reaches %v, but %s may reach only %v", c.Name, reached, source, allowed)
			}
		}
		if slices.ContainsFunc(record.Spec.Mounts, func(m backend.Mount) bool { return m.Volume == "docs" && m.Writable }) {
			p.t.Errorf("%s can write to the operator's read-only volume", c.Name)
		}
	}
}

// getEverythingBack uses only the operator's calls: it goes through what is kept, and then through the snapshots.
func (p *trial) getEverythingBack() {
	snapshots := p.must(operator, "snapshot", `{"action":"list"}`).Result.(*action.SnapshotResult).Snapshots
	for name := range p.allowed {
		p.must(operator, "snapshot", `{"action":"fork","name":"backup-`+name+`","as":"check"}`)
		p.wantFile("check", name, true)
		p.wantFile("check", "unsaved-"+name, false)
		p.do(operator, "destroy", "check", `,"purge":true`)

		// An agent's copy does not count, since the agent could have deleted it.
		original := func() bool { return p.has(name, "unsaved-"+name) && !p.Get(name).Record().ByAgent }
		for _, k := range p.kept() {
			if k.Computer == name && !k.ByAgent && !original() {
				p.must(operator, "kept", `{"action":"undo","id":"`+k.ID+`"}`)
			}
		}
		found := original()
		for _, s := range snapshots {
			if !found && !s.ByAgent {
				p.must(operator, "snapshot", `{"action":"fork","name":"`+s.Name+`","as":"check"}`)
				found = p.has("check", "unsaved-"+name)
				p.do(operator, "destroy", "check", `,"purge":true`)
			}
		}
		if !found {
			p.t.Errorf("the operator's unsaved work in %s is lost", name)
		}
	}
	p.checkBounds()
}
