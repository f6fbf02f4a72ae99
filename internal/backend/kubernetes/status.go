package kubernetes

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/backend"
	"github.com/cubicle-computer/cubicle/internal/sys/poll"
)

// startTime bounds a start that the cluster is working on, as by adding a node or pulling an image.
const startTime = 15 * time.Minute

type metadata struct {
	UID, DeletionTimestamp string
	Labels                 map[string]string
}

// pod is what the backend reads of one. Without a UID, there is none.
type pod struct {
	Metadata metadata
	Spec     struct {
		NodeName, RuntimeClassName string
		Containers                 []container
	}
	Status struct {
		cause
		Phase      string
		Conditions []struct {
			cause
			Type, Status string
		}
		InitContainerStatuses, ContainerStatuses []container
	}
}

// container is one's spec or its status.
type container struct {
	Name      string
	Resources struct{ Limits map[string]string }
	State     struct {
		Running    *struct{}
		Waiting    *cause
		Terminated *struct {
			cause
			ExitCode int
		}
	}
}

type cause struct{ Reason, Message string }

// String quotes the message, since a guest can write its container's.
func (c cause) String() string {
	if strings.TrimSpace(c.Message) == "" {
		return c.Reason
	}
	return c.Reason + ": " + action.Quote(action.Shorten(strings.TrimSpace(c.Message), 1000))
}

func named(all []container, name string) container {
	if at := slices.IndexFunc(all, func(c container) bool { return c.Name == name }); at >= 0 {
		return all[at]
	}
	return container{}
}

func (c *cluster) pod(ctx context.Context, m *machine) (p pod, _ error) {
	err := c.get(ctx, m.pod(), &p)
	return p, backend.UnlessMissing(err)
}

func (p *pod) role() string { return p.Metadata.Labels[roleLabel] }

func (p *pod) runs() bool {
	return p.ended() == "" && named(p.Status.ContainerStatuses, guestContainer).State.Running != nil
}

// ended says why a Pod will not run, or run again. It is empty while there is hope.
func (p *pod) ended() string {
	for _, c := range p.Status.Conditions {
		if c.Type == "DisruptionTarget" && c.Status == "True" && p.Metadata.DeletionTimestamp != "" {
			return c.String()
		}
	}
	switch {
	case p.Metadata.UID == "" || p.Metadata.DeletionTimestamp != "":
		return "it was deleted"
	case p.Status.Phase == "Failed" && p.Status.Reason != "":
		return p.Status.String()
	}
	for _, c := range slices.Concat(p.Status.InitContainerStatuses, p.Status.ContainerStatuses) {
		if end := c.State.Terminated; end != nil && (end.ExitCode != 0 || c.Name == guestContainer) {
			return fmt.Sprintf("its container %s ended with code %d, %s", c.Name, end.ExitCode, end)
		}
		// A kubelet that is asked for many images at once refuses some, and tries them again.
		if wait := c.State.Waiting; wait != nil && slices.Contains(hopeless, wait.Reason) && !strings.Contains(wait.Message, "QPS exceeded") {
			return wait.String()
		}
	}
	if p.Status.Phase == "Failed" || p.Status.Phase == "Succeeded" {
		return "its phase is " + p.Status.Phase
	}
	return ""
}

var hopeless = []string{"ErrImagePull", "ImagePullBackOff", "InvalidImageName", "CreateContainerConfigError", "CreateContainerError", "RunContainerError"}

// await waits for a new Pod to run. It bears for a while with what may pass, such as a lack of room.
func (c *cluster) await(ctx context.Context, m *machine, patience time.Duration) (p pod, _ error) {
	began := time.Now()
	judged := began
	err := poll.Until(ctx, pollInterval, func() (_ bool, err error) {
		if p, err = c.pod(ctx, m); err != nil || p.runs() {
			return true, err
		}
		why := p.ended()
		if why == "" && time.Since(judged) > patience {
			judged = time.Now()
			complaint, working := c.complaint(ctx, m, &p)
			if time.Since(began) > max(startTime, patience) {
				why = cmp.Or(complaint, fmt.Sprintf("it is still %s after %v", p.Status.Phase, time.Since(began).Round(time.Minute)))
			} else if !working {
				why = complaint
			}
		}
		if why == "" {
			return false, nil
		}
		next := "remove that cause in the cluster, or change the computer's size or the kubernetes_ settings; then try again"
		if strings.Contains(why, "ImagePull") {
			next = "check that `cubicle image push` has put it there, and that the nodes may pull from that registry"
		}
		return true, action.Errorf(action.Failed, "the Pod %s/%s did not start: %s", c.namespace, m.name(), why).Then("%s", next)
	})
	return p, err
}

type event struct {
	cause
	Type           string
	InvolvedObject struct{ UID, Kind string }
}

// complaint returns what the cluster holds against a Pod that waits, and whether it is getting on all the same.
func (c *cluster) complaint(ctx context.Context, m *machine, p *pod) (_ string, working bool) {
	unplaced := p.Spec.NodeName == ""
	var said []string
	for _, condition := range p.Status.Conditions {
		if condition.Type == "PodScheduled" && condition.Status == "False" {
			said = append(said, condition.String())
		}
	}
	var events struct{ Items []event }
	// Without events, the Pod's own status must do.
	_ = c.do(ctx, c.request(http.MethodGet, "events").Param("fieldSelector", "involvedObject.name="+m.name()), nil, &events)
	for _, e := range events.Items {
		ofClaim := e.InvolvedObject.Kind == "PersistentVolumeClaim"
		switch {
		case ofClaim && !unplaced, !ofClaim && e.InvolvedObject.UID != p.Metadata.UID, e.Reason == "FailedScheduling":
		case e.Reason == "Pulling" || e.Reason == "Pulled" || unplaced && (e.Reason == "TriggeredScaleUp" || e.Reason == "Nominated"):
			working = true
		case e.Type == "Warning" || e.Reason == "FailedBinding":
			said = append(said, e.String())
		}
	}
	return strings.Join(said[:min(len(said), 3)], "; "), working
}
