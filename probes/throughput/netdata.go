package throughput

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"time"

	"longhaul/internal/row"
)

// netdataWait keeps a netdata that hangs from holding up a result.
const netdataWait = 250 * time.Millisecond

// busiest asks the netdata at base for the use of the busiest core and of the
// busiest disk in each second of a span. Without a netdata there are none.
func busiest(ctx context.Context, base string, from, to time.Time) (core, disk row.Series) {
	if base == "" {
		return nil, nil
	}
	ctx, cancel := context.WithTimeout(ctx, netdataWait)
	defer cancel()
	return busiestOf(ctx, base, "cpu.cpu", from, to), busiestOf(ctx, base, "disk.util", from, to)
}

// chartData is netdata's answer: a row a second, of the time and then each dimension of each chart.
type chartData struct {
	Charts []string `json:"chart_ids"`
	Names  []string `json:"dimension_names"`
	Result struct {
		Data [][]float64 `json:"data"`
	} `json:"result"`
}

func busiestOf(ctx context.Context, base, chartContext string, from, to time.Time) row.Series {
	query := url.Values{
		"context": {chartContext}, "options": {"jsonwrap,flip,unaligned"}, "format": {"json"},
		"after": {strconv.FormatInt(from.Unix()+1, 10)}, "before": {strconv.FormatInt(to.Unix(), 10)},
	}
	var charts chartData
	if err := getJSON(ctx, base+"/api/v1/data?"+query.Encode(), &charts); err != nil {
		return nil
	}
	var series row.Series
	for _, second := range charts.Result.Data {
		if len(second) != len(charts.Charts)+1 || len(charts.Names) != len(charts.Charts) {
			return nil
		}
		use := map[string]float64{"": 0}
		for i, value := range second[1:] {
			if name := charts.Names[i]; name != "idle" && name != "iowait" {
				use[charts.Charts[i]] += value
			}
		}
		series = append(series, min(math.Round(slices.Max(slices.Collect(maps.Values(use)))), 100))
	}
	return series
}

func getJSON(ctx context.Context, address string, into any) error {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return err
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return fmt.Errorf("netdata answered %s", response.Status)
	}
	return json.NewDecoder(response.Body).Decode(into)
}
