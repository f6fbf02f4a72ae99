package local

import (
	"os"
	"os/user"
	"strconv"
	"strings"
	"syscall"

	"github.com/cubicle-computer/cubicle/action"
)

// IDCount is how many user and group ids a guest has.
const IDCount = 65536

// rootBase is where guests' ids start when root runs them. It lies above what
// useradd gives out, inside the range that systemd sets aside for containers.
const rootBase = 0x6300_0000

// IDs says which host ids stand for a guest's. Guest id n is host id UID+n or GID+n.
type IDs struct {
	UID      int  `json:"uid"`
	GID      int  `json:"gid"`
	Rootless bool `json:"rootless"`
}

// HostIDs returns the ids that this user's guests get.
func HostIDs() (IDs, error) {
	if os.Geteuid() == 0 {
		return IDs{UID: rootBase, GID: rootBase}, nil
	}
	owner := strconv.Itoa(os.Geteuid())
	name := owner
	if u, err := user.LookupId(owner); err == nil {
		name = u.Username
	}
	ids := IDs{Rootless: true}
	for _, want := range []struct {
		file  string
		own   int
		start *int
	}{{"/etc/subuid", os.Geteuid(), &ids.UID}, {"/etc/subgid", os.Getegid(), &ids.GID}} {
		text, _ := os.ReadFile(want.file)
		if *want.start = firstRange(string(text), want.own, name, owner); *want.start == 0 {
			return IDs{}, action.Errorf(action.NotReady, "%s gives %s no range of %d ids", want.file, name, IDCount).Then("run `cubicle up`")
		}
	}
	return ids, nil
}

// firstRange returns the start of the user's first range that is large enough
// and leaves out the user's own id, or 0.
func firstRange(text string, own int, name, uid string) int {
	for line := range strings.Lines(text) {
		f := strings.Split(strings.TrimSuffix(line, "\n"), ":")
		if len(f) != 3 || (f[0] != name && f[0] != uid) {
			continue
		}
		start, _ := strconv.Atoi(f[1])
		count, _ := strconv.Atoi(f[2])
		if start > 0 && count >= IDCount && (own < start || own >= start+IDCount) {
			return start
		}
	}
	return 0
}

// inner gives the ids of guest root as a privileged process sees them. Without
// root that process is in a namespace where 0 is the operator, and the range follows.
func (ids IDs) inner() (uid, gid int) {
	if ids.Rootless {
		return 1, 1
	}
	return ids.UID, ids.GID
}

// baseShift is added to the owners in an unpacked image, as a privileged process
// sees them. Root keeps them as they are, and mounts the image idmapped.
func (ids IDs) baseShift() int {
	if ids.Rootless {
		return 1
	}
	return 0
}

// key tells apart copies of one image that differ in their owners.
func (ids IDs) key() string {
	if ids.Rootless {
		return "u" + strconv.Itoa(ids.UID) + "g" + strconv.Itoa(ids.GID)
	}
	return "root"
}

// asGuest runs a program of the host's in a user namespace like the guest's, as one of its users.
func (ids IDs) asGuest(user *syscall.Credential) *syscall.SysProcAttr {
	uid, gid := ids.inner()
	return &syscall.SysProcAttr{
		Cloneflags:                 syscall.CLONE_NEWUSER,
		UidMappings:                []syscall.SysProcIDMap{{HostID: uid, Size: IDCount}},
		GidMappings:                []syscall.SysProcIDMap{{HostID: gid, Size: IDCount}},
		GidMappingsEnableSetgroups: true,
		Credential:                 user,
	}
}
