package main

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// assignment is the work to do in one application.
type assignment struct {
	app     *application
	jobs    []job
	actions int
}

var jobs = slices.Concat(webJobs, desktopJobs, hazards)

// plan shares out the work that the flags ask for.
func (o options) plan() ([]assignment, error) {
	if o.actions < 0 || o.lanes < 1 || !slices.Contains([]string{"idle", "loaded", "both"}, o.load) {
		return nil, errors.New("give at least one lane, no negative number of actions, and a load of idle, loaded or both")
	}

	apps, err := choose(o.apps, applications, func(a *application) []string {
		groups := []string{a.name, "seen"}
		if a.unseen {
			groups = []string{a.name, "unseen"}
		} else if a.small {
			groups = append(groups, "small")
		}
		return groups
	})
	if err != nil {
		return nil, err
	}
	chosen, err := choose(o.jobs, jobs, func(j job) []string { return []string{j.name} })
	if err != nil {
		return nil, err
	}

	walked := len(slices.DeleteFunc(slices.Clone(apps), func(a *application) bool { return a.noWalk }))
	var work []assignment
	for _, app := range apps {
		a := assignment{app: app, jobs: slices.DeleteFunc(slices.Clone(chosen), func(j job) bool { return j.application() != app.name })}
		if !app.noWalk {
			a.actions = (o.actions + walked - 1) / walked
		}
		if len(a.jobs)+a.actions > 0 {
			work = append(work, a)
		}
	}
	if len(work) == 0 {
		return nil, errors.New("these flags leave nothing to do: choose jobs of the chosen applications, or give the walker actions")
	}
	return work, nil
}

// choose returns the items that a list asks for by one of their names, the first of which is their own.
func choose[T any](list string, items []T, names func(T) []string) ([]T, error) {
	wanted := strings.Split(strings.ToLower(strings.ReplaceAll(list, " ", "")), ",")
	known := []string{"all", "none"}
	var chosen []T
	for _, item := range items {
		known = append(known, names(item)...)
		if slices.ContainsFunc(wanted, func(name string) bool { return name == "all" || slices.Contains(names(item), name) }) {
			chosen = append(chosen, item)
		}
	}

	for _, name := range wanted {
		if !slices.Contains(known, name) {
			slices.Sort(known)
			return nil, fmt.Errorf("there is no %q: choose from %s", name, strings.Join(slices.Compact(known), ", "))
		}
	}
	return chosen, nil
}
