//go:build !unix

package cli

import "os"

// notifyResize has no signal to wait for here, so a terminal keeps its first size.
func notifyResize(chan<- os.Signal) {}
