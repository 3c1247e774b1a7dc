package doctor

import (
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"longhaul/internal/home"
	"longhaul/internal/row"
	"longhaul/internal/site"
	"longhaul/internal/stack"
	"longhaul/probes/checkup"
	"longhaul/probes/peer/peertest"
)

// The server stands for Grafana's API as its documentation describes it.
func TestGrafanasDataSource(t *testing.T) {
	for code, wanted := range map[int]Grade{http.StatusOK: OK, http.StatusUnauthorized: Warning, http.StatusBadRequest: Fault, http.StatusNotFound: Fault} {
		server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			user, password, _ := r.BasicAuth()
			assert.Equal(t, "admin:secret /api/datasources/uid/longhaul/health", user+":"+password+" "+r.URL.Path)
			w.WriteHeader(code)
		}))
		defer server.Close()
		station := peertest.Station(t, fmt.Sprintf("nodes: {a: {address: 127.0.0.1}}\nservices: {grafana: {port: %d}}", server.Listener.Addr().(*net.TCPAddr).Port))
		require.NoError(t, home.Write(station.Home.SecretFile(home.GrafanaPassword), []byte("secret")))
		var f findings
		checkGrafana(t.Context(), stack.Stack{Home: station.Home, Site: station.Site}, &f)
		require.Len(t, f.list, 1)
		assert.Equal(t, wanted, f.list[0].Grade, code)
	}
}

func TestASkewedClockAndAMissingToolAreNamed(t *testing.T) {
	path := &site.Path{Near: &site.Node{Name: "a"}, Far: &site.Node{Name: "b"}}
	var f findings
	judgePeer(path, row.OutcomeOf(nil), checkup.Result{Skew: 50 * time.Millisecond}, nil, &f)
	assert.Empty(t, f.list)
	judgePeer(path, row.OutcomeOf(nil), checkup.Result{Skew: -3 * time.Second, Missing: []string{"iperf3"}}, nil, &f)
	assert.Regexp(t, "b lacks iperf3.*clocks of a and b differ by at least 3s", fmt.Sprint(f.list))
}
