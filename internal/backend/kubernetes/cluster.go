package kubernetes

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"strings"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/serializer"
	"k8s.io/apimachinery/pkg/types"
	_ "k8s.io/client-go/plugin/pkg/client/auth/oidc" // A kubeconfig may name it as its auth-provider.
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"

	"github.com/cubicle-computer/cubicle/action"
)

// requestTime bounds one request, which an admission webhook may hold for 30 s.
const requestTime = 45 * time.Second

// object is a part of a request outside the core API group, whose types client-go compiles anyway.
// The other groups' types would add 1.4 s of CPU time to the first start's compile, for two small requests.
type object = map[string]any

// cluster is one namespace of an API server.
type cluster struct {
	config             *rest.Config
	client             *rest.RESTClient
	context, namespace string
	// forget makes the next call read the kubeconfig again.
	forget func()
}

// connect finds the cluster as kubectl would, or else as a Pod does. It sends nothing.
func (b *Backend) connect() (*cluster, error) {
	if c := b.cluster.Load(); c != nil {
		return c, nil
	}
	held, err := b.held()
	if err != nil {
		return nil, err
	}
	if held.Namespace != "" && held.Namespace != b.opts.Namespace {
		return nil, action.Errorf(action.Invalid, "this home's computers are in the namespace %s, not %s", held.Namespace, b.opts.Namespace).
			Then("set kubernetes_namespace back, or use another home")
	}
	// Switching kubectl's context must not take the computers away.
	c := &cluster{context: cmp.Or(b.opts.Context, held.Context), namespace: b.opts.Namespace}
	rules := clientcmd.NewDefaultClientConfigLoadingRules()
	rules.ExplicitPath, rules.MigrationRules = b.opts.Kubeconfig, nil
	loader := clientcmd.NewNonInteractiveDeferredLoadingClientConfig(rules, &clientcmd.ConfigOverrides{CurrentContext: c.context})
	if c.config, err = loader.ClientConfig(); clientcmd.IsEmptyConfig(err) {
		return nil, action.Errorf(action.NotReady, "there is no kubeconfig that names a cluster, and this is no Pod").Then("set KUBECONFIG or kubernetes_config")
	}
	if err == nil {
		raw, _ := loader.RawConfig() // It has been read just now.
		c.context = cmp.Or(c.context, raw.CurrentContext)
		// The server has its own limit, and says when to try again.
		c.config.QPS, c.config.UserAgent = -1, "cubicle"
		c.config.NegotiatedSerializer = serializer.NewCodecFactory(runtime.NewScheme()).WithoutConversion()
		c.client, err = rest.UnversionedRESTClientFor(c.config)
	}
	if err != nil {
		return nil, action.Errorf(action.NotReady, "the kubeconfig cannot be used: %v", err).Then("correct it, or kubernetes_config and kubernetes_context")
	}
	c.forget = func() { b.cluster.CompareAndSwap(c, nil) }
	b.cluster.Store(c)
	return c, nil
}

// request addresses a path within the namespace, such as pods/NAME.
func (c *cluster) request(method, path string) *rest.Request {
	group := "/api/v1"
	if strings.HasPrefix(path, "networkpolicies") {
		group = "/apis/networking.k8s.io/v1"
	}
	return c.client.Verb(method).AbsPath(group, "namespaces", c.namespace, path)
}

func (c *cluster) get(ctx context.Context, path string, into any) error {
	return c.do(ctx, c.request(http.MethodGet, path), nil, into)
}

func (c *cluster) create(ctx context.Context, kind string, body, into any) error {
	// A request that is abandoned may still be carried out, after its caller has cleaned up.
	return c.do(context.WithoutCancel(ctx), c.request(http.MethodPost, kind).Param("fieldValidation", "Strict"), body, into)
}

// remove starts a deletion. With a uid, it spares a later thing of the same name.
func (c *cluster) remove(ctx context.Context, path string, uid types.UID) error {
	options := object{}
	if uid != "" {
		options["preconditions"] = object{"uid": uid}
	}
	if err := c.do(ctx, c.request(http.MethodDelete, path), options, nil); !action.Is(err, action.NotFound) && !action.Is(err, action.Exists) {
		return err
	}
	return nil
}

func (c *cluster) do(ctx context.Context, r *rest.Request, body, into any) error {
	if body != nil {
		text, _ := json.Marshal(body) // It holds plain values.
		r.Body(text)
	}
	bounded, cancel := context.WithTimeout(ctx, requestTime)
	defer cancel()
	reply, err := r.DoRaw(bounded)
	var refusal *apierrors.StatusError
	switch {
	case err == nil && into == nil:
		return nil
	case err == nil:
		return json.Unmarshal(reply, into)
	case errors.Is(ctx.Err(), context.Canceled):
		return context.Cause(ctx)
	case errors.As(err, &refusal):
		return c.refused(int(refusal.ErrStatus.Code), reply)
	}
	c.forget()
	return action.Errorf(action.Unavailable, "the cluster at %s does not answer: %v", c.config.Host, cmp.Or(errors.Unwrap(err), err)).
		Then("check that kubectl reaches it")
}

// refused passes on the server's own reason.
func (c *cluster) refused(status int, reply []byte) error {
	var said struct{ Message string }
	_ = json.Unmarshal(reply, &said) // A proxy's reply is not JSON.
	e := action.Errorf(action.Failed, "the cluster says: %s", action.Shorten(cmp.Or(said.Message, http.StatusText(status)), 1000))
	switch {
	case status == http.StatusNotFound:
		e.Code = action.NotFound
	case status == http.StatusConflict:
		e.Code = action.Exists
	case status == http.StatusUnauthorized:
		c.forget()
		return e.Then("sign in to the cluster again")
	case status >= http.StatusInternalServerError || status == http.StatusTooManyRequests:
		e.Code = action.Unavailable
		return e.Then("try again")
	case strings.Contains(said.Message, "exceeded quota"):
		e.Code = action.LimitExceeded
		return e.Then("stop or destroy another computer, or have the quota of the namespace %s raised", c.namespace)
	case strings.Contains(said.Message, "violates PodSecurity"):
		return e.Then("label the namespace as deploy/kubernetes/access.yaml does, or see kubernetes_trust_policy in docs/backends/kubernetes.md")
	}
	return e.Then("check the kubernetes_ settings")
}
