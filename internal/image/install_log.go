package image

import "strings"

// InstallLog follows a build that installs a recipe over an existing Debian root.
type InstallLog struct {
	report func(stage string, done float64)
	text   strings.Builder
	// read is how much of text the meter has seen.
	read  int
	meter meter
}

// NewInstallLog returns a log that reports the build's progress.
func NewInstallLog(report func(stage string, done float64)) *InstallLog {
	return &InstallLog{report: report, meter: meter{main: true}}
}

// Write takes the next piece of the build's output. It never fails.
func (l *InstallLog) Write(p []byte) (int, error) {
	l.text.Write(p)
	before := l.meter
	for line := range strings.Lines(l.text.String()[l.read:]) {
		if strings.HasSuffix(line, "\n") {
			l.read += len(line)
			l.meter.read(line)
		}
	}
	if l.meter.stage != before.stage || l.meter.done != before.done {
		l.report(l.meter.stage, l.meter.done)
	}
	return len(p), nil
}

func (l *InstallLog) String() string { return l.text.String() }

// Cause picks the lines that say why the build failed.
func (l *InstallLog) Cause() string { return cause(l.String()) }
