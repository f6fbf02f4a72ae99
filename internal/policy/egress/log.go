package egress

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"net"
	"os"
	"slices"
	"time"

	"github.com/cubicle-computer/cubicle/action"
)

const (
	maxHosts = 500
	// maxAnnounced bounds the refusals that are announced between two reports.
	maxAnnounced = 100
)

// Mark is a moment in a guard's record.
type Mark uint64

// log remembers the latest destinations.
type log struct {
	hosts map[string]*sighting
	// now counts the connections. Those up to told have been reported.
	now, told Mark
	announced int
}

type sighting struct {
	action.Host
	route route
	at    Mark
	// news is false once a change of policy has made a refusal out of date.
	news bool
}

// note records how an attempt ended.
func (g *Guard) note(r route, err error) action.Host {
	host := action.Host{Address: r.to.String(), Outcome: action.HostAllowed, Last: time.Now()}
	if why, ok := errors.AsType[*refusal](err); ok {
		host.Outcome, host.Reason, host.Rule, host.Narrowed = action.HostRefused, why.reason, why.allow, why.limited
	} else if err != nil {
		host.Outcome, host.Reason = action.HostFailed, cause(err)
	}
	g.mu.Lock()
	announce := g.log.add(host, r)
	g.mu.Unlock()
	if announce {
		g.refused(host)
	}
	return host
}

func (l *log) add(host action.Host, r route) (announce bool) {
	key := host.Outcome + host.Address
	old := cmp.Or(l.hosts[key], &sighting{})
	l.now++
	host.Count = old.Count + 1
	l.hosts[key] = &sighting{host, r, l.now, host.Outcome != action.HostAllowed}
	if failed := l.hosts[action.HostFailed+host.Address]; failed != nil && host.Outcome == action.HostAllowed {
		failed.news = false // A program that waits for a server has got through.
	}
	if len(l.hosts) > maxHosts {
		oldest := slices.MinFunc(slices.Collect(maps.Values(l.hosts)), byAge)
		delete(l.hosts, oldest.Outcome+oldest.Address)
	}
	if host.Outcome != action.HostRefused || old.news && old.at > l.told || l.announced == maxAnnounced {
		return false
	}
	l.announced++
	return true
}

func byAge(a, b *sighting) int { return cmp.Compare(a.at, b.at) }

// settle drops from the next report the refusals that would now be allowed.
func (l *log) settle(allowed func(route) bool) {
	for _, s := range l.hosts {
		if s.Outcome == action.HostRefused && allowed(s.route) {
			s.news = false
		}
	}
}

func (l *log) list(keep func(*sighting) bool) (hosts []action.Host) {
	for _, s := range slices.SortedFunc(maps.Values(l.hosts), byAge) {
		if keep(s) {
			hosts = append(hosts, s.Host)
		}
	}
	return hosts
}

// Mark returns the present moment.
func (g *Guard) Mark() Mark {
	g.mu.Lock()
	defer g.mu.Unlock()
	return g.log.now
}

// Report returns the refusals and failures since a mark, and the earlier ones that no report has had.
func (g *Guard) Report(since Mark) []action.Host {
	g.mu.Lock()
	defer g.mu.Unlock()
	if since = min(since, g.log.told); since == g.log.now {
		return nil
	}
	g.log.told, g.log.announced = g.log.now, 0
	return g.log.list(func(s *sighting) bool { return s.news && s.at > since })
}

// Since lists the destinations since a mark, whatever came of them, oldest first.
func (g *Guard) Since(mark Mark) []action.Host {
	g.mu.Lock()
	defer g.mu.Unlock()
	if mark == g.log.now {
		return nil
	}
	return g.log.list(func(s *sighting) bool { return s.at > mark })
}

// Hosts lists the latest destinations, oldest first.
func (g *Guard) Hosts() []action.Host { return g.Since(0) }

// cause words a failure without the host's addresses, or those of its name servers.
func cause(err error) string {
	dns, isDNS := errors.AsType[*net.DNSError](err)
	call, isCall := errors.AsType[*os.SyscallError](err)
	op, isOp := errors.AsType[*net.OpError](err)
	switch {
	case isDNS && dns.IsNotFound:
		return "there is no such host"
	case isDNS:
		return "the host cannot look the name up"
	case errors.Is(err, context.DeadlineExceeded) || errors.Is(err, os.ErrDeadlineExceeded):
		return "it did not answer in time"
	case isCall:
		return call.Err.Error()
	case isOp:
		return op.Err.Error()
	}
	return action.Shorten(err.Error(), 200)
}
