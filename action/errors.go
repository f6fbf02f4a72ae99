package action

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"runtime/debug"
)

// Code says why a call failed. Codes are stable across releases.
type Code string

// The error codes. [Codes] gives the meaning of each.
const (
	Invalid        Code = "invalid_argument"
	NotFound       Code = "not_found"
	Exists         Code = "already_exists"
	Ambiguous      Code = "ambiguous"
	StaleRef       Code = "stale_ref"
	Covered        Code = "covered"
	NotVisible     Code = "not_visible"
	Disabled       Code = "disabled"
	Timeout        Code = "timeout"
	Cancelled      Code = "cancelled"
	LimitExceeded  Code = "limit_exceeded"
	RateLimited    Code = "rate_limited"
	Halted         Code = "halted"
	HumanInControl Code = "human_in_control"
	Denied         Code = "permission_denied"
	Unsupported    Code = "unsupported"
	NotReady       Code = "not_ready"
	Unavailable    Code = "unavailable"
	OutcomeUnknown Code = "outcome_unknown"
	WrongEffect    Code = "wrong_effect"
	Mismatch       Code = "mismatch"
	Failed         Code = "failed"

	ApprovalRequired Code = "approval_required"
	Failsafe         Code = "failsafe"
	FocusMoved       Code = "focus_moved"
)

// Codes lists every code with its meaning, for the reference.
var Codes = []struct {
	Code    Code
	Meaning string
}{
	{Invalid, "An argument is missing, unknown or out of range. Nothing was done."},
	{NotFound, "No such computer, file, job, window or element."},
	{Exists, "The name is taken."},
	{Ambiguous, "Several things match. The message lists them."},
	{StaleRef, "The element behind a ref is gone. A ref never moves to another element."},
	{Covered, "Something lies over the target. The message names it."},
	{NotVisible, "The target exists but is not on the screen."},
	{Disabled, "The target takes no input now."},
	{Timeout, "The condition did not hold in time."},
	{Cancelled, "The caller gave up."},
	{LimitExceeded, "A size or count is over its limit. The message names the limit."},
	{RateLimited, "Too many actions in the last minute."},
	{Halted, "The operator has thrown the stop switch."},
	{HumanInControl, "A person holds the screen. Nothing was done."},
	{ApprovalRequired, "A person has not approved this, the approval has ended, or a question to them is open."},
	{Failsafe, "A person has put the pointer in the screen's top left corner, which throws the stop switch."},
	{FocusMoved, "The focus is no longer in the window that the agent left it in. No input was sent."},
	{Denied, "The caller may not do this."},
	{Unsupported, "This computer or element cannot do this."},
	{NotReady, "The host lacks something, or the computer is still being prepared."},
	{Unavailable, "The computer, or a part of it, does not answer. Nothing was done."},
	{OutcomeUnknown, "The link broke during a change, which may or may not have happened."},
	{WrongEffect, "The input was sent, but what followed is not the effect that the step expects."},
	{Mismatch, "The input was sent, but the field does not hold what was asked. The message quotes what it holds."},
	{Failed, "Anything else. The message has the cause."},
}

// Known returns the code if it is one of [Codes], and otherwise [Failed]. A guest can answer with any.
func (c Code) Known() Code {
	for _, known := range Codes {
		if c == known.Code {
			return c
		}
	}
	return Failed
}

// Error is a failure that a caller can act on.
type Error struct {
	Code Code `json:"code"`
	// Message gives the cause.
	Message string `json:"message"`
	// Next says what to try instead.
	Next string `json:"next,omitempty"`
	// Frame identifies the screen's pixels when an input verb failed.
	Frame string `json:"frame,omitempty"`
}

// Errorf makes an Error. Add the next step with [Error.Then].
func Errorf(code Code, format string, args ...any) *Error {
	return &Error{Code: code, Message: fmt.Sprintf(format, args...)}
}

// Then sets the next step and returns e.
func (e *Error) Then(format string, args ...any) *Error {
	e.Next = fmt.Sprintf(format, args...)
	return e
}

func (e *Error) Error() string {
	return string(e.Code) + ": " + e.Message + ifSet("\nNext: %s", e.Next)
}

// AsError gives any non-nil error a code.
func AsError(err error) *Error {
	if e, ok := errors.AsType[*Error](err); ok {
		return e
	}
	switch {
	case errors.Is(err, context.Canceled):
		return Errorf(Cancelled, "the call was cancelled")
	case errors.Is(err, context.DeadlineExceeded):
		return Errorf(Timeout, "the call ran out of time")
	}
	return Errorf(Failed, "%v", err)
}

// Is reports whether err carries code.
func Is(err error, code Code) bool {
	return err != nil && AsError(err).Code == code
}

// Recover turns a panic into an error, so that a bug ends one call or job alone. It must be deferred directly.
func Recover(what string, err *error) {
	if bug := recover(); bug != nil {
		slog.Error("panic", "in", what, "panic", bug, "stack", string(debug.Stack()))
		*err = Errorf(Failed, "%s hit a bug in Cubicle: %v", what, bug).Then("please report it")
	}
}
