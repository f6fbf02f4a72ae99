package action

import (
	"reflect"
	"slices"
	"strings"
)

// Op is one operation, such as "computer.destroy". It is the unit that the gate judges and that a handler serves.
type Op struct {
	// Name is the verb's name. If the verb has several operations, a dot and a word follow.
	Name  string
	Class Class
	// Scope is the least scope of a token that may call it.
	Scope string
	Flags Flags
}

// Class says how much a call can alter, which decides what the gate asks of it.
type Class string

// The effect classes.
const (
	// Read alters nothing.
	Read Class = "read"
	// Input drives the screen. Input calls on one computer run one at a time.
	Input Class = "input"
	// Change alters files or processes.
	Change Class = "change"
	// Lifecycle makes, starts, stops or removes a computer.
	Lifecycle Class = "lifecycle"
)

// Flags say how an operation is treated. One without any meets every check, and no link may call it.
type Flags uint32

// The flags of an operation.
const (
	// Guest operations are forwarded to the computer, which is started if need be.
	Guest Flags = 1 << iota
	// Stops only brings things to a halt, so no stop switch, rate limit, missing approval or broken journal bars it.
	Stops
	// Preserves only adds a copy, so the stop switch bars it only to agents.
	Preserves
	// SetsNetwork replaces a network policy. A call that only narrows it is treated as one that Preserves.
	SetsNetwork
	// Overrides is the operator's way to lift a gate, so no gate bars it.
	Overrides
	// Asks puts a question to a person. It needs no approval, is not counted, and is real in a dry run.
	Asks
	// Destroys ends the computer's approval. It needs that approval even though it stops.
	Destroys
	// FreesDisk works for the operator when the journal cannot be written.
	FreesDisk
	// Blind can neither see nor drive the screen, or its handler checks who holds it.
	Blind
	// Global is about no single computer, whatever its argument "computer" says.
	Global
	// Filtered has a handler that shows a confined caller only what is its own.
	Filtered
	// Composite operations only make other calls, each of which the gate judges and records.
	Composite
	// Types carries text or keys that may be for a password field.
	Types
	// Quiet reads are made all the time. The journal has only their failures.
	Quiet
	// Routine operations are the traffic of watching, which a timeline leaves out.
	Routine
	// Unscrubbed operations are answered with no search for the values of secrets.
	Unscrubbed
	// Lasting streams can stay open for days, so a daemon that is leaving does not wait for them.
	Lasting
	// NeedsFiles and NeedsCommands operations are refused where the operator has switched those off.
	NeedsFiles
	NeedsCommands
	// NeedsMachine calls are refused on the operator's own desktop. Only [Call.Needs] gives it.
	NeedsMachine

	// ViewLink, ControlLink and WorkLink name the least link to the console that may call the operation.
	ViewLink
	ControlLink
	WorkLink
	// FileLink, TraceLink and PortLink name the links that share a result and may call it.
	FileLink
	TraceLink
	PortLink
	// CDPLink names what the address of a browser may call.
	CDPLink
)

// Is reports whether the operation has any of the flags.
func (op *Op) Is(flags Flags) bool { return op.Flags&flags != 0 }

// Verb returns the name of the verb that carries the operation.
func (op *Op) Verb() string {
	verb, _, _ := strings.Cut(op.Name, ".")
	return verb
}

// AllowedTo reports whether a token's scope, or a link's mode, covers the operation.
func (op *Op) AllowedTo(scope string) bool {
	switch scope {
	case ScopeOperator:
		return true
	case ScopeUse:
		return op.Scope != ScopeOperator
	case ScopeRead:
		return op.Scope == ScopeRead
	case LinkView:
		return op.Is(ViewLink)
	case LinkControl:
		return op.Is(ViewLink | ControlLink)
	case LinkWork:
		return op.Is(ViewLink | ControlLink | WorkLink)
	case ShareFile, ShareFolder:
		return op.Is(FileLink)
	case ShareTrace:
		return op.Is(TraceLink)
	case SharePort:
		return op.Is(PortLink)
	case ShareCDP:
		return op.Is(CDPLink)
	}
	return false
}

var opsByName = func() map[string]*Op {
	byName := make(map[string]*Op, len(Operations))
	for _, op := range Operations {
		byName[op.Name] = op
	}
	return byName
}()

// Op returns the operation that the call asks for.
func (c *Call) Op() *Op { return c.Verb.Op(c.Request) }

// OpOf returns the operation that a request of a public verb asks for.
func OpOf(r Request) *Op { return VerbOf(r).Op(r) }

// Op returns the operation that a request asks for. For an unknown action it
// returns a row that is in no table: no handler serves it, and it has no flags.
func (v *Verb) Op(r Request) *Op {
	if v.Internal {
		return &Op{Name: v.Name, Class: Read, Scope: ScopeOperator}
	}
	name := v.Name
	if word := operationWord(r); word != "" {
		name += "." + word
	}
	if op := opsByName[name]; op != nil {
		return op
	}
	return &Op{Name: name, Class: Change, Scope: ScopeOperator}
}

// Ops returns the verb's rows of [Operations].
func (v *Verb) Ops() []*Op {
	return slices.DeleteFunc(slices.Clone(Operations), func(op *Op) bool { return op.Verb() != v.Name })
}

// Quiet reports whether the verb is an agent's, and the journal leaves out some of its successful calls.
func (v *Verb) Quiet() bool {
	return !v.Operator && slices.ContainsFunc(Operations, func(op *Op) bool { return op.Is(Quiet) && op.Verb() == v.Name })
}

// OpsWith names the operations that have any of the flags.
func OpsWith(flags Flags) []string {
	var names []string
	for _, op := range Operations {
		if op.Is(flags) {
			names = append(names, op.Name)
		}
	}
	return names
}

// operationWord returns what follows the dot in the name of a request's operation.
func operationWord(r Request) string {
	if word := variant(r); word != "" {
		return word
	}
	fields := reflect.Indirect(reflect.ValueOf(r))
	for _, a := range ArgumentsOf(fields.Type()) {
		if a.Name == "action" {
			return fields.FieldByIndex(a.index).String()
		}
	}
	return ""
}
