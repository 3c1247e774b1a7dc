package throughput

import (
	"cmp"

	"longhaul/internal/row"
	"longhaul/internal/site"
	"longhaul/internal/tcpmath"
	"longhaul/probes/iperf3"
)

// Observation is all that was seen of one test, not yet judged.
type Observation struct {
	test    Test
	attempt row.Attempt
	command []string
	printed []byte
	run     iperf3.Run

	idle, loaded tcpmath.Pings
	near         Evidence
	// far is nil for a plain server, and where an agent's answer was lost.
	far   *Evidence
	agent bool
}

// directions lists what the test carries, in the order of iperf3's transfers.
func (t Test) directions() []site.Direction {
	if t.Profile.Bidirectional {
		return t.Direction.Path.Directions()
	}
	return []site.Direction{t.Direction}
}

// Rows judges the test.
func (o Observation) Rows() []row.Row {
	var rows []row.Row
	for i, direction := range o.test.directions() {
		r := o.begin(direction)
		if r.OK() {
			tcpmath.Explain(&r, o.evidence(&r, i), direction.Path.Distance)
		}
		rows = append(rows, r)
	}
	if o.command != nil {
		rows = append(rows, row.OutputOf(o.attempt, "iperf3", o.command, o.printed))
	}
	return rows
}

// Evidence is what the verdict on each direction rests on, or the reason why the test failed.
func (o Observation) Evidence() ([]tcpmath.Evidence, error) {
	if err := o.run.Err(); err != nil {
		return nil, err
	}
	var all []tcpmath.Evidence
	for i, direction := range o.test.directions() {
		all = append(all, o.evidence(new(o.begin(direction)), i))
	}
	return all, nil
}

func (o Observation) begin(direction site.Direction) row.Throughput {
	profile := o.test.Profile
	r := row.Throughput{
		Attempt: o.attempt, Protocol: profile.Protocol, Profile: o.test.ProfileName, ToolVersion: o.run.Version,
		Streams: profile.Streams, WindowBytes: int64(profile.Window), Congestion: profile.Congestion, Bidirectional: profile.Bidirectional,
	}
	r.Direction, r.Outcome = direction.Direction, o.run.Outcome
	// Without an agent's answer the hash would differ, and so look like a change of settings.
	if r.OK() && (o.far != nil || !o.agent) {
		r.Fingerprint = hash(profile, o.near.Settings, cmp.Or(o.far, &Evidence{}).Settings)
	}
	return r
}

func (o Observation) evidence(r *row.Throughput, index int) tcpmath.Evidence {
	direction := o.test.directions()[index]
	e := record(r, o.run, o.run.Transfers[index])
	e.Idle, e.Loaded, e.Capacity = o.idle, o.loaded, direction.Capacity()
	e.Window, e.Cap = o.test.Profile.Window, o.test.Profile.Rate
	sender, receiver := &o.near, cmp.Or(o.far, &Evidence{})
	if direction.IsBack() {
		sender, receiver = receiver, sender
	}
	e.Sender, e.Receiver = sender.host(e.Sender), receiver.host(e.Receiver)
	e.Sending, e.Receiving = cmp.Or(sender.Sending, e.Sending), cmp.Or(receiver.Receiving, e.Receiving)
	return e
}

// host adds what iperf3 said of this end to what it saw itself.
func (e Evidence) host(reported tcpmath.Host) tcpmath.Host {
	e.Host.Name, e.Host.CPUPct = reported.Name, reported.CPUPct
	return e.Host
}
