package image

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/cubicle-computer/cubicle/action"
)

// meter turns the lines of a verbose mmdebstrap log into a stage and a fraction.
type meter struct {
	stage string
	done  float64
	// The current stage spans from..to, and is over after total steps.
	from, to     float64
	steps, total int
	// packages is how many apt said it would install.
	packages int
	main     bool
}

const (
	stageLists    = "reading Debian's package lists"
	stageBase     = "installing the base system"
	stageDownload = "downloading packages"
	stageInstall  = "installing packages"
	stageSetup    = "setting up the template"
	stagePack     = "packing the image"
)

var (
	aptPlan = regexp.MustCompile(`^\d+ upgraded, (\d+) newly installed`)
	// fetchPlan is a line of build.sh.
	fetchPlan = regexp.MustCompile(`^I: fetching (\d+) packages`)
)

func (m *meter) begin(stage string, from, to float64, total int) {
	m.stage, m.from, m.to, m.steps, m.total = stage, from, to, 0, total
	m.done = max(m.done, from)
}

func (m *meter) step() {
	if m.steps < m.total {
		m.steps++
		m.done = max(m.done, m.from+(m.to-m.from)*float64(m.steps)/float64(m.total))
	}
}

func (m *meter) read(line string) {
	has := func(prefix string) bool { return strings.HasPrefix(line, prefix) }
	if plan := aptPlan.FindStringSubmatch(line); plan != nil {
		m.packages, _ = strconv.Atoi(plan[1])
		if m.main {
			m.begin(stageDownload, 0.15, 0.30, m.packages)
		} else {
			m.begin(stageBase, 0.03, 0.15, 2*m.packages)
		}
	}
	if plan := fetchPlan.FindStringSubmatch(line); plan != nil {
		wanted, _ := strconv.Atoi(plan[1])
		m.begin(stageDownload, 0.15, 0.30, wanted)
	}
	switch {
	case has("I: running apt-get update"):
		m.begin(stageLists, 0.01, 0.03, 0)
	case has("I: installing remaining packages"):
		m.main = true
	case has("Get:") && m.stage == stageDownload:
		m.step()
	case has("Unpacking ") || has("Setting up "):
		if m.stage == stageDownload {
			m.begin(stageInstall, 0.30, 0.82, 2*m.packages)
		}
		m.step()
	case has("I: running --customize-hook"):
		m.begin(stageSetup, 0.84, 0.88, 0)
	case has("I: creating tarball"):
		m.begin(stagePack, 0.88, 1, 0)
	}
}

// cause picks the lines of a failed build's log that say why it failed.
func cause(log string) string {
	lines := strings.Split(strings.TrimSpace(log), "\n")
	for i, line := range lines {
		if strings.HasPrefix(line, "Err:") || strings.HasPrefix(line, "dpkg: error") {
			return squeeze(lines[i:min(i+2, len(lines))])
		}
		if strings.HasPrefix(line, "E: setup failed") {
			return squeeze(lines[max(i-2, 0):i])
		}
		if strings.HasPrefix(line, "E: ") {
			return squeeze(lines[i : i+1])
		}
	}
	return squeeze(lines[max(len(lines)-3, 0):])
}

func squeeze(lines []string) string {
	return fmt.Sprintf("%.500s", strings.Join(strings.Fields(strings.Join(lines, " ")), " "))
}

// follower reports the progress in a build's log, as that grows.
type follower struct {
	report   func(stage string, done float64)
	reported action.Progress
	meter    meter
	// offset is how much of the log the meter has read.
	offset int
}

// follow takes the log from the offset on. It leaves a line that has not ended for the next time.
func (f *follower) follow(rest string) {
	for line := range strings.Lines(rest) {
		if strings.HasSuffix(line, "\n") {
			f.offset += len(line)
			f.meter.read(line)
		}
	}
	if now := (action.Progress{Stage: f.meter.stage, Done: f.meter.done}); now != f.reported {
		f.reported = now
		f.report(now.Stage, now.Done)
	}
}

// InstallLog follows a build that installs a recipe over an existing Debian root.
type InstallLog struct {
	follower
	text strings.Builder
}

// NewInstallLog returns a log that reports the build's progress.
func NewInstallLog(report func(stage string, done float64)) *InstallLog {
	return &InstallLog{follower: follower{report: report, meter: meter{main: true}}}
}

// Write takes the next piece of the build's output. It never fails.
func (l *InstallLog) Write(p []byte) (int, error) {
	l.text.Write(p)
	l.follow(l.String()[l.offset:])
	return len(p), nil
}

func (l *InstallLog) String() string { return l.text.String() }

// Cause picks the lines that say why the build failed.
func (l *InstallLog) Cause() string { return cause(l.String()) }
