package backend

import (
	"context"
	"slices"

	"github.com/cubicle-computer/cubicle/action"
)

// Suspender is a backend that can hold a machine still. The caller serialises these
// with Start, Stop and Destroy. Stop and Destroy work on a suspended machine, and
// Start leaves it suspended.
type Suspender interface {
	// Suspend returns once no process of the machine runs. Memory and connections are
	// kept, and it lasts beyond this process. It fails for a machine that is stopped.
	Suspend(ctx context.Context, id string) error
	// Resume undoes Suspend. For a machine that is not suspended it does nothing.
	Resume(ctx context.Context, id string) error
}

// Mount shows a folder from outside a machine in it. One of Host and Volume is set.
type Mount struct {
	// Host is the absolute path of a folder of the operator's.
	Host string `json:"host,omitempty"`
	// Volume names a folder that the backend keeps. It is made on first use, owned by
	// the guest's user, and outlives every machine. The name is safe as a file name.
	Volume string `json:"volume,omitempty"`
	// Target is a clean absolute path in the machine, made if it is missing.
	Target   string `json:"target"`
	Writable bool   `json:"writable,omitempty"`
}

// Mounter is a backend that honours [Spec.Mounts], so that the guest's user can use them.
type Mounter interface {
	// Measurer gives the volumes that the operator can list and delete.
	Measurer
	// Volumes returns the names of the volumes, sorted.
	Volumes(ctx context.Context) ([]string, error)
	// DeleteVolume deletes a volume that no machine mounts. An unknown name is no error.
	DeleteVolume(ctx context.Context, name string) error
}

// Warmer is a backend whose machines can be started before anyone asks for them.
type Warmer interface {
	// Current returns the image that Prepare would, or "" if it must be built first.
	Current(template string) (image string, err error)
	// Rename gives a running machine, which nobody has used, the host name for spec.Name.
	Rename(ctx context.Context, spec Spec) error
}

// Warden is a backend whose machines do not take every call.
type Warden interface {
	// Permit refuses a call, before anything is started for it.
	Permit(call *action.Call) error
	// Withholds says what is kept from agents, for the few cases that only the guest can tell.
	Withholds() (commands, files bool)
}

// Sizer is a backend whose new machines do not get the usual size.
type Sizer interface {
	DefaultSize() (cpus float64, memoryBytes int64)
}

// The kinds of [Use].
const (
	UseMachine  = "computer"
	UseVolume   = "volume"
	UseSnapshot = "snapshot"
	UseImage    = "image"
	// UseShared is room that several snapshots hold together, and that is counted with none of them.
	UseShared = "shared"
)

// Use is the room that one thing takes on the disk.
type Use struct {
	Kind string
	// ID is a machine's, a snapshot's or an image's id, or a volume's name.
	ID    string
	Bytes int64
}

// Measurer is a backend that can account for its room on the disk.
type Measurer interface {
	// Usage measures what the backend keeps. It may walk every file.
	Usage(ctx context.Context) ([]Use, error)
}

// Pruner is a [Measurer] that can give some room back.
type Pruner interface {
	Measurer
	// Prune deletes the images that no machine or snapshot needs and that new machines would not get.
	Prune(ctx context.Context) error
}

// SmallFile is the size above which an [ImageReader] passes a file over.
const SmallFile = 1 << 20

// ImageReader is a backend that can read an image as it was built, which no guest can change.
type ImageReader interface {
	// ReadImage returns those of some small files, by absolute path, that the image has.
	ReadImage(ctx context.Context, image string, paths ...string) (map[string]string, error)
}

// RecordKeeper is a backend that keeps records in the home.
type RecordKeeper interface {
	// Damaged returns an error, with the file and its cure, for each record that cannot be read. It contacts nobody.
	Damaged() []error
}

// WritesToHost reports whether some mounts let a guest write to a folder of the operator's.
func WritesToHost(mounts []Mount) bool {
	return slices.ContainsFunc(mounts, func(m Mount) bool { return m.Host != "" && m.Writable })
}
