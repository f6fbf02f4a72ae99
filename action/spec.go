package action

import "encoding/json"

// SpecSchema is the version of the format of a [Spec].
const SpecSchema = 1

// MainProcedure is the one that runs when none is named.
const MainProcedure = "main"

// Spec is the part of a skill that a machine reads. Its keys are those of capsulate's skill.json, with a few more.
type Spec struct {
	Schema int `json:"schema,omitempty"`
	// Kind is tool for a skill that replays, and way for one that only advises.
	Kind string `json:"kind,omitempty" enum:"tool,way"`
	// Dialect is as in [StepsRequest].
	Dialect     string      `json:"dialect,omitempty" enum:"core,capsulate"`
	Apps        []SpecApp   `json:"apps,omitempty"`
	Environment Environment `json:"environment,omitzero"`
	// Hosts holds those that it must reach, as the network's rules name them.
	Hosts      []string             `json:"hosts,omitempty"`
	Frames     Values               `json:"frames,omitempty"`
	Inputs     map[string]Param     `json:"inputs,omitempty"`
	Procedures map[string]Procedure `json:"procedures,omitempty"`
	Checks     []SpecCheck          `json:"checks,omitempty"`
	Traps      []Trap               `json:"traps,omitempty"`
}

// SpecApp is an application that a skill is about.
type SpecApp struct {
	Name    string `json:"name" arg:"required"`
	Version string `json:"version,omitempty"`
	OS      string `json:"os,omitempty" enum:"linux,windows"`
}

// Environment is the computer that a skill needs.
type Environment struct {
	OS string `json:"os,omitempty" enum:"linux,windows"`
	// Image names a template. A Snapshot replaces it, and Size, Screen and Bundle too.
	Image    string `json:"image,omitempty"`
	Snapshot string `json:"snapshotId,omitempty"`
	Size     string `json:"size,omitempty"`
	Screen   string `json:"screen,omitempty"`
	Bundle   string `json:"bundle,omitempty"`
	// Setup names the procedure that runs after each launch.
	Setup       string        `json:"setup,omitempty"`
	Fingerprint []Fingerprint `json:"fingerprint,omitempty"`
}

// Fingerprint is a command that succeeds, and prints Contains, for as long as the software is what the skill was made for.
type Fingerprint struct {
	Exec     []string `json:"exec" arg:"required"`
	Contains string   `json:"contains,omitempty"`
}

// Param declares an input of a skill, or a parameter of one procedure. Steps write it as {{NAME}}.
type Param struct {
	Type        string `json:"type,omitempty" enum:"string,number,integer,boolean,point,points,object,array,any"`
	Description string `json:"description,omitempty"`
	Required    bool   `json:"required,omitempty"`
	Default     any    `json:"default,omitempty"`
	// Example is the value that a rehearsal uses, if it is given none.
	Example any   `json:"example,omitempty"`
	Enum    []any `json:"enum,omitempty"`
	// Options holds values to offer. Unlike Enum, it refuses no other.
	Options []string `json:"options,omitempty"`
	Pattern string   `json:"pattern,omitempty"`
}

// UnmarshalJSON keeps numbers as they were written.
func (p *Param) UnmarshalJSON(data []byte) error {
	type plain Param
	return unmarshalExact(data, (*plain)(p))
}

// Procedure is a list of steps that can be run by name.
type Procedure struct {
	Description string           `json:"description,omitempty"`
	Params      map[string]Param `json:"params,omitempty"`
	Steps       []Step           `json:"steps" arg:"required"`
}

// SpecCheck is what a rehearsal runs. A spec without any is rehearsed by its main procedure.
type SpecCheck struct {
	Name        string `json:"name" arg:"required"`
	Description string `json:"description,omitempty"`
	Steps       []Step `json:"steps" arg:"required"`
}

// Trap is something that goes wrong, and the way round it.
type Trap struct {
	Title  string `json:"title" arg:"required"`
	Detail string `json:"detail,omitempty"`
	Fix    string `json:"fix,omitempty"`
}

// ParseSpec reads a spec's shape. An error gives the path of the bad field. Its steps are checked when it is saved.
func ParseSpec(written Values) (*Spec, error) {
	var head struct {
		Schema int `json:"schema"`
	}
	var wrapped struct {
		Spec Spec `json:"spec"`
	}
	if text, err := json.Marshal(written); err == nil && json.Unmarshal(text, &head) == nil && head.Schema > SpecSchema {
		return nil, Errorf(Unsupported, "spec.schema is %d, and this release reads up to %d", head.Schema, SpecSchema).Then("use a newer Cubicle")
	}
	if err := DecodeValue(Values{"spec": written}, &wrapped); err != nil {
		return nil, err
	}
	return &wrapped.Spec, nil
}
