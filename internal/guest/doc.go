// Package guest is the agent that runs inside every computer.
//
// In a Linux computer it is two processes, a supervisor and a worker, either of which can restart without
// disturbing the desktop. On a desktop that it did not start it is one: see package standalone.
package guest
