package fleet

import "context"

// Reaches asks the computer's way out for a connection, as its guest would.
func (c *Computer) Reaches(ctx context.Context, address string) bool {
	conn, err := c.egress.Dial(ctx, address)
	if err == nil {
		conn.Close()
	}
	return err == nil
}
