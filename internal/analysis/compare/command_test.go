package compare_test

import (
	"os/exec"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"longhaul/internal/hub/hubtest"
	"longhaul/internal/row"
	"longhaul/tests/lab"
)

func TestTheCommandReadsImportedTestsOfAnUnlistedPath(t *testing.T) {
	t.Parallel()
	hub, tests := hubtest.Start(t, "nodes: {a: {address: 127.0.0.1}}"), stored()
	for i := range tests {
		tests[i].Status = row.OK
	}
	hub.Send(row.Rows(tests)...)
	output, err := exec.Command(lab.Longhaul(t), "compare", "A", "b", "--profiles", "single", "--to", "2027-03-01", "--site", hub.Home.SiteFile).CombinedOutput()
	require.NoError(t, err, "%s", output)
	assert.Regexp(t, `^Profile single: b → a is 50 % \(5.0\d Mbit/s\) slower than a → b; 95 % interval .*\n  a → b: 10 of 10 tests matched, at 10.1 Mbit/s\n`, string(output))
}
