package grafana_test

import (
	"os"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.yaml.in/yaml/v3"
)

// alertFile has only the keys that Grafana's provisioning reads.
type alertFile struct {
	APIVersion int `yaml:"apiVersion"`
	Groups     []struct {
		OrgID        int `yaml:"orgId"`
		Name, Folder string
		Interval     time.Duration
		Rules        []alertRule
	}
}

type alertRule struct {
	UID                 string `json:"uid"`
	Title               string
	Condition           string `json:"condition"`
	For                 *time.Duration
	NoDataState         string `json:"noDataState" yaml:"noDataState"`
	ExecErrState        string `yaml:"execErrState"`
	Labels, Annotations map[string]string
	Data                []struct {
		RefID         string         `json:"refId" yaml:"refId"`
		DatasourceUID string         `yaml:"datasourceUid"`
		Range         map[string]int `json:"relativeTimeRange" yaml:"relativeTimeRange"`
		Model         map[string]any `json:"model"`
	} `json:"data"`
}

func readAlerts(t *testing.T) alertFile {
	t.Helper()
	file, err := os.Open("provisioning/alerting/longhaul.yml")
	require.NoError(t, err)
	defer file.Close()
	decoder := yaml.NewDecoder(file)
	decoder.KnownFields(true)
	var alerts alertFile
	require.NoError(t, decoder.Decode(&alerts))
	require.Len(t, alerts.Groups, 1)
	return alerts
}

func alertRules(t *testing.T) []alertRule { return readAlerts(t).Groups[0].Rules }

func TestTheAlertFileHasNothingThatStopsGrafanaFromStarting(t *testing.T) {
	group := readAlerts(t).Groups[0]
	assert.NotEmpty(t, group.Name)
	assert.NotEmpty(t, group.Folder)
	assert.True(t, group.Interval > 0 && group.Interval%(10*time.Second) == 0, "the interval is a multiple of 10 s")
	require.Len(t, group.Rules, 2)
	for _, rule := range group.Rules {
		assert.Regexp(t, `^[\w-]{1,40}$`, rule.UID)
		assert.Regexp(t, `^[^$]{1,190}$`, rule.Title)
		assert.NotNil(t, rule.For)
		assert.Contains(t, []string{"NoData", "Alerting", "OK", "KeepLast"}, rule.NoDataState)
		assert.Contains(t, []string{"Error", "Alerting", "OK", "KeepLast"}, rule.ExecErrState)
		assert.NotContains(t, rule.Labels["severity"], "$", "labels are expanded from the environment")
		assert.Greater(t, rule.Data[0].Range["from"], rule.Data[0].Range["to"])
		for i, source := range []string{"longhaul", "__expr__", "__expr__"} {
			assert.Equal(t, source, rule.Data[i].DatasourceUID)
			assert.Equal(t, rule.Data[i].RefID, rule.Data[i].Model["refId"])
		}
	}
}
