package kubernetes

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/backend"
	"github.com/cubicle-computer/cubicle/internal/sys/poll"
)

// startTime bounds a start that the cluster is working on, as by adding a node or pulling an image.
const startTime = 15 * time.Minute

// pod is one as the cluster has it. Without a UID, there is none.
type pod corev1.Pod

// cause quotes the message, since a guest can write its container's.
func cause(reason, message string) string {
	message = strings.TrimSpace(message)
	if message == "" {
		return reason
	}
	return reason + ": " + action.Quote(action.Shorten(message, 1000))
}

func stateOf(all []corev1.ContainerStatus, name string) corev1.ContainerState {
	for _, c := range all {
		if c.Name == name {
			return c.State
		}
	}
	return corev1.ContainerState{}
}

func (c *cluster) pod(ctx context.Context, m machine) (p pod, _ error) {
	err := c.get(ctx, m.pod(), &p)
	return p, backend.UnlessMissing(err)
}

func (p *pod) role() string { return p.Labels[roleLabel] }

func (p *pod) runs() bool {
	return p.ended() == "" && stateOf(p.Status.ContainerStatuses, guestContainer).Running != nil
}

// ended says why a Pod will not run, or run again. It is empty while there is hope.
func (p *pod) ended() string {
	for _, c := range p.Status.Conditions {
		if c.Type == "DisruptionTarget" && c.Status == "True" && p.DeletionTimestamp != nil {
			return cause(c.Reason, c.Message)
		}
	}
	switch {
	case p.UID == "" || p.DeletionTimestamp != nil:
		return "it was deleted"
	case p.Status.Phase == "Failed" && p.Status.Reason != "":
		return cause(p.Status.Reason, p.Status.Message)
	}
	for _, c := range slices.Concat(p.Status.InitContainerStatuses, p.Status.ContainerStatuses) {
		if end := c.State.Terminated; end != nil && (end.ExitCode != 0 || c.Name == guestContainer) {
			return fmt.Sprintf("its container %s ended with code %d, %s", c.Name, end.ExitCode, cause(end.Reason, end.Message))
		}
		// A kubelet that is asked for many images at once refuses some, and tries them again.
		if wait := c.State.Waiting; wait != nil && slices.Contains(hopeless, wait.Reason) && !strings.Contains(wait.Message, "QPS exceeded") {
			return cause(wait.Reason, wait.Message)
		}
	}
	if p.Status.Phase == "Failed" || p.Status.Phase == "Succeeded" {
		return "its phase is " + string(p.Status.Phase)
	}
	return ""
}

func (p *pod) lacksImage() bool {
	return slices.ContainsFunc(slices.Concat(p.Status.InitContainerStatuses, p.Status.ContainerStatuses), func(c corev1.ContainerStatus) bool {
		return c.State.Waiting != nil && (c.State.Waiting.Reason == "ErrImagePull" || c.State.Waiting.Reason == "ImagePullBackOff")
	})
}

var hopeless = []string{"ErrImagePull", "ImagePullBackOff", "InvalidImageName", "CreateContainerConfigError", "CreateContainerError", "RunContainerError"}

// await waits for a new Pod to run. It bears for a while with what may pass, such as a lack of room.
func (c *cluster) await(ctx context.Context, m machine, patience time.Duration) (p pod, _ error) {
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
		if p.lacksImage() {
			next = "check that `cubicle image push` has put it there, and that the nodes may pull from that registry"
		}
		return true, action.Errorf(action.Failed, "the Pod %s/%s did not start: %s", c.namespace, m.name(), why).Then("%s", next)
	})
	return p, err
}

// complaint returns what the cluster holds against a Pod that waits, and whether it is getting on all the same.
func (c *cluster) complaint(ctx context.Context, m machine, p *pod) (_ string, working bool) {
	unplaced := p.Spec.NodeName == ""
	var said []string
	for _, condition := range p.Status.Conditions {
		if condition.Type == "PodScheduled" && condition.Status == "False" {
			said = append(said, cause(condition.Reason, condition.Message))
		}
	}
	var events corev1.EventList
	// Without events, the Pod's own status must do.
	_ = c.do(ctx, c.request(http.MethodGet, "events").Param("fieldSelector", "involvedObject.name="+m.name()), nil, &events)
	for _, e := range events.Items {
		ofClaim := e.InvolvedObject.Kind == "PersistentVolumeClaim"
		switch {
		case ofClaim && !unplaced, !ofClaim && e.InvolvedObject.UID != p.UID, e.Reason == "FailedScheduling":
		case e.Reason == "Pulling" || e.Reason == "Pulled" || unplaced && (e.Reason == "TriggeredScaleUp" || e.Reason == "Nominated"):
			working = true
		case e.Type == "Warning" || e.Reason == "FailedBinding":
			said = append(said, cause(e.Reason, e.Message))
		}
	}
	return strings.Join(said[:min(len(said), 3)], "; "), working
}
