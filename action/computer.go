package action

import "time"

// ComputerVerb manages computers.
var ComputerVerb = Define[ComputerRequest, ComputerResult](Verb{Name: "computer", Core: true,
	Summary: `Manage computers. Their files last until destroy. Other tools use "default", which is made and started as needed, so launch only for a second one. ` +
		`set_env sets variables for later commands.`})

// ComputerRequest holds the arguments of [ComputerVerb].
type ComputerRequest struct {
	Action string `json:"action" arg:"required" enum:"launch,list,status,start,stop,destroy,set_env"`
	On
	Template string `json:"template,omitempty" doc:"desktop (default) or headless"`
	Env      Env    `json:"env,omitempty" doc:"NAME=value; NAME= unsets"`
}

// Class implements [Request].
func (r *ComputerRequest) Class() Class {
	switch r.Action {
	case "list", "status":
		return Read
	case "set_env":
		return Change
	}
	return Lifecycle
}

// Validate implements [Request].
func (r *ComputerRequest) Validate() error {
	switch {
	case r.Action == "destroy" && r.Computer == "":
		return Errorf(Invalid, "destroy deletes a computer's files, so it needs the name").Then("give computer")
	case r.Action == "set_env" && len(r.Env) == 0:
		return Errorf(Invalid, "set_env needs env").Then("give env as a list of NAME=value")
	}
	return r.Env.check()
}

// Computer describes one computer.
type Computer struct {
	Name     string `json:"name"`
	State    string `json:"state"`
	Template string `json:"template"`
	Backend  string `json:"backend"`
	// Isolation lists what a running computer really got.
	Isolation []string  `json:"isolation,omitempty"`
	Created   time.Time `json:"created"`
}

// ComputerResult holds the computers that the call was about.
type ComputerResult struct {
	Computers []Computer `json:"computers"`
}

// Text implements [Result].
func (r *ComputerResult) Text() string {
	var out lines
	for _, c := range r.Computers {
		out.addf("%s: %s, %s", c.Name, c.State, c.Template)
	}
	return out.String()
}
