package synthetic

import (
	"cmp"
	"fmt"
	"math"
	"time"

	"longhaul/internal/row"
	"longhaul/internal/site"
	"longhaul/internal/tcpmath"
	"longhaul/internal/unit"
)

// testOffset is how far into each hour the direction tests a profile.
func (d heading) testOffset(profile string) time.Duration {
	minute := 20 + d.index%5*4
	if d.back {
		minute++
	}
	if profile == Single {
		minute += 2
	}
	return time.Duration(minute)*time.Minute + time.Second
}

// underTest reports whether pings sent at a time meet one of the path's scheduled tests.
func (l link) underTest(at time.Time) bool {
	past := at.Sub(at.Truncate(time.Hour)) + time.Second - l.headings()[0].testOffset(Bulk)
	return past >= 0 && past < 4*time.Minute && !l.own.Paused.Holds(at) && !l.own.Busy.Holds(at)
}

// receiveBuffer is the most that autotuning gives a stream at the receiver.
func (d heading) receiveBuffer(at time.Time) unit.Size {
	if !d.back && !d.own.Tuning.IsZero() && at.Before(d.own.Tuning) {
		return SmallBuffer
	}
	return LargeBuffer
}

func (d heading) scheduledTest(name string, at time.Time) row.Row {
	r := d.test(name, *d.site.Profiles[name], at)
	skipped := row.Throughput{Attempt: r.Attempt, Protocol: r.Protocol, Profile: name, Streams: r.Streams, Congestion: r.Congestion}
	switch {
	case d.own.Paused.Holds(at):
		skipped.Outcome = row.Outcome{Status: row.Paused, Detail: "tests are paused"}
	case d.own.Busy.Holds(at):
		skipped.Outcome = row.Outcome{Status: row.Busy, Detail: d.Far + " is running another test"}
	case r.OK():
		return r
	}
	return skipped
}

// test gets the lesser of what the path has free and what the windows allow. Its verdict is the real one, from made-up evidence.
func (d heading) test(name string, profile site.Profile, at time.Time) row.Throughput {
	const mss, samples = 1448, 10
	draw := d.noise(name+d.direction().String(), at)
	around := func(level, spread float64) (values []float64) {
		for range samples {
			values = append(values, *rounded(level * (1 + spread*draw.NormFloat64())))
		}
		return values
	}
	delay, queue, _ := d.roundTrip(at)
	idle, free := delay+queue+0.3, float64(d.Capacity)*d.Share*(1-d.sag(at))
	if d.slumped(at) {
		free *= SlumpShare
	}
	window := float64(cmp.Or(2*profile.Window, d.receiveBuffer(at)))
	offered := float64(profile.Streams) * window * 8 / (idle / 1000)
	rate := math.Round(min(min(free, offered)*(1+Noise*draw.NormFloat64()), 0.94*float64(d.Capacity)))
	// Only a test that fills the path builds a queue. One that loss holds back has an unsteady rate.
	loaded, resentPart, waitingPct, swing := idle*1.003, 0.0, 0.0, 0.02
	switch {
	case offered < free:
		waitingPct = 90
	case free > 0.85*float64(d.Capacity):
		loaded, resentPart = idle*(1+min(offered/free-1, 0.3+0.01*float64(profile.Streams))), 0.0004
	default:
		resentPart, swing = max(d.lossPct(at)/100, 0.001), 0.25
	}
	seconds, inFlight := profile.Duration.Std().Seconds(), rate/8*loaded/1000
	resent := int64(rate / 8 * seconds / mss * resentPart)
	r := row.Throughput{
		Attempt: d.attempt(at), Protocol: "tcp", Profile: name, Streams: profile.Streams, WindowBytes: int64(profile.Window), Congestion: profile.Congestion,
		Fingerprint: fmt.Sprintf("%08x", int64(window)+int64(profile.Streams)), BPS: &rate, Retransmits: &resent,
		LinkBytes: new(int64(rate / 8 * (seconds + 2))), LinkSeconds: new(seconds + 2),
	}
	tcpmath.Explain(&r, tcpmath.Evidence{
		Streams: profile.Streams, Congestion: profile.Congestion, MSS: mss, Window: profile.Window, Capacity: d.Capacity,
		Rate: unit.Rate(rate), Sent: unit.Rate(rate), Seconds: seconds, Retransmits: &resent,
		Idle:     tcpmath.Pings{Sent: samples, RTTs: around(idle, 0.001)},
		Loaded:   tcpmath.Pings{Sent: samples + lost(draw, samples, 100*resentPart), RTTs: around(loaded, 0.2*(loaded-idle)/loaded)},
		Sender:   tcpmath.Host{Name: r.Src, CPUPct: *rounded(1 + rate/1e8), SendMax: LargeBuffer},
		Receiver: tcpmath.Host{Name: r.Dst, CPUPct: *rounded(2 + rate/5e7), ReceiveMax: d.receiveBuffer(at)},
		Sending: &tcpmath.Sending{
			Limited: &tcpmath.Limited{ReceiveWindowPct: waitingPct}, Buffer: LargeBuffer, MinRTTMs: delay,
			Rate: around(rate, swing), RTTMs: around(loaded, 0.002), Cwnd: around(inFlight*(1+waitingPct/100), 0.05),
			PeerWindow: around(window*float64(profile.Streams), 0), Resent: around(float64(resent)/samples, 0),
		},
		Receiving: &tcpmath.Receiving{Buffer: unit.Size(window), MinRTTMs: delay},
	}, d.distance())
	return r
}

// sweep gives the tests of three rounds of the site's grid that fall on a day.
func (l link) sweep(day Span) []row.Row {
	if l.own.Sweep.IsZero() {
		return nil
	}
	var rows []row.Row
	grid, at := l.site.Sweeps[SweepName], l.own.Sweep.Add(15*time.Second)
	for range 3 {
		for _, streams := range grid.Streams {
			for _, window := range grid.Window {
				for _, d := range l.headings() {
					if at = at.Add(20 * time.Second); !day.Holds(at) {
						continue
					}
					profile := site.DefaultProfile()
					profile.Streams, profile.Window, profile.Congestion = streams, window, "cubic"
					r := d.test(SweepName, profile, at)
					r.Trigger = row.Sweep
					rows = append(rows, r)
				}
			}
		}
	}
	return rows
}
