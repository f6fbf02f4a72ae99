package action

import (
	"cmp"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"
)

// Size is a computer's share of the host.
type Size struct {
	CPUs        float64
	MemoryBytes int64
}

var sizeForm = regexp.MustCompile(`^(\d{1,4}(?:\.\d+)?)\s*c\s*(\d{1,6}(?:\.\d+)?)\s*([gm])(?:i?b)?$`)

// ParseSize reads a size such as 2c4g or 0.5c512m.
func ParseSize(text string) (Size, error) {
	if m := sizeForm.FindStringSubmatch(strings.ToLower(strings.TrimSpace(text))); m != nil {
		cpus, _ := strconv.ParseFloat(m[1], 64) // The pattern has checked both.
		mebibytes, _ := strconv.ParseFloat(m[2], 64)
		if m[3] == "g" {
			mebibytes *= 1024
		}
		if cpus >= 0.1 && cpus <= 1024 && mebibytes >= 128 {
			return Size{cpus, int64(mebibytes) << 20}, nil
		}
	}
	return Size{}, Errorf(Invalid, "%s is not a size", Quote(Shorten(text, 40))).Then("give CPUs and memory, such as 2c4g; the least is 0.1c128m")
}

func (s Size) String() string {
	if s.MemoryBytes%(1<<30) == 0 {
		return fmt.Sprintf("%vc%dg", s.CPUs, s.MemoryBytes>>30)
	}
	return fmt.Sprintf("%vc%dm", s.CPUs, s.MemoryBytes>>20)
}

var screenForm = regexp.MustCompile(`^(\d{3,4})\s*[xX×]\s*(\d{3,4})$`)

// ParseScreen reads WIDTHxHEIGHT.
func ParseScreen(text string) (width, height int, _ error) {
	if m := screenForm.FindStringSubmatch(strings.TrimSpace(text)); m != nil {
		width, _ = strconv.Atoi(m[1]) // The pattern has checked both.
		height, _ = strconv.Atoi(m[2])
		if min(width, height) >= 320 && max(width, height) <= 4096 {
			return width, height, nil
		}
	}
	return 0, 0, Errorf(Invalid, "%s is not a screen size", Quote(Shorten(text, 40))).Then("give WIDTHxHEIGHT, each from 320 to 4096, such as 1280x800")
}

// Shape holds the arguments that a launch gives a computer, and that a start can change.
type Shape struct {
	Size    string   `json:"size,omitempty" doc:"Such as 2c4g"`
	Screen  string   `json:"screen,omitempty" doc:"Such as 1280x800"`
	Volumes []string `json:"volumes,omitempty" doc:"NAME:/path; outlives computers"`
	Folders []string `json:"folders,omitempty" arg:"extra" doc:"The operator's alone: HOSTPATH:/path, read-only unless it ends in :rw"`
	Idle    Seconds  `json:"idle_s,omitempty" arg:"extra" doc:"Suspend it after this long unused. Default: the idle_suspend setting"`
}

// Reshapes reports whether any of the arguments is given.
func (s *Shape) Reshapes() bool {
	return s.Size != "" || s.Screen != "" || len(s.Volumes)+len(s.Folders) > 0 || s.Idle != 0
}

func (s *Shape) check() error {
	if _, err := ParseSize(s.Size); err != nil && s.Size != "" {
		return err
	}
	if _, _, err := ParseScreen(s.Screen); err != nil && s.Screen != "" {
		return err
	}
	return s.Idle.check("idle_s")
}

// checkShape holds the rules for the arguments of launch, start and install.
func (r *ComputerRequest) checkShape() error {
	bundles, err := FindBundles(r.Bundle)
	switch {
	case err != nil:
		return err
	case r.Action == "reset" && r.Computer == "":
		return Errorf(Invalid, "reset deletes a computer's files, so it needs the name").Then("give computer")
	case r.Action == "install" && len(bundles) == 0:
		return Errorf(Invalid, "install needs a bundle").Then("give bundle; action=catalog lists them")
	case r.Bundle != "" && r.Action != "install" && r.Action != "launch":
		return Errorf(Invalid, "bundle does not go with %s", r.Action).Then("use install or launch")
	case r.TTL != 0 && r.Action != "launch":
		return Errorf(Invalid, "ttl_s does not go with %s", r.Action).Then("use launch")
	case r.Reshapes() && r.Action != "launch" && r.Action != "start":
		return Errorf(Invalid, "size, screen, volumes, folders and idle_s do not go with %s", r.Action).Then("use launch or start")
	}
	return cmp.Or(r.check(), r.TTL.check("ttl_s"))
}

// Mount is a host folder or a volume in a computer.
type Mount struct {
	Host     string `json:"host,omitempty"`
	Volume   string `json:"volume,omitempty"`
	Target   string `json:"target"`
	Writable bool   `json:"writable,omitempty"`
}

func (c Computer) describeShape(out *lines) {
	if c.CPUs > 0 {
		out.addf("  Size: %s", Size{c.CPUs, c.MemoryBytes})
	}
	for _, m := range c.Mounts {
		source := choose(m.Host != "", "the host's "+m.Host, "volume "+m.Volume)
		out.addf("  %s: %s, %s", m.Target, source, choose(m.Writable, "writable", "read-only"))
	}
	if c.State == StateSuspended && c.Problem == "" {
		out.add("  The next call on it resumes it.")
	} else if c.IdleSeconds > 0 {
		out.addf("  It is suspended after %v without a call or a job.", Seconds(c.IdleSeconds).Or(0))
	}
	if !c.Expires.IsZero() {
		out.addf("  It is destroyed, with its files, in %v.", max(time.Until(c.Expires), 0).Round(time.Second))
	}
}
