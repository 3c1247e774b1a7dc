package throughput

import (
	"math"
	"strconv"
	"strings"
	"time"

	"longhaul/internal/site"
	"longhaul/internal/unit"
)

const (
	// connectWait is how long a far end may take to answer at all.
	connectWait = 5 * time.Second
	// maxRampUp is enough for a geostationary hop.
	maxRampUp = 10 * time.Second
	// blindRampUp suits an intercontinental path, for when no ping is answered.
	blindRampUp = 3 * time.Second
	// longRTT is allowed for where the RTT is not known.
	longRTT = 300 * time.Millisecond
	// slack covers a lost SYN, and the draining of a deep queue at the end.
	slack = 10 * time.Second
)

// Longest is the time past which a test with this profile is stopped, at either end.
func Longest(profile site.Profile) time.Duration {
	return max(setUpTime(profile, longRTT)+RampUp(profile, longRTT), maxRampUp) + profile.Duration.Std() + slack
}

// setUpTime passes before the first data: iperf3 connects its streams one after the other.
func setUpTime(profile site.Profile, rtt time.Duration) time.Duration {
	connections := profile.Streams
	if profile.Bidirectional {
		connections *= 2
	}
	return time.Duration(3+connections) * rtt
}

// RampUp is the time left out at the start of a test, in the whole seconds that iperf3
// takes: 16 round trips, in which slow start fills 10 Gbit/s. An RTT of zero is one not known.
func RampUp(profile site.Profile, rtt time.Duration) time.Duration {
	switch {
	case profile.Protocol == "udp", rtt > 0 && rtt < 2*time.Millisecond:
		return 0
	case rtt == 0:
		return blindRampUp
	}
	return min(time.Duration(math.Ceil(16*rtt.Seconds()))*time.Second, maxRampUp)
}

func profileArguments(profile site.Profile, rampUp time.Duration) []string {
	var args []string
	add := func(flag string, value int64) {
		if value > 0 {
			args = append(args, flag, strconv.FormatInt(value, 10))
		}
	}
	add("--time", int64(math.Ceil(profile.Duration.Std().Seconds())))
	add("--omit", int64(rampUp.Seconds()))
	add("--parallel", int64(profile.Streams))
	add("--window", int64(profile.Window))
	add("--length", int64(writeSize(profile)))
	add("--bitrate", int64(streamRate(profile)))
	if profile.Affinity != "" {
		args = append(args, "--affinity", strings.Replace(profile.Affinity, "/", ",", 1))
	}
	if profile.Protocol == "udp" {
		return append(args, "--udp")
	}
	add("--set-mss", int64(profile.MSS))
	if profile.Congestion != "" {
		args = append(args, "--congestion", profile.Congestion)
	}
	return args
}

// streamRate is what iperf3 takes: it paces each stream on its own.
func streamRate(profile site.Profile) unit.Rate {
	return profile.Rate / unit.Rate(max(profile.Streams, 1))
}

// writeSize keeps a paced stream's writes to 10 ms of data. With iperf3's 128 KiB
// a slow one would send in bursts, and miss its rate by several percent.
func writeSize(profile site.Profile) unit.Size {
	if profile.WriteSize != 0 || profile.Rate == 0 || profile.Protocol == "udp" {
		return profile.WriteSize
	}
	return min(max(unit.Size(streamRate(profile)/8/100), 128), 128*unit.KiB)
}
