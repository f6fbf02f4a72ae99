package egress

import (
	"context"
	"fmt"
	"io"
	"net"
	"net/netip"
	"net/url"
	"slices"
	"strings"
	"testing"

	"github.com/cubicle-computer/cubicle/action"
)

// recorder is a network that exists only as a list of what was asked of it.
type recorder struct {
	*Guard
	names     map[string]string
	events    []string
	announced int
	proxy     *url.URL
	dial      func(address string) (net.Conn, error)
}

const ownAddress = "203.0.113.9"

func newRecorder(t *testing.T, ceiling, limit string) *recorder {
	r := &recorder{names: map[string]string{"a.test": "203.0.113.1", "b.a.test": "203.0.113.2"}}
	r.Guard = NewGuard(Outside{
		Lookup: func(_ context.Context, name string) (addrs []netip.Addr, _ error) {
			r.events = append(r.events, "lookup "+name)
			for text := range strings.FieldsSeq(r.names[name]) {
				addrs = append(addrs, netip.MustParseAddr(text))
			}
			return addrs, nil
		},
		Dial: func(_ context.Context, address string) (net.Conn, error) {
			r.events = append(r.events, "dial "+address)
			if r.dial != nil {
				return r.dial(address)
			}
			conn, _ := net.Pipe()
			return conn, nil
		},
		Own:   func() ([]netip.Addr, error) { return []netip.Addr{netip.MustParseAddr(ownAddress)}, nil },
		Proxy: func(*url.URL) (*url.URL, error) { return r.proxy, nil },
	}, func(action.Host) { r.announced++ })
	r.Set(mustParse(t, ceiling), mustParse(t, limit))
	return r
}

// try returns what happened outside, and then the error's code.
func (r *recorder) try(address string) string {
	r.events = nil
	if _, err := r.Dial(context.Background(), address); err != nil {
		r.events = append(r.events, string(action.AsError(err).Code))
	}
	return strings.Join(r.events, ", ")
}

const denied = string(action.Denied)

func TestWhatPoliciesLetOut(t *testing.T) {
	const direct = "lookup a.test, dial 203.0.113.1:443"
	for _, c := range [][4]string{
		{"on", "on", "A.test.:443", direct},
		{"off", "on", "a.test:443", denied},
		{"on", "off", "a.test:443", denied},
		{"off", "a.test", "a.test:443", denied},
		{"a.test:400-500", "*:443", "a.test:443", direct},
		{"a.test:80", "on", "a.test:443", denied},
		{"a.test", "on", "b.a.test:443", denied},
		{"a.test", "on", "203.0.113.1:443", denied},
		{"*.a.test", "on", "a.test:443", denied},
		{"*.a.test", "on", "ba.test:443", denied},
		{"*.a.test", "on", "b.a.test:1", "lookup b.a.test, dial 203.0.113.2:1"},
		{"on,!a.test", "on", "a.test:443", denied},
		{"on", "on,!203.0.113.0/24", "a.test:443", "lookup a.test, " + denied},
		{"on", "on", HostName + ":80", denied},
		{"*.internal,*:80", "on", HostName + ":80", denied},
		{HostName + ":80", "on", HostName + ":81", denied},
		{HostName + ":80", "on", HostName + ":80", "dial 127.0.0.1:80"},
		{HostName + ":80", "*:443", HostName + ":80", denied},
		{"on,127.0.0.0/8", "on", "127.0.0.1:80", denied},
		{"on", "on", "x.localhost:80", denied},
		{"0.0.0.0/0", "on", "10.0.0.1:80", denied},
		{"10.0.0.0/8", "on", "10.0.0.1:80", "dial 10.0.0.1:80"},
		{"on", "10.0.0.1", "10.0.0.1:80", denied},
		{"on", "on", "0x7f.1:80", "invalid_argument"},
		{"on", "on", "*.test:80", "invalid_argument"},
		{"on", "on", "a.test", "invalid_argument"},
		{"on", "on", "a.test\r\nx:80", "invalid_argument"},
	} {
		if got := newRecorder(t, c[0], c[1]).try(c[2]); got != c[3] {
			t.Errorf("%q gave %q", c, got)
		}
	}
}

