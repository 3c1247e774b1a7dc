package tuning

import (
	"cmp"
	"strconv"
	"strings"

	"longhaul/internal/row"
	"longhaul/internal/tcpmath"
	"longhaul/internal/unit"
)

// demand is the path that needs the largest buffer in one direction.
type demand struct {
	Need
	rate unit.Rate
	bdp  unit.Size
	// assumed says that the site file gives the path no capacity.
	assumed bool
}

func (a *audit) greatest(capacity func(Need) unit.Rate) (most demand) {
	for _, need := range a.Needs {
		d := demand{Need: need, rate: cmp.Or(capacity(need), min(a.speed(), topPath), fastPath), assumed: capacity(need) == 0}
		if d.bdp = tcpmath.BDP(d.rate, need.RTT); d.bdp > most.bdp {
			most = d
		}
	}
	return most
}

func (d demand) figures(has unit.Size) row.Figures {
	return row.Figures{
		"has": int64(has), "bdp": int64(d.bdp), "peer": d.Peer, "rate": float64(d.rate), "rtt": unit.Milliseconds(d.RTT), "assumed": d.assumed,
	}
}

func (a *audit) buffers() {
	receive := a.greatest(func(n Need) unit.Rate { return n.Receive })
	send := a.greatest(func(n Need) unit.Rate { return n.Send })
	a.autotuned("net.ipv4.tcp_rmem", receive)
	a.autotuned("net.ipv4.tcp_wmem", send)
	a.askable("net.core.rmem_max", receive)
	a.askable("net.core.wmem_max", send)
}

// autotuned judges the last of a setting's three values, and keeps the other two.
func (a *audit) autotuned(setting string, d demand) {
	values, has := strings.Fields(a.Settings[setting]), unit.Size(a.Settings.number(setting))
	if len(values) != 3 || has >= min(2*d.bdp, tcpmath.BufferFor(d.bdp)) {
		return
	}
	values[2] = decimalSize(tcpmath.BufferFor(d.bdp))
	severity, wording := row.SeverityAdvice, "tight_buffer"
	if has < d.bdp {
		wording = "small_buffer"
		if !d.assumed {
			severity = row.SeverityFault
		}
	}
	a.add(severity, setting, strings.Join(values, " "), wording, d.figures(has))
}

// askable judges the limit on a buffer that a program sets itself. Linux doubles what it grants.
func (a *audit) askable(setting string, d demand) {
	has, wanted := unit.Size(a.Settings.number(setting)), tcpmath.BufferFor(d.bdp)/2
	var widest Need
	for _, need := range a.Needs {
		if need.Window > widest.Window {
			widest = need
		}
	}
	switch {
	case has == 0:
	case has < widest.Window:
		a.add(row.SeverityFault, setting, decimalSize(max(wanted, widest.Window)), "window",
			row.Figures{"has": int64(has), "window": int64(widest.Window), "peer": widest.Peer})
	case has < min(d.bdp, wanted):
		a.add(row.SeverityAdvice, setting, decimalSize(wanted), "fixed_buffer", d.figures(has))
	}
}

func decimalSize(size unit.Size) string { return strconv.FormatInt(int64(size), 10) }
