package server

import (
	"cmp"
	"net"
	"net/netip"
	"regexp"
	"slices"
)

var virtualAdapter = regexp.MustCompile(`(?i)^(docker|br-|bridge|veth|virbr|vmnet|vbox|lxc|lxd|u?tun|tap|wg|zt|ppp|tailscale)|virtual|vmware|vpn`)

// adapter is one address of one network interface.
type adapter struct {
	name    string
	flags   net.Flags
	address netip.Addr
}

// LANAddresses lists the URLs of a listener, those that a phone in the same room
// most likely reaches first. It reads the interface list and sends nothing.
func LANAddresses(scheme string, listener netip.AddrPort) []string {
	var adapters []adapter
	interfaces, _ := net.Interfaces() // with none, the local address is still right
	for _, each := range interfaces {
		networks, _ := each.Addrs()
		for _, network := range networks {
			if prefix, err := netip.ParsePrefix(network.String()); err == nil {
				adapters = append(adapters, adapter{each.Name, each.Flags, prefix.Addr()})
			}
		}
	}
	return rankAddresses(scheme, listener, adapters)
}

// LocalAddress returns the address by which this computer reaches its own listener.
func LocalAddress(listener netip.AddrPort) string {
	if listener.Addr().IsUnspecified() {
		listener = netip.AddrPortFrom(netip.AddrFrom4([4]byte{127, 0, 0, 1}), listener.Port())
	}
	return listener.String()
}

func rankAddresses(scheme string, listener netip.AddrPort, adapters []adapter) []string {
	adapters = slices.DeleteFunc(adapters, func(a adapter) bool {
		return a.flags&net.FlagUp == 0 || a.flags&net.FlagRunning == 0 || !a.address.IsGlobalUnicast()
	})
	if !listener.Addr().IsUnspecified() || len(adapters) == 0 {
		return []string{scheme + "://" + LocalAddress(listener)}
	}
	slices.SortStableFunc(adapters, func(a, b adapter) int { return cmp.Compare(a.remoteness(), b.remoteness()) })
	urls := make([]string, len(adapters))
	for i, a := range adapters {
		urls[i] = scheme + "://" + netip.AddrPortFrom(a.address, listener.Port()).String()
	}
	return urls
}

func (a adapter) remoteness() int {
	switch {
	case a.flags&net.FlagPointToPoint != 0 || virtualAdapter.MatchString(a.name):
		return 3
	case a.address.Is6():
		return 2
	case !a.address.IsPrivate():
		return 1
	default:
		return 0
	}
}
