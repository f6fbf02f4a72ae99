package action

import "fmt"

// PageRequest is a request that a page made, without its credentials.
type PageRequest struct {
	ID     string `json:"id"`
	Tab    string `json:"tab"`
	Method string `json:"method"`
	URL    string `json:"url"`
	// Type is the browser's word, such as Document, Fetch or Image.
	Type string `json:"type"`
	// Status is 0 until there is an answer. Error says why there is none, or why it broke off.
	Status int    `json:"status,omitempty"`
	Error  string `json:"error,omitempty"`

	// The rest is given only for a request that is asked for by its id.
	RequestHeaders  []NameValue `json:"request_headers,omitempty"`
	RequestBody     string      `json:"request_body,omitempty"`
	ResponseHeaders []NameValue `json:"response_headers,omitempty"`
	ResponseBody    string      `json:"response_body,omitempty"`
}

// Text is one line, followed by the headers and bodies if there are any.
func (r PageRequest) Text() string {
	outcome := "no answer yet"
	switch {
	case r.Error != "" && r.Status != 0:
		outcome = fmt.Sprint(r.Status, ", then ", r.Error)
	case r.Error != "":
		outcome = r.Error
	case r.Status != 0:
		outcome = fmt.Sprint(r.Status)
	}
	var out lines
	out.addf("%s %s %s %s: %s (%s)", r.ID, r.Tab, r.Method, Quote(r.URL), outcome, r.Type)
	out.add(ifSet("Request headers:\n%s", indent(headerLines(r.RequestHeaders))))
	out.add(ifSet("Request body:\n%s", indent(r.RequestBody)))
	out.add(ifSet("Response headers:\n%s", indent(headerLines(r.ResponseHeaders))))
	out.add(ifSet("Response body:\n%s", indent(r.ResponseBody)))
	return out.String()
}

func headerLines(headers []NameValue) string {
	var out lines
	for _, h := range headers {
		out.add(h.Name + ": " + h.Value)
	}
	return out.String()
}
