package browser

import (
	"context"
	"slices"
)

// domNode is the protocol's description of a node.
type domNode struct {
	BackendNodeID         int
	ShadowRootType        string
	Children, ShadowRoots []domNode
}

func (n domNode) closedRoots() (ids []int) {
	if n.ShadowRootType == "closed" {
		ids = append(ids, n.BackendNodeID)
	}
	for _, inner := range slices.Concat(n.ShadowRoots, n.Children) {
		ids = append(ids, inner.closedRoots()...)
	}
	return ids
}

// openDeclaredRoots hands our scripts the closed shadow roots that the frame's HTML declares, and reports whether there were any.
// The parser makes those without a call that the probe could wrap, so only the protocol shows them.
func (f *frame) openDeclaredRoots(ctx context.Context) (opened bool) {
	if !f.declaresClosedRoots(ctx) {
		return false
	}
	t := f.tab
	const group = "declared roots"
	defer t.pipe.send(f.session, "Runtime.releaseObjectGroup", params{"objectGroup": group}, nil)

	var document evaluation
	var described struct{ Node domNode }
	err := t.ask(ctx, f.session, "Runtime.evaluate", params{"expression": "document", "contextId": f.context, "objectGroup": group}, &document)
	if err == nil {
		err = t.ask(ctx, f.session, "DOM.describeNode", params{"objectId": document.Result.ObjectID, "depth": -1, "pierce": true}, &described)
	}
	if err != nil {
		return false
	}
	for _, id := range described.Node.closedRoots() {
		var root struct{ Object remote }
		err := t.ask(ctx, f.session, "DOM.resolveNode", params{"backendNodeId": id, "executionContextId": f.context, "objectGroup": group}, &root)
		if err == nil {
			adopt := params{"objectId": root.Object.ObjectID, "functionDeclaration": "function () { cubicle.adoptRoot(this) }"}
			t.pipe.send(f.session, "Runtime.callFunctionOn", adopt, nil)
			opened = true
		}
	}
	return opened
}

// declaresClosedRoots searches the frame's source, once. That is far cheaper than a description of all its nodes.
func (f *frame) declaresClosedRoots(ctx context.Context) bool {
	t := f.tab
	var request string
	t.browser.mu.Lock()
	for id, unsearched := range t.unsearched {
		if t.frames[id] == f {
			request = unsearched
			delete(t.unsearched, id)
		}
	}
	t.browser.mu.Unlock()
	if request == "" {
		return false
	}

	var matches struct{ Result []struct{} }
	search := params{"requestId": request, "query": `shadowrootmode\s*=\s*["']?closed`, "isRegex": true}
	return t.ask(ctx, f.session, "Network.searchInResponseBody", search, &matches) == nil && len(matches.Result) > 0
}
