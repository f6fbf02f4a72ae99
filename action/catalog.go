package action

import (
	"fmt"
	"strings"
	"time"
)

// Catalog says what computers can be made from.
type Catalog struct {
	Templates []Template `json:"templates"`
	Bundles   []Bundle   `json:"bundles"`
	Volumes   []string   `json:"volumes,omitempty"`
	// DefaultSize is what a launch gets, and MaxSize the most that an agent may ask for.
	DefaultSize string `json:"default_size"`
	MaxSize     string `json:"max_size,omitempty"`
}

// Template is one row of a [Catalog].
type Template struct {
	Name    string `json:"name"`
	Summary string `json:"summary,omitempty"`
	Desktop bool   `json:"desktop,omitempty"`
	Default bool   `json:"default,omitempty"`
	// OS is as a [Computer]'s.
	OS string `json:"os,omitempty"`
	// Warm counts its computers that wait in the pool.
	Warm int `json:"warm,omitempty"`
	// Problem says why it cannot be used.
	Problem string `json:"problem,omitempty"`
}

// Text describes the catalog.
func (c *Catalog) Text() string {
	out := lines{"Templates:"}
	for _, t := range c.Templates {
		name := t.Name
		switch {
		case t.Warm > 0:
			name += fmt.Sprintf(" (default, %d warm)", t.Warm)
		case t.Default:
			name += " (default)"
		}
		if t.Problem != "" {
			t.Summary = "cannot be used: " + t.Problem
		}
		out.addf("  %s: %s", name, t.Summary)
	}
	out.add("Bundles:")
	for _, b := range c.Bundles {
		out.addf("  %s: %s", b.Name, b.Summary)
	}
	out.add(ifSet("Volumes: %s", strings.Join(c.Volumes, ", ")))
	if c.MaxSize != "" {
		out.addf("Sizes: %s by default, and up to %s.", c.DefaultSize, c.MaxSize)
	}
	return out.String()
}

// Storage accounts for the disk, and frees some of it.
var Storage = Define[StorageRequest, StorageResult](Verb{Name: "storage", Operator: true,
	Summary: "Show disk use; or prune the images and downloads that nothing needs; or delete a volume that no computer has."})

// StorageRequest holds the arguments of [Storage].
type StorageRequest struct {
	Action string `json:"action" arg:"required" enum:"usage,prune,delete_volume"`
	Volume string `json:"volume,omitempty"`
	Cache  bool   `json:"cache,omitempty" doc:"Prune the cache too, which other homes may share"`
	// BeforeRestore is a pointer, since 0 takes them all.
	BeforeRestore *Seconds `json:"before_restore_s,omitempty" doc:"Also delete the snapshots that restores made at least this long ago"`
}

// Validate implements [Request].
func (r *StorageRequest) Validate() error {
	switch {
	case (r.Action == "delete_volume") != (r.Volume != ""):
		return Errorf(Invalid, "volume and delete_volume go together").Then("give both or neither")
	case r.Cache && r.Action != "prune":
		return Errorf(Invalid, "cache does not go with %s", r.Action).Then("use prune")
	case r.BeforeRestore != nil && r.Action != "prune":
		return Errorf(Invalid, "before_restore_s does not go with %s", r.Action).Then("use prune")
	case r.BeforeRestore != nil && *r.BeforeRestore < 0:
		return Errorf(Invalid, "before_restore_s is negative").Then("give an age, or 0 for all")
	}
	return nil
}

// DiskUse is the room that one thing takes.
type DiskUse struct {
	Kind  string `json:"kind"`
	Name  string `json:"name"`
	Bytes int64  `json:"bytes"`
	// UsedBy names the computers that have an image or a volume.
	UsedBy []string `json:"used_by,omitempty"`
	// Replaced is when a restore made a snapshot, of the files that it replaced.
	Replaced time.Time `json:"replaced,omitzero"`
}

// StorageResult holds what a call removed, and what is left.
type StorageResult struct {
	Removed []DiskUse `json:"removed,omitempty"`
	Kept    []DiskUse `json:"kept"`
	// FreeBytes is left out where it cannot be measured.
	FreeBytes int64 `json:"free_bytes,omitempty"`
}

// Text implements [Result].
func (r *StorageResult) Text() string {
	var out lines
	list := func(title string, uses []DiskUse) {
		if len(uses) > 0 {
			out.add(title)
		}
		for _, u := range uses {
			line := fmt.Sprintf("%10s  %s %s", ByteCount(u.Bytes), u.Kind, u.Name)
			line += ifSet(", used by %s", strings.Join(u.UsedBy, ", "))
			if !u.Replaced.IsZero() {
				line += ", made by a restore on " + u.Replaced.Local().Format("2006-01-02 15:04")
			}
			out.add(line)
		}
	}
	list("Removed:", r.Removed)
	list("On the disk:", r.Kept)
	if r.FreeBytes > 0 {
		out.addf("%s is free.", ByteCount(r.FreeBytes))
	}
	return out.String()
}

// ByteCount writes a size for a reader.
func ByteCount(n int64) string {
	switch {
	case n >= 1<<30:
		return fmt.Sprintf("%.1f GiB", float64(n)/(1<<30))
	case n >= 1<<20:
		return fmt.Sprintf("%d MiB", n>>20)
	}
	return fmt.Sprintf("%d KiB", (n+1023)>>10)
}
