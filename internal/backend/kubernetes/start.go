package kubernetes

import (
	"context"
	"log/slog"
	"slices"
	"strings"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/backend"
)

// Start gives the machine a Pod, in place of any that was evicted, and waits until that runs.
func (b *Backend) Start(ctx context.Context, spec backend.Spec) (backend.Machine, error) {
	found := backend.Machine{ID: spec.ID}
	m, c, err := b.reach(spec.ID)
	if err != nil {
		return found, err
	}
	if err := b.Settle(ctx, spec.ID); err != nil {
		return found, err
	}
	m.placing.Lock()
	defer m.placing.Unlock()
	p, err := c.pod(ctx, m)
	if err == nil && (p.role() != computerRole || !p.runs()) {
		p, err = b.place(ctx, c, m, b.computerManifest(m, spec))
	}
	if err != nil {
		return found, err
	}
	b.outage.End()
	found.Running, found.Isolation = true, p.isolation()
	return found, b.records.Put(spec.ID, record{c.context, c.namespace, spec.Image, found.Isolation})
}

// place replaces whatever Pod the machine has. A computer and its porter have one
// name, so the cluster never lets both at the volume. The caller holds m.placing.
func (b *Backend) place(ctx context.Context, c *cluster, m *machine, manifest object) (p pod, err error) {
	if err := c.denyAll(ctx); err != nil {
		return p, err
	}
	var claim struct{ Metadata metadata }
	if err := c.get(ctx, m.claim(), &claim); action.Is(err, action.NotFound) || claim.Metadata.DeletionTimestamp != "" {
		return p, action.Errorf(action.Unavailable, "the computer's volume claim %s has been deleted from the namespace %s", m.name(), c.namespace).
			Then("put it back, or reset or destroy the computer")
	} else if err != nil {
		return p, err
	}
	if err := c.clear(ctx, m.pod()); err != nil {
		return p, err
	}
	if err := c.create(ctx, "pods", manifest, &p); err != nil {
		return p, err
	}
	uid := p.Metadata.UID
	if p, err = c.await(ctx, m, b.opts.Patience); err != nil {
		if err := c.remove(context.WithoutCancel(ctx), m.pod(), uid); err != nil {
			slog.Warn("a Pod that did not start was not deleted", "pod", m.name(), "error", err)
		}
	}
	return p, err
}

// isolation is read from the Pod as it was admitted, and from what its init container found before any guest ran.
func (p *pod) isolation() []string {
	words := []string{"Pod"}
	add := func(got bool, word string) {
		if got {
			words = append(words, word)
		}
	}
	var found []string
	if ended := named(p.Status.InitContainerStatuses, prepareContainer).State.Terminated; ended != nil {
		found = strings.Split(ended.Message, "\n")
	}
	add(p.Spec.RuntimeClassName != "", "RuntimeClass "+p.Spec.RuntimeClassName)
	for _, word := range []string{"user namespace", "network namespace", "seccomp"} {
		add(slices.Contains(found, word), word)
	}
	add(!slices.Contains(found, "network namespace"), "NetworkPolicy on trust")
	limits := named(p.Spec.Containers, guestContainer).Resources.Limits
	add(limits["memory"] != "", "memory limit")
	add(limits["cpu"] != "", "CPU limit")
	return words
}
