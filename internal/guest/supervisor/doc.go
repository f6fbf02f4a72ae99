// Package supervisor is the part of a Linux computer's agent that runs as root. It holds the
// link, runs commands, keeps the desktop's programs alive, and passes all else to the worker.
package supervisor
