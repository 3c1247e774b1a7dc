# Grafana does not start with a fault in this file. Only the second rule fires on
# missing data or a failed query, so that a dead hub or store raises one alert.
apiVersion: 1
groups:
  - orgId: 1
    name: longhaul
    folder: Longhaul alerts
    interval: 1m
    rules:
      - uid: longhaul-open-incidents
        title: Longhaul has open incidents
        condition: C
        for: 0s
        noDataState: OK
        execErrState: OK
        labels:
          severity: warning
        annotations:
          summary: 'Open incidents: {{ printf "%.0f" $values.B.Value }}. The NOC wall lists them.'
        data:
          - refId: A
            datasourceUid: longhaul
            relativeTimeRange: { from: 180, to: 0 }
            model:
              refId: A
              rawQuery: true
              resultFormat: time_series
              intervalMs: 60000
              maxDataPoints: 43200
              query: SELECT last("open_incidents") FROM "derived"."heartbeat" WHERE $timeFilter
          - refId: B
            datasourceUid: __expr__
            relativeTimeRange: { from: 0, to: 0 }
            model:
              refId: B
              type: reduce
              expression: A
              reducer: last
              settings: { mode: dropNN }
          - refId: C
            datasourceUid: __expr__
            relativeTimeRange: { from: 0, to: 0 }
            model:
              refId: C
              type: threshold
              expression: B
              conditions:
                - evaluator: { type: gt, params: [0] }
      - uid: longhaul-silent-hub
        title: The Longhaul hub is silent
        condition: C
        for: 2m
        noDataState: Alerting
        execErrState: Alerting
        labels:
          severity: critical
        annotations:
          summary: 'The hub has stored no heartbeat for five minutes, so nothing is recorded or notified. Run longhaul status on its machine.'
        data:
          - refId: A
            datasourceUid: longhaul
            relativeTimeRange: { from: 180, to: 0 }
            model:
              refId: A
              rawQuery: true
              resultFormat: time_series
              intervalMs: 60000
              maxDataPoints: 43200
              query: SELECT count("open_incidents") FROM "derived"."heartbeat" WHERE $timeFilter
          - refId: B
            datasourceUid: __expr__
            relativeTimeRange: { from: 0, to: 0 }
            model:
              refId: B
              type: reduce
              expression: A
              reducer: last
              settings: { mode: dropNN }
          - refId: C
            datasourceUid: __expr__
            relativeTimeRange: { from: 0, to: 0 }
            model:
              refId: C
              type: threshold
              expression: B
              conditions:
                - evaluator: { type: lt, params: [1] }
