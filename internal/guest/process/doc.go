// Package process runs commands in a computer, and keeps those that outlive their call as jobs.
package process