func TestNearAddressesNeedARule(t *testing.T) {
	for text := range strings.FieldsSeq(ownAddress + ` ::ffff:` + ownAddress + ` 127.0.0.1 0.0.0.0 :: ::1 ` +
		`10.9.8.7 172.31.0.1 192.168.1.1 100.64.0.1 169.254.169.254
		169.254.1.1 168.63.129.16 198.18.0.2 224.0.0.1 255.255.255.255 fe80::1 fd00:ec2::254 fc00::1 ff02::1 ::ffff:127.0.0.1 ::ffff:10.0.0.1
		::10.0.0.1 64:ff9b::a9fe:a9fe 64:ff9b::7f00:1 64:ff9b:1::1 2002:c0a8:101::1 2001::1`) {
		for _, policy := range []string{"on", "near.test,on"} {
			r := newRecorder(t, policy, "on")
			r.names["near.test"] = text
			for _, address := range []string{net.JoinHostPort(text, "80"), "near.test:80"} {
				if got := strings.TrimPrefix(r.try(address), "lookup near.test, "); got != denied {
					t.Errorf("%s as %s gave %q", text, address, got)
				}
			}
			// The rule that a refusal offers must be enough.
			if refusal := r.Report(0)[1]; refusal.Rule != "" {
				wider, err := mustParse(t, policy).Amend(refusal.Rule, false)
				r.Set(wider, On)
				if err != nil || strings.Contains(r.try("near.test:80"), denied) {
					t.Errorf("%s is still refused under %s: %v", text, wider, err)
				}
			} else if !strings.Contains(refusal.Reason, HostName) {
				t.Errorf("%s has no way on: %+v", text, refusal)
			}
		}
	}
}

func TestOnlyCheckedAddressesAreDialled(t *testing.T) {
	r := newRecorder(t, "on", "on")
	r.names["mixed.test"] = "2001:db8::1 10.0.0.1 203.0.113.1"
	r.dial = func(string) (net.Conn, error) { return nil, io.ErrClosedPipe }
	if got, want := r.try("mixed.test:80"), "lookup mixed.test, dial 203.0.113.1:80, dial [2001:db8::1]:80, unavailable"; got != want {
		t.Errorf("got %s", got)
	}
}

func TestChangeClosesWhatItForbids(t *testing.T) {
	r := newRecorder(t, "on", "on")
	r.try("b.a.test:80")
	conn, _ := r.Dial(t.Context(), "a.test:80")
	if closed := r.Set(On, mustParse(t, "*.a.test")); closed != 1 || len(r.open) != 1 {
		t.Errorf("%d closed, %d open", closed, len(r.open))
	}
	if _, err := conn.Read(make([]byte, 1)); err == nil {
		t.Error("the connection still reads")
	}
	if report := r.Report(r.Mark()); len(report) != 1 || !report[0].Narrowed {
		t.Errorf("the report is %+v", report)
	}
	// This change comes while the connection is being made.
	r.dial = func(string) (net.Conn, error) {
		r.Set(Policy{}, On)
		conn, _ := net.Pipe()
		return conn, nil
	}
	if got := r.try("b.a.test:81"); !strings.HasSuffix(got, denied) || len(r.open) != 0 {
		t.Errorf("got %s, with %d open", got, len(r.open))
	}
}

func TestReports(t *testing.T) {
	r := newRecorder(t, "off", "on")
	long := r.Mark()
	r.try("a.test:80")
	r.try("a.test:80")
	for i, want := range []int{1, 0} {
		if got := r.Report(r.Mark()); len(got) != want {
			t.Errorf("call %d heard of %+v", i, got)
		}
	}
	if got := r.Report(long); len(got) != 1 || got[0].Count != 2 || r.announced != 1 {
		t.Errorf("the call that was under way heard of %+v, and %d were announced", got, r.announced)
	}
	r.try("a.test:80")
	r.Set(On, On)
	if len(r.Report(r.Mark())) != 0 {
		t.Error("a refusal that is out of date was reported")
	}
}

func TestAGuestIsBounded(t *testing.T) {
	r := newRecorder(t, "a.test", "on")
	var outcomes []string
	for port := range maxConnections + 1 {
		r.try(fmt.Sprint("b.test:", port+1))
		outcomes = append(outcomes, r.try("a.test:80"))
	}
	if at := slices.Index(outcomes, "unavailable"); at != maxConnections || len(r.Hosts()) != maxHosts || r.announced != maxAnnounced {
		t.Errorf("connection %d failed; %d hosts are kept; %d were announced", at, len(r.Hosts()), r.announced)
	}
}
