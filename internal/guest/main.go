// Package guest is the agent that runs inside every computer.
package guest

// Main runs the agent with the arguments that follow "guest", and returns its exit code.
func Main(args []string) int { return len(args) }
