package action

import (
	"cmp"
	"fmt"
	"strings"
	"time"
)

// ComputerVerb manages computers.
var ComputerVerb = Define[ComputerRequest, ComputerResult](Verb{Name: "computer", Core: true,
	Summary: `Manage computers. Their files last until destroy. Other tools use "default", which starts as needed, so launch only a second one. ` +
		`suspend keeps its memory until the next use. reset starts afresh. catalog lists templates and bundles. ` +
		`set_env sets variables for later commands. network narrows what it can reach, or with on undoes that. secrets lists the names that type and exec can use.`})

// ComputerRequest holds the arguments of [ComputerVerb].
type ComputerRequest struct {
	Action string `json:"action" arg:"required" enum:"launch,list,status,start,stop,suspend,resume,reset,destroy,install,catalog,set_env,network,secrets"`
	On
	Template string `json:"template,omitempty" doc:"desktop (default), headless, ..."`
	Env      Env    `json:"env,omitempty" doc:"NAME=value; NAME= unsets"`
	Network  string `json:"network,omitempty" doc:"off, on, or hosts joined by commas"`
	Narrow   bool   `json:"narrow,omitempty" arg:"extra" doc:"For network, by the operator: only narrow the policy, or undo that, as a tool does"`
	Bundle   string `json:"bundle,omitempty" doc:"To install: office, dev, graphics"`
	Shape
	Purge        bool    `json:"purge,omitempty" arg:"extra" doc:"For destroy: keep nothing for an undo. Agents may only on computers that they launched"`
	TTL          Seconds `json:"ttl_s,omitempty" doc:"Then destroy it"`
	Skill        string  `json:"skill,omitempty" doc:"Launch its environment"`
	SkillVersion int     `json:"skill_version,omitempty" arg:"extra" doc:"Default: the current one"`
}

// Validate implements [Request].
func (r *ComputerRequest) Validate() error {
	switch {
	case r.Action == "destroy" && r.Computer == "":
		return Errorf(Invalid, "destroy deletes a computer's files, so it needs the name").Then("give computer")
	case r.Purge && r.Action != "destroy":
		return Errorf(Invalid, "purge does not go with %s", r.Action).Then("use destroy")
	case r.Action == "set_env" && len(r.Env) == 0:
		return Errorf(Invalid, "set_env needs env").Then("give env as a list of NAME=value")
	case len(r.Env) > 0 && r.Action != "set_env" && r.Action != "launch":
		return Errorf(Invalid, "env does not go with %s", r.Action).Then("use set_env or launch")
	case r.Action == "network" && r.Network == "":
		return Errorf(Invalid, "network needs a policy").Then("give network: off, on, or hosts joined by commas; status shows the present one")
	case r.Network != "" && r.Action != "network" && r.Action != "launch":
		return Errorf(Invalid, "network does not go with %s", r.Action).Then("use action=network or launch")
	case r.Template != "" && r.Action != "launch" && r.Action != "start":
		return Errorf(Invalid, "template does not go with %s", r.Action).Then("leave it out, or use launch")
	case r.Skill != "" && r.Action != "launch", r.SkillVersion != 0 && r.Skill == "":
		return Errorf(Invalid, "skill goes with launch, and skill_version with skill").Then("leave them out, or use launch")
	}
	return cmp.Or(r.Env.check(), r.checkShape(), FoldSkillName(&r.Skill))
}

// The states of a [Computer].
const (
	StateStarting  = "starting"
	StateRunning   = "running"
	StateSuspended = "suspended"
	StateStopped   = "stopped"
	StateFailed    = "failed"
	// StateUnknown says that its backend cannot tell whether it runs.
	StateUnknown   = "unknown"
	StateDestroyed = "destroyed"
)

