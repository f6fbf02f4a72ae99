package engine

import "github.com/Microsoft/go-winio"

var dialPipe = winio.DialPipeContext
