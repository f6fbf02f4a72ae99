package kubernetes

import (
	"cmp"
	"context"
	"net/http"
	"slices"
	"strings"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/backend"
	"github.com/cubicle-computer/cubicle/internal/sys/poll"
)

const (
	// leaveTime bounds the wait for a deleted Pod or claim to go.
	leaveTime = 2 * time.Minute
	// listTime bounds a list, which every backend's computers wait for. A cluster that fails it is left alone for awayTime.
	listTime, awayTime = 10 * time.Second, 10 * time.Second
)

// Create makes the machine's claim. It is bound and filled at the first start.
func (b *Backend) Create(ctx context.Context, spec backend.Spec) error {
	if err := cmp.Or(backend.CheckIDs(spec.ID), b.refusal()); err != nil {
		return err
	}
	c, err := b.connect()
	if err == nil {
		err = c.denyAll(ctx)
	}
	if err != nil {
		return err
	}
	m := machine{id: spec.ID}
	_, err = b.records.Get(spec.ID)
	if action.Is(err, action.NotFound) {
		err = nil
		if spec.Snapshot != "" {
			err = b.QueueRestore(spec.ID, spec.Snapshot)
		}
		if err == nil {
			err = b.records.Put(spec.ID, record{Context: c.context, Namespace: c.namespace, Image: spec.Image})
		}
	}
	if err != nil {
		return err
	}
	if err := c.create(ctx, "persistentvolumeclaims", b.claimManifest(m), nil); !action.Is(err, action.Exists) {
		return err
	}
	return nil
}

// refusal names a setting that no Pod can honour.
func (b *Backend) refusal() error {
	if !b.opts.WantsProcessLimit {
		return nil
	}
	return action.Errorf(action.Unsupported, "max_processes is set, and Kubernetes cannot limit one Pod's processes").
		Then("unset it; the kubelet's podPidsLimit limits every Pod of a node")
}

// Stop deletes the Pod, and with it all but the folders on the volume.
func (b *Backend) Stop(ctx context.Context, id string) error {
	m, c, err := b.reach(id)
	if err != nil {
		return backend.UnlessMissing(err)
	}
	return c.clear(ctx, m.pod())
}

// Destroy deletes the claim. The storage class decides what becomes of its volume.
func (b *Backend) Destroy(ctx context.Context, id string) error {
	m, c, err := b.reach(id)
	if err != nil {
		return cmp.Or(backend.UnlessMissing(err), b.Forget(id))
	}
	for _, path := range []string{m.pod(), m.claim()} {
		if err := c.clear(ctx, path); err != nil {
			return err
		}
	}
	b.placing.Delete(id)
	return cmp.Or(b.Forget(id), b.records.Delete(id))
}

// clear deletes a thing, and waits until it is gone. It never forces that: a
// node that is only cut off would go on writing the volume beside the next Pod.
func (c *cluster) clear(ctx context.Context, path string) error {
	ctx, cancel := context.WithTimeoutCause(ctx, leaveTime, action.Errorf(action.Timeout, "%s is deleted, but the cluster has not removed it", path).
		Then("its node may be out of reach: see `kubectl describe -n %s %s`, and try again", c.namespace, path))
	defer cancel()
	return poll.Until(ctx, pollInterval, func() (bool, error) {
		var thing metav1.PartialObjectMetadata
		if err := c.get(ctx, path, &thing); err != nil {
			return true, backend.UnlessMissing(err)
		}
		if thing.DeletionTimestamp != nil {
			return false, nil
		}
		return false, c.remove(ctx, path, thing.UID)
	})
}

// Status implements [backend.Backend].
func (b *Backend) Status(ctx context.Context, id string) (backend.Machine, error) {
	m, err := b.machine(id)
	if err != nil {
		return backend.Machine{ID: id}, err
	}
	running, away := b.running(ctx, "metadata.name="+m.name())
	return b.describe(id, running[id], away), context.Cause(ctx)
}

// List asks the cluster once.
func (b *Backend) List(ctx context.Context) ([]backend.Machine, error) {
	ids, err := b.records.Names()
	if len(ids) == 0 {
		return nil, err
	}
	running, away := b.running(ctx, "")
	return backend.Describe(ctx, ids, func(_ context.Context, id string) (backend.Machine, error) {
		return b.describe(id, running[id], away), nil
	})
}

func (b *Backend) describe(id string, running bool, away error) backend.Machine {
	r, damage := b.records.Get(id)
	found := backend.Machine{ID: id, Running: running, Unknown: cmp.Or(backend.UnlessMissing(damage), away)}
	if running {
		found.Isolation = r.Isolation
	}
	return found
}

// running asks for the table that kubectl prints, which takes a hundredth of the bytes of whole Pods.
func (b *Backend) running(ctx context.Context, fieldSelector string) (map[string]bool, error) {
	var table struct{ Rows []struct{ Cells []any } }
	err := b.outage.Ask(ctx, listTime, awayTime, func(ctx context.Context) error {
		c, err := b.connect()
		if err != nil {
			return err
		}
		request := c.request(http.MethodGet, "pods").
			SetHeader("Accept", "application/json;as=Table;v=v1;g=meta.k8s.io").
			Param("includeObject", "None").
			Param("labelSelector", roleLabel+"="+computerRole).
			Param("fieldSelector", fieldSelector)
		return c.do(ctx, request, nil, &table)
	})
	running := map[string]bool{}
	for _, row := range table.Rows {
		if slices.Contains(row.Cells, any("Running")) {
			name, _ := row.Cells[0].(string)
			running[strings.TrimPrefix(name, namePrefix)] = true
		}
	}
	return running, err
}

// Rename notes the name on the Pod. No unprivileged process can change a Pod's host name.
func (b *Backend) Rename(ctx context.Context, spec backend.Spec) error {
	m, c, err := b.reach(spec.ID)
	if err != nil {
		return err
	}
	return c.do(ctx, c.request(http.MethodPatch, m.pod()).SetHeader("Content-Type", "application/merge-patch+json"),
		object{"metadata": object{"annotations": object{nameAnnotation: spec.Name}}}, nil)
}
