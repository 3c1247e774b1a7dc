package uplink

import (
	"fmt"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"longhaul/internal/row"
	"longhaul/probes/peer/peertest"
)

func watch(t *testing.T, uplink string) *Watch {
	return NewWatch(peertest.Station(t, "nodes: {a: {address: 127.0.0.1}}\nuplinks: {wan: "+uplink+"}").Site, time.Unix(0, 0))
}

func TestCountersBecomeRatesExceptAcrossAReset(t *testing.T) {
	w := watch(t, "{snmp: {address: 127.0.0.1, interface: te0/1, community: x}}")
	poll := func(minute, octets, errors int64) row.Uplink {
		rows := w.Take(fmt.Appendf(nil,
			`longhaul_interface,uplink=wan name="Te0/1",in_octets=%di,out_octets=%di,in_errors=%di,speed_mbps=1000i,oper_status=1i %d`,
			octets, 2*octets, errors, minute*60e9))
		require.Len(t, rows, 1)
		return rows[0].(row.Uplink)
	}
	assert.Nil(t, poll(1, 1e12, 5).InBps)
	second := poll(2, 1e12+750e6, 8)
	assert.Equal(t, []float64{100e6, 10, 20}, []float64{*second.InBps, *second.InPct, *second.OutPct})
	assert.EqualValues(t, 3, *second.InErrors)
	assert.Nil(t, poll(3, 1e12+800e6, 1).InErrors, "a 32-bit counter has wrapped")
	assert.Nil(t, poll(4, 1000, 0).InBps, "the device has restarted")

	assert.Empty(t, w.EndTick(time.Unix(299, 0)))
	assert.Equal(t, row.Unreachable, w.EndTick(time.Unix(359, 0))[0].(row.Uplink).Status)
}

func TestAScanHidesNoTalkerAndLosesNoByte(t *testing.T) {
	w, random := watch(t, "{flows: {sampling: 2}}"), rand.New(rand.NewPCG(1, 2))
	var total int64
	flow := func(source string, bytes int64) {
		total += 2 * bytes
		w.Take(fmt.Appendf(nil, `longhaul_flow,uplink=wan src=%q,dst="198.18.0.1",protocol="tcp",src_port=%di,dst_port=%di,in_bytes=%di 1`,
			source, random.IntN(65536), random.IntN(65536), bytes))
	}
	for i := range 2 * maxPairs {
		flow(fmt.Sprintf("2001:db8::%x:%x", i>>16, i&0xffff), 40+random.Int64N(40))
		if i%100 == 0 {
			flow("198.18.0.2", 1500)
		}
	}
	assert.LessOrEqual(t, len(w.tallies["wan"].pairs), maxPairs)
	var talkers []row.UplinkTalker
	rows := w.EndTick(time.Unix(60, 0))
	for _, r := range rows {
		if protocol, is := r.(row.UplinkProtocol); is {
			total -= protocol.Bytes
		} else {
			talkers = append(talkers, r.(row.UplinkTalker))
		}
	}
	assert.Zero(t, total)
	assert.LessOrEqual(t, len(rows), 25)
	require.Len(t, talkers, topTalkers)
	assert.Equal(t, "198.18.0.2", talkers[0].Source)
	assert.InDelta(t, 8*2*1500*1000/60.0, talkers[0].Bps, 1e-6)
	assert.Empty(t, w.EndTick(time.Unix(120, 0)))
}

func TestSamplingAsExportersSayIt(t *testing.T) {
	for fields, wanted := range map[string]int64{
		"seq_number=1i,sampling_interval=16484i":                100, // version 5 keeps the mode in the top bits
		"sampling_interval=32768i":                              32768,
		"flow_sampler_interval=512i":                            512,
		"sampling_packet_interval=1i,sampling_packet_space=99i": 100,
		"seq_number=1i,sampling_interval=0i":                    1,
	} {
		w := watch(t, "{flows: {port: 2055}}")
		w.Take([]byte("longhaul_flow,uplink=wan " + fields + " 1"))
		w.Take([]byte("not a line"))
		w.Take([]byte("longhaul_flow,uplink=wan in_bytes=1i 2"))
		assert.Equal(t, wanted, w.EndTick(time.Unix(60, 0))[0].(row.UplinkProtocol).Bytes, fields)
	}
}
