package kubernetes

import (
	"context"
	"fmt"
	"net/http"
	"strings"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/backend"
	"github.com/cubicle-computer/cubicle/internal/doctor"
)

// rights are all that the backend needs in its namespace, by resource.
var rights = [][2]string{
	{"pods", "create get list patch delete"}, {"pods/exec", "create get"}, {"persistentvolumeclaims", "create get delete"},
	{"events", "list"}, {"networkpolicies", "get"},
}

// examine tries what starting a computer would do, and changes nothing. A check that depends on a failed one is left out.
func (b *Backend) examine(ctx context.Context, spec backend.Spec) (all []doctor.Finding) {
	passes := func(name, detail string, problem error) bool {
		all = append(all, doctor.Outcome(name, detail, problem))
		return problem == nil
	}
	image, err := b.lookUp(ctx, spec.Template)
	spec.Image = image
	if !strings.Contains(image, "@") {
		image += ", unchecked: the registry does not answer this host"
	}
	hasImage := passes("image", image, err)

	c, err := b.connect()
	var version struct{ GitVersion string }
	if err == nil {
		err = c.do(ctx, c.client.Get().AbsPath("/version"), nil, &version)
	}
	if err != nil {
		passes("cluster", "", err)
		return all
	}
	passes("cluster", fmt.Sprintf("Kubernetes %s at %s, namespace %s", version.GitVersion, c.config.Host, c.namespace), nil)
	if !passes("rights", "the daemon may do all that it needs to", c.checkRights(ctx)) {
		return all
	}
	detail := "each Pod is taken off the cluster's network, besides the NetworkPolicy " + policyName
	if b.opts.TrustPolicy {
		detail = "only the NetworkPolicy " + policyName + " confines computers, and nothing here shows that the cluster enforces it"
	}
	if err = c.checkPolicy(ctx); action.Is(err, action.NotFound) {
		if may, _ := c.may(ctx, "create", "networkpolicies"); may {
			err = nil // The first launch makes it.
		} else {
			err = action.Errorf(action.NotReady, "the NetworkPolicy %s is missing from the namespace %s", policyName, c.namespace).Then(applyAccess)
		}
	}
	passes("network", detail, err)
	if hasImage {
		passes("admission", "the cluster would admit a computer's Pod and claim", b.rehearse(ctx, c, spec))
	}
	return all
}

func (b *Backend) rehearse(ctx context.Context, c *cluster, spec backend.Spec) error {
	if err := b.refusal(); err != nil {
		return err
	}
	m := machine{id: "doctor"}
	if err := c.do(ctx, c.request(http.MethodPost, "persistentvolumeclaims").Param("dryRun", "All"), b.claimManifest(m), nil); err != nil {
		return err
	}
	return c.do(ctx, c.request(http.MethodPost, "pods").Param("dryRun", "All"), b.computerManifest(m, spec), nil)
}

func (c *cluster) checkRights(ctx context.Context) error {
	var lacking []string
	for _, right := range rights {
		for verb := range strings.FieldsSeq(right[1]) {
			if may, err := c.may(ctx, verb, right[0]); err != nil {
				return err
			} else if !may {
				lacking = append(lacking, verb+" "+right[0])
			}
		}
	}
	if lacking == nil {
		return nil
	}
	return action.Errorf(action.NotReady, "in the namespace %s, the daemon may not %s", c.namespace, strings.Join(lacking, ", ")).
		Then(applyAccess + ", and bind its Role to this user")
}

func (c *cluster) may(ctx context.Context, verb, what string) (bool, error) {
	resource, part, _ := strings.Cut(what, "/")
	asked := object{"namespace": c.namespace, "verb": verb, "resource": resource, "subresource": part}
	if resource == "networkpolicies" {
		asked["group"], asked["name"] = "networking.k8s.io", policyName
	}
	var review struct{ Status struct{ Allowed bool } }
	err := c.do(ctx, c.client.Post().AbsPath("/apis/authorization.k8s.io/v1/selfsubjectaccessreviews"),
		object{"spec": object{"resourceAttributes": asked}}, &review)
	return review.Status.Allowed, err
}
