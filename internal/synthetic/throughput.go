package synthetic

import (
	"fmt"
	"math"
	"time"

	"longhaul/internal/row"
	"longhaul/internal/site"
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

// test gives the lesser of what the path has free and what the windows allow.
func (d heading) test(name string, profile site.Profile, at time.Time) row.Throughput {
	draw := d.noise(name+d.direction().String(), at)
	delay, queue, lossPct := d.roundTrip(at)
	idle, capacity := delay+queue+0.3, float64(d.Capacity)
	free := capacity * d.Share * (1 - d.sag(at))
	if d.slumped(at) {
		free *= SlumpShare
	}
	limit := row.LimitCapacity
	if free < 0.8*capacity {
		limit = row.LimitLoss
	}
	window := float64(d.receiveBuffer(at))
	if profile.Window != 0 {
		window = 2 * float64(profile.Window)
	}
	rate, offered := free, float64(profile.Streams)*window*8/(idle/1000)
	added := min(max(offered/free-1, 0.01), 0.3+0.01*float64(profile.Streams)) * idle * math.Exp(0.1*draw.NormFloat64())
	if offered < free {
		rate, limit = offered, row.LimitReceiveWindow
	}
	rate = min(rate*(1+Noise*draw.NormFloat64()), 0.99*capacity)
	seconds := profile.Duration.Std().Seconds()
	resent := math.Round(rate / 8 * seconds / 1448 * (d.lossPct(at)/100 + 0.002*added/idle))
	return row.Throughput{
		Attempt: d.attempt(at), Protocol: "tcp", Profile: name, Fingerprint: fmt.Sprintf("%08x", int64(window)+int64(profile.Streams)),
		Streams: profile.Streams, WindowBytes: int64(profile.Window), Congestion: profile.Congestion,
		BPS: new(math.Round(rate)), Retransmits: new(int64(resent)), CapacityBPS: &capacity, Limit: limit,
		LinkBytes: new(int64(rate / 8 * (seconds + 2))), LinkSeconds: new(seconds + 2),
		IdleRTTMedianMs: rounded(idle), IdleLossPct: new(0.0), LoadedRTTMedianMs: rounded(idle + added), LoadedLossPct: rounded(lossPct),
		QueueBytes: rounded(added / 1000 * rate / 8), BDPBytes: rounded(capacity / 8 * idle / 1000), BufferDelayPct: rounded(100 * added / idle),
		TransferTimeRatio: rounded(0.949 * capacity / rate), EfficiencyPct: rounded(100 * (1 - resent*1448/(rate/8*seconds+resent*1448))),
	}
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
