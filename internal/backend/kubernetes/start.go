package kubernetes

import (
	"context"
	"log/slog"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/backend"
)

// Start gives the machine a Pod, in place of any that was evicted, and waits until that runs.
func (b *Backend) Start(ctx context.Context, spec backend.Spec) error {
	m, c, err := b.reach(spec.ID)
	if err != nil {
		return err
	}
	if err := b.ApplyRestore(ctx, spec.ID); err != nil {
		return err
	}
	lock := b.placing.Lock(spec.ID)
	defer lock.Unlock()
	p, err := c.pod(ctx, m)
	if err == nil && (p.role() != computerRole || !p.runs()) {
		p, err = b.place(ctx, c, m, b.computerManifest(m, spec))
	}
	if err != nil {
		return err
	}
	b.outage.End()
	return b.records.Put(spec.ID, record{c.context, c.namespace, spec.Image, p.isolation()})
}

// place replaces whatever Pod the machine has. A computer and its helper Pod have one
// name, so the cluster never lets both at the volume. The caller holds the machine's lock.
func (b *Backend) place(ctx context.Context, c *cluster, m machine, manifest *corev1.Pod) (p pod, err error) {
	if err := c.denyAll(ctx); err != nil {
		return p, err
	}
	var claim corev1.PersistentVolumeClaim
	if err := c.get(ctx, m.claim(), &claim); action.Is(err, action.NotFound) || claim.DeletionTimestamp != nil {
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
	uid := p.UID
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
	if ended := stateOf(p.Status.InitContainerStatuses, prepareContainer).Terminated; ended != nil {
		found = strings.Split(ended.Message, "\n")
	}
	if class := p.Spec.RuntimeClassName; class != nil {
		words = append(words, "RuntimeClass "+*class)
	}
	for _, word := range []string{"user namespace", "network namespace", "seccomp"} {
		add(slices.Contains(found, word), word)
	}
	add(!slices.Contains(found, "network namespace"), "NetworkPolicy on trust")
	for _, c := range p.Spec.Containers {
		add(c.Name == guestContainer && !c.Resources.Limits.Memory().IsZero(), "memory limit")
		add(c.Name == guestContainer && !c.Resources.Limits.Cpu().IsZero(), "CPU limit")
	}
	return words
}
