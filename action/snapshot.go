package action

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"
	"time"
)

// MaxForks bounds the computers that one fork makes.
const MaxForks = 50

// SnapshotVerb saves and brings back disks.
var SnapshotVerb = Define[SnapshotRequest, SnapshotResult](Verb{Name: "snapshot", Core: true,
	Summary: "Save a computer's files and browser sign-ins; running programs only on vm. restore goes back in place, and saves what it replaces. " +
		"fork makes new computers from a snapshot, or with no name from the present. diff lists the files and packages changed since."})

// SnapshotRequest holds the arguments of [SnapshotVerb].
type SnapshotRequest struct {
	Action  string `json:"action" arg:"required" enum:"save,list,restore,fork,diff,delete"`
	Name    string `json:"name,omitempty"`
	Count   int    `json:"count,omitempty" doc:"Of forks"`
	As      string `json:"as,omitempty" doc:"The forks' name"`
	Path    string `json:"path,omitempty" arg:"extra" doc:"For diff: only this folder"`
	To      string `json:"to,omitempty" arg:"extra" doc:"For diff: a second snapshot, in place of the computer"`
	Discard bool   `json:"discard,omitempty" arg:"extra" doc:"For restore: keep no snapshot of what it replaces. Agents may only on computers that they launched"`
	// TTL is a pointer, since 0 asks for none.
	TTL *Seconds `json:"ttl_s,omitempty" arg:"extra" doc:"For fork: the time to live, or 0 for none. Default: as long as the parent got"`
	On
}

// Validate implements [Request]. It puts the names in lower case.
func (r *SnapshotRequest) Validate() error {
	switch {
	case strings.TrimSpace(r.Name) == "" && r.Action == "delete":
		return Errorf(Invalid, "delete needs the snapshot's name").Then("give name; action=list shows them")
	case (r.Count != 0 || r.As != "") && r.Action != "fork":
		return Errorf(Invalid, "count and as do not go with %s", r.Action).Then("leave them out, or use fork")
	case r.Path+r.To != "" && r.Action != "diff":
		return Errorf(Invalid, "path and to do not go with %s", r.Action).Then("leave them out, or use diff")
	case r.Discard && r.Action != "restore":
		return Errorf(Invalid, "discard does not go with %s", r.Action).Then("leave it out, or use restore")
	case r.TTL != nil && r.Action != "fork":
		return Errorf(Invalid, "ttl_s does not go with %s", r.Action).Then("leave it out, or use fork")
	case r.Path != "" && !path.IsAbs(r.Path):
		return Errorf(Invalid, "the path %s is not absolute", Quote(Shorten(r.Path, 80))).Then("start it with /, as in /workspace")
	}
	return cmp.Or(optional("ttl_s", r.TTL, 0, maxSeconds), between("count", r.Count, 0, MaxForks),
		foldName("snapshot", &r.Name), foldName("snapshot", &r.To), foldName("computer", &r.As))
}

// Snapshot describes one snapshot.
type Snapshot struct {
	Name string `json:"name"`
	// Computer is the name of the computer that it was taken of, which may be gone.
	Computer string    `json:"computer"`
	Template string    `json:"template"`
	Backend  string    `json:"backend"`
	Created  time.Time `json:"created"`
	// IsTemplate says that launch takes its name as a template.
	IsTemplate bool `json:"is_template,omitempty"`
	// HasMemory says that it holds running programs.
	HasMemory bool `json:"has_memory,omitempty"`
	// ByAgent says that it is an agent's, so agents may delete it.
	ByAgent bool `json:"by_agent,omitempty"`
}

// Text describes the snapshot.
func (s Snapshot) Text() string {
	line := fmt.Sprintf("%s: of %s (%s), %s", s.Name, s.Computer, s.Template, s.Created.Format(time.RFC3339))
	if s.HasMemory {
		line += ", with memory"
	}
	if s.IsTemplate {
		line += ", a template"
	}
	return line
}

// SnapshotResult says what was done with snapshots.
type SnapshotResult struct {
	Summary string `json:"summary"`
	// Snapshots holds those that the call listed, or the one that it made or used.
	Snapshots []Snapshot `json:"snapshots,omitempty"`
	// Replaced names the snapshot that holds what a restore replaced.
	Replaced string `json:"replaced,omitempty"`
	// Computers holds those that the call made or restored.
	Computers []Computer `json:"computers,omitempty"`
	Diff      *Diff      `json:"diff,omitempty"`
	// MemoryKept says whether running programs are part of what was saved, listed or brought back.
	MemoryKept bool `json:"memory_kept"`
	// Deleted says that the call deleted the snapshot.
	Deleted bool `json:"deleted,omitempty"`
	// Job is set if the work outlasted the call.
	Job string `json:"job,omitempty"`
}

// Text implements [Result].
func (r *SnapshotResult) Text() string {
	out := lines{r.Summary}
	out.add(textOf(r.Diff))
	switch {
	case r.Job != "": // It is not known yet.
	case r.Diff != nil, r.Deleted: // Nothing was saved or brought back.
	case r.MemoryKept:
		out.add("Memory is kept: programs go on where they were.")
	case len(r.Snapshots) > 1 && slices.ContainsFunc(r.Snapshots, func(s Snapshot) bool { return s.HasMemory }):
		out.add("Memory is kept only in the snapshots that say so.")
	default:
		out.add("Memory is not kept: only files, not running programs.")
	}
	return out.String()
}

// SaveTemplate lets launch take a snapshot as a template.
var SaveTemplate = Define[SaveTemplateRequest, SnapshotResult](Verb{Name: "save_template", Operator: true,
	Summary: "Make a snapshot a template of the same name, which only the operator can delete. If there is no such snapshot, save the computer as one first."})

// SaveTemplateRequest holds the arguments of [SaveTemplate].
type SaveTemplateRequest struct {
	Name string `json:"name" arg:"required"`
	On
}

// Validate implements [Request].
func (r *SaveTemplateRequest) Validate() error { return needName(&r.Name) }

func needName(name *string) error {
	if strings.TrimSpace(*name) == "" {
		return Errorf(Invalid, "the snapshot's name is missing").Then("give name")
	}
	return foldName("snapshot", name)
}

// Export writes a snapshot's home and workspace as one file.
var Export = Define[ExportRequest, SnapshotResult](Verb{Name: "export", Operator: true, Streams: true,
	Summary: "Send a snapshot's home and workspace as one file, which any backend can import. It holds the credentials that were in them."})

// ExportRequest holds the arguments of [Export].
type ExportRequest struct {
	Name string `json:"name" arg:"required"`
}

// Validate implements [Request].
func (r *ExportRequest) Validate() error { return needName(&r.Name) }

// Import makes a computer from what [Export] wrote.
var Import = Define[ImportRequest, SnapshotResult](Verb{Name: "import", Operator: true, Streams: true,
	Summary: "Make a new computer with the home and workspace of an exported file. A damaged file is refused, and makes nothing."})

// ImportRequest holds the arguments of [Import].
type ImportRequest struct {
	As       string `json:"as,omitempty" doc:"The new computer's name. Default: the one in the file"`
	Template string `json:"template,omitempty" doc:"Default: the one in the file"`
}

// Validate implements [Request].
func (r *ImportRequest) Validate() error { return foldName("computer", &r.As) }
