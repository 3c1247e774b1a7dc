package main

import (
	"os/exec"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"longhaul/tests/lab"
)

func TestCalcReadsBareNumbersAsMillisecondsAndPercent(t *testing.T) {
	const want = `{"bdp_bytes":12500000,"max_tcp_bps":949280320,"window_limit_bps":5120000,"streams_needed":196,"mathis_bps":11680000}`
	for _, given := range [][2]string{{"100", "0.01"}, {"0.1s", "0.01%"}} {
		printed, err := exec.Command(lab.Longhaul(t), "calc", "--json", "--rate", "1G", "--window", "64KB", "--rtt", given[0], "--loss", given[1]).Output()
		require.NoError(t, err)
		assert.JSONEq(t, want, string(printed))
	}
}
