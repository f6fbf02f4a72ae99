package sharedfile

import "golang.org/x/sys/windows"

// uncached makes each read and write cross to the host, whatever the share lets a guest cache.
const uncached = windows.O_FILE_FLAG_NO_BUFFERING | windows.O_FILE_FLAG_WRITE_THROUGH
