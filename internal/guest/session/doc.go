// Package session describes the user's session in a Linux computer: its paths and its environment.
package session
