package store

import (
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/url"
	"strings"

	"github.com/tinylib/msgp/msgp"
)

// Series is one series of an answer. A value is a string, bool, int64, float64
// or nil; the time column holds epoch nanoseconds.
type Series struct {
	Name    string
	Tags    map[string]string
	Columns []string
	Values  [][]any
}

// Query gives a whole answer. Put people's text into it only through influxql's quoting.
func (s *Store) Query(ctx context.Context, query string) ([]Series, error) {
	var all []Series
	err := s.Stream(ctx, query, func(part Series) error {
		if last := len(all) - 1; last >= 0 && all[last].Name == part.Name && maps.Equal(all[last].Tags, part.Tags) {
			all[last].Values = append(all[last].Values, part.Values...)
		} else {
			all = append(all, part)
		}
		return nil
	})
	return all, err
}

// Stream hands over an answer in parts of at most 10,000 rows. It asks for
// MessagePack, which keeps integers apart from floats and is quicker than JSON.
func (s *Store) Stream(ctx context.Context, query string, each func(Series) error) error {
	form := url.Values{"db": {Database}, "q": {query}, "epoch": {"ns"}, "chunked": {"true"}}
	header := http.Header{"Accept": {"application/x-msgpack"}, "Content-Type": {"application/x-www-form-urlencoded"}}
	response, err := s.post(ctx, "/query", header, strings.NewReader(form.Encode()))
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.Header.Get("Content-Type") != "application/x-msgpack" {
		reason, _ := io.ReadAll(io.LimitReader(response.Body, 300))
		return fmt.Errorf("%s did not answer as InfluxDB 1.x does: %s: %s", s.URL, response.Status, strings.TrimSpace(string(reason)))
	}
	reader := msgp.NewReaderSize(response.Body, 64<<10)
	for {
		if _, err := reader.NextType(); errors.Is(err, io.EOF) {
			return nil
		}
		chunk, err := reader.ReadIntf()
		if err != nil {
			return fmt.Errorf("reading InfluxDB's answer: %w", err)
		}
		if err := eachSeries(chunk, each); err != nil {
			return err
		}
	}
}

// QueryError is InfluxDB's own refusal of a statement.
type QueryError string

func (e QueryError) Error() string { return "InfluxDB: " + string(e) }

func eachSeries(chunk any, each func(Series) error) error {
	if reason := member[string](chunk, "error"); reason != "" {
		return QueryError(reason)
	}
	for _, result := range member[[]any](chunk, "results") {
		if reason := member[string](result, "error"); reason != "" {
			return QueryError(reason)
		}
		for _, sent := range member[[]any](result, "series") {
			series := Series{
				Name: member[string](sent, "name"), Tags: map[string]string{},
				Columns: items[string](member[[]any](sent, "columns")), Values: items[[]any](member[[]any](sent, "values")),
			}
			for key, value := range member[map[string]any](sent, "tags") {
				series.Tags[key], _ = value.(string)
			}
			if err := each(series); err != nil {
				return err
			}
		}
	}
	return nil
}

func member[T any](object any, key string) T {
	members, _ := object.(map[string]any)
	value, _ := members[key].(T)
	return value
}

func items[T any](list []any) []T {
	typed := make([]T, len(list))
	for i, item := range list {
		typed[i], _ = item.(T)
	}
	return typed
}
