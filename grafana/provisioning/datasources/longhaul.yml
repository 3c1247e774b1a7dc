apiVersion: 1
prune: true
datasources:
  - name: Longhaul
    uid: longhaul
    type: influxdb
    access: proxy
    url: http://127.0.0.1:8086
    user: grafana
    isDefault: true
    editable: false
    jsonData:
      version: InfluxQL
      dbName: longhaul
      httpMode: POST
      timeInterval: 60s
    secureJsonData:
      password: $GF_LONGHAUL_STORE_PASSWORD
