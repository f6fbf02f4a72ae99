// Package socket connects one user's processes through a path in a folder that others cannot enter.
//
// On Unix the path is a socket. On Windows it is a file that names a pipe, which only
// that user may open: pipes work on every Windows and under Wine, and allow a path of any length.
package socket
