// Package backendtest is the conformance suite that every backend passes.
//
// The test binary is the guest agent too, so a backend's TestMain calls PlayAgent first.
package backendtest
