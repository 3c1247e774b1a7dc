package ping

import (
	"context"
	"strconv"
	"time"

	"longhaul/internal/site"
	"longhaul/probes"
)

// Burst pings a path's far node count times. It returns with the last answer,
// or with the samples so far when ctx ends, which is no error.
func Burst(ctx context.Context, path *site.Path, count int, period time.Duration) (Samples, error) {
	return pingHost(ctx, path, period, "-c", strconv.Itoa(count))
}

// Until pings a path's far node until ctx ends, which is no error.
func Until(ctx context.Context, path *site.Path, period time.Duration) (Samples, error) {
	return pingHost(ctx, path, period, "-l")
}

func pingHost(ctx context.Context, path *site.Path, period time.Duration, mode ...string) (Samples, error) {
	ends, err := probes.EndsOf(ctx, path.Out())
	if err != nil {
		return Samples{}, err
	}
	output, err := fping(ctx, ends.Origin, ends.Target.String()+"\n", Pace{Period: period, gap: period / 2}, mode...)
	if ctx.Err() != nil {
		err = nil
	}
	return parseReplies(string(output.Stdout)), err
}

// Whole sends one echo, in an IP packet of a size, that may not be fragmented on its way out.
func Whole(ctx context.Context, ends probes.Ends, size int, wait time.Duration) (Samples, error) {
	headers := 20 + 8
	if ends.Target.Is6() {
		headers = 40 + 8
	}
	output, err := fping(ctx, ends.Origin, ends.Target.String()+"\n", Pace{Period: wait, gap: leastGap},
		"-c", "1", "-M", "-b", strconv.Itoa(size-headers), "-t", milliseconds(wait))
	return parseReplies(string(output.Stdout)), err
}
