// Package action declares every verb once, with its arguments and its result, and every
// operation once, with what it may alter and who may call it. Tool schemas, the command
// line, the reference and the gate's decisions are all derived from these two tables.
package action

import (
	"reflect"
	"slices"
)

// Request holds the arguments of one call.
//
// Struct tags declare each argument: `json` gives its name, `doc` its
// description, `enum` its values, and `arg` may say "required" or "extra". An
// extra argument is accepted everywhere but left out of tool schemas.
type Request interface {
	// Validate refuses what can be seen to be wrong without a computer.
	Validate() error
}

// Result is what a verb found or did.
type Result interface {
	// Text is the result as a model or a person reads it.
	Text() string
}

// Verb is a tool as callers see it: a name, arguments and a result. It carries one or more [Operations].
type Verb struct {
	Name string
	// Summary is the description that a model reads.
	Summary string
	// Core marks the verbs that are tools of the default toolset.
	Core bool
	// Operator marks the verbs that no agent may call.
	Operator bool
	// Guest marks the verbs that run inside a computer.
	Guest bool
	// Streams marks the verbs that need [Call.Streams].
	Streams bool
	// Internal marks the daemon's own requests to a guest. They have no row in [Operations], and are safe to repeat.
	Internal bool

	request, result reflect.Type
}

// Define binds a verb to the struct types of its request and its result.
func Define[Req, Res any, _ interface {
	*Req
	Request
}, _ interface {
	*Res
	Result
}](v Verb) *Verb {
	v.request, v.result = reflect.TypeFor[Req](), reflect.TypeFor[Res]()
	return &v
}

// NewRequest returns an empty request of the verb's type.
func (v *Verb) NewRequest() Request { return reflect.New(v.request).Interface().(Request) }

// NewResult returns an empty result of the verb's type.
func (v *Verb) NewResult() Result { return reflect.New(v.result).Interface().(Result) }

// Verbs is the table, in the order in which tools are listed.
var Verbs = []*Verb{
	Look, Click, Type, Key, Scroll, Drag, ElementVerb, Fill, Open, WindowVerb, Clipboard, Browser, Wait,
	Exec, Process, ReadFile, WriteFile, EditFile, RunSteps, ComputerVerb, SnapshotVerb, Console, SkillVerb,
	LessonVerb, Find, CatchUp, Inspect, Say, Safety, ListFiles, Thumbnail, Timeline, StoredFrame, Trace, Episode, Trajectory,
	HUD, Monitor, Presence, FaceVerb, CDP, SignIn,
	Attach, Upload, Download, Port, DevTools, Watch, Sound, Events,
	Network, SetSecret, RemoveSecret, StopAll, ResumeAll, Approve, BuildImage, Storage, KeptVerb, PoolVerb,
	SaveTemplate, Export, Import, Journal, Serve, Token, Links, Daemon,
}

// Lookup finds a verb by name.
func Lookup(name string) (*Verb, error) {
	if i := slices.IndexFunc(Verbs, func(v *Verb) bool { return v.Name == name }); i >= 0 {
		return Verbs[i], nil
	}
	names := each(Verbs, func(v *Verb) string { return v.Name })
	return nil, Errorf(Invalid, "there is no verb %q", name).Then("the nearest is %q", Nearest(name, names))
}

// VerbOf returns the verb that takes a request, or nil.
func VerbOf(r Request) *Verb {
	for _, v := range Verbs {
		if v.request == reflect.TypeOf(r).Elem() {
			return v
		}
	}
	return nil
}