// Computer describes one computer.
type Computer struct {
	Name     string `json:"name"`
	State    string `json:"state"`
	Template string `json:"template"`
	Backend  string `json:"backend"`
	// OS is "windows", or empty for Linux.
	OS string `json:"os,omitempty"`
	// Isolation lists what a running computer really got.
	Isolation   []string  `json:"isolation,omitempty"`
	Created     time.Time `json:"created,omitzero"`
	CPUs        float64   `json:"cpus,omitempty"`
	MemoryBytes int64     `json:"memory_bytes,omitempty"`
	// Screen is WIDTHxHEIGHT, or empty if there is no desktop.
	Screen string `json:"screen,omitempty"`
	// Env holds the names of the variables that were set, without their values.
	Env     []string      `json:"env,omitempty"`
	Network NetworkPolicy `json:"network,omitzero"`
	Mounts  []Mount       `json:"mounts,omitempty"`
	// IdleSeconds is how long it runs unused, and Expires when it is destroyed.
	IdleSeconds float64   `json:"idle_s,omitempty"`
	Expires     time.Time `json:"expires,omitzero"`
	// Job and Progress are set while the computer starts, or installs bundles.
	Job      string    `json:"job,omitempty"`
	Progress *Progress `json:"progress,omitempty"`
	// Problem says why the latest start or installation failed, or why it was suspended.
	Problem string `json:"problem,omitempty"`
	// Approval is needed, granted or bypassed, on a computer where agents need it.
	Approval string `json:"approval,omitempty"`
	// Notice says that it costs money, or why it was booted instead of going on from saved memory.
	Notice string `json:"notice,omitempty"`
	// ByAgent says that an agent made it. Kept is what the reset or the destroy that this answers has kept.
	ByAgent bool  `json:"by_agent,omitempty"`
	Kept    *Kept `json:"kept,omitempty"`
}

// Text describes the computer.
func (c Computer) Text() string {
	if c.State == StateDestroyed && c.Backend == "host" {
		return c.Name + ": destroyed. The operator's desktop and files are as they were"
	}
	if c.State == StateDestroyed && c.Kept != nil {
		return c.Name + ": destroyed. " + c.Kept.Note()
	}
	if c.State == StateDestroyed {
		return c.Name + ": destroyed, with its files"
	}
	line := fmt.Sprintf("%s: %s, %s", c.Name, c.State, strings.TrimSpace(c.Template+" "+c.Screen))
	if len(c.Isolation) > 0 {
		line += fmt.Sprintf(", on %s (%s)", c.Backend, strings.Join(c.Isolation, ", "))
	}
	out := lines{line}
	if c.OS == "windows" {
		out.add(`  It runs Windows: commands are PowerShell, and paths are like C:\Users.`)
	}
	c.describeShape(&out)
	if c.Network.Ceiling != "" {
		out.add("  Network: " + Shorten(c.Network.String(), 500))
	}
	out.add(ifSet("  A person's approval: %s", c.Approval))
	out.add(ifSet("  Variables: %s", strings.Join(c.Env, ", ")))
	if c.Progress != nil {
		out.addf("  Job %s is at %s. Use wait with until=job.", c.Job, c.Progress)
	}
	if c.Kept != nil {
		out.add(indent(c.Kept.Note()))
	}
	out.add(indent(c.Notice))
	out.add(indent(c.Problem))
	return out.String()
}

func (p Progress) String() string { return fmt.Sprintf("%.0f%%: %s", 100*p.Done, p.Stage) }

// ComputerResult holds the computers that the call was about.
type ComputerResult struct {
	Computers []Computer `json:"computers"`
	// Vault is set for the action secrets.
	Vault *Secrets `json:"vault,omitempty"`
	// Catalog is set for the action catalog.
	Catalog *Catalog `json:"catalog,omitempty"`
	// Run is set for a launch with a skill, and is of its setup.
	Run *SkillRun `json:"run,omitempty"`
}

// Text implements [Result].
func (r *ComputerResult) Text() string {
	if r.Catalog != nil {
		return r.Catalog.Text()
	}
	if r.Vault != nil {
		return r.Vault.Text()
	}
	if len(r.Computers) == 0 {
		return `There are no computers. "default" is made when a tool first needs it.`
	}
	var out lines
	out.add(each(r.Computers, Computer.Text)...)
	out.add(textOf(r.Run))
	return out.String()
}
