package engine

import "github.com/cubicle-computer/cubicle/internal/link/transport/socket"

var dialPipe = socket.DialPipe
