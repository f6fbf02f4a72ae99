//go:build linux

package faults_test

import (
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"strings"

	"github.com/cubicle-computer/cubicle/internal/backend/docker/engine"
	"github.com/cubicle-computer/cubicle/internal/testbed"
)

func onDocker() bool { return testbed.Backend() == "docker" }

// inEngine counts what the test engine holds under this home's id.
func (r rig) inEngine(disks, running, snapshots int) map[string]tally {
	var home struct{ Record struct{ ID string } }
	var containers []struct {
		Names []string
		State string
	}
	var images []struct{ RepoTags []string }
	var volumes struct{ Volumes []struct{ Name string } }
	ctx := r.t.Context()
	text, _ := os.ReadFile(filepath.Join(r.Home, "docker/home.json"))
	client, err := engine.Connect(ctx, testbed.Engine(r.t))
	if err == nil {
		err = errors.Join(json.Unmarshal(text, &home), client.Do(ctx, "GET /containers/json?all=1", nil, &containers),
			client.Do(ctx, "GET /images/json", nil, &images), client.Do(ctx, "GET /volumes", nil, &volumes))
	}
	if err != nil {
		r.t.Fatal(err)
	}
	counts := map[string]tally{
		"containers": {want: disks}, "running containers": {want: running}, "volumes": {want: snapshots + min(disks, 1)},
		"snapshots' images": {want: snapshots}, "images of no machine": {},
		"machines' records": {r.machines(""), disks}, "snapshots' records": {r.in("docker/snapshots/*"), snapshots},
	}
	add := func(kind, name string) {
		if strings.Contains(name, "cubicle-"+home.Record.ID+"-") {
			counts[kind] = tally{append(counts[kind].found, name), counts[kind].want}
		}
	}
	for _, c := range containers {
		add("containers", c.Names[0])
		if c.State == "running" || c.State == "paused" {
			add("running containers", c.Names[0])
		}
	}
	for _, v := range volumes.Volumes {
		add("volumes", v.Name)
	}
	for _, i := range images {
		for _, name := range i.RepoTags {
			if _, tag, isDisk := strings.Cut(name, "-disk:"); !isDisk {
				add("snapshots' images", name)
			} else if len(r.in("docker/machines/"+tag[:12]+".json")) == 0 {
				add("images of no machine", name)
			}
		}
	}
	return counts
}
