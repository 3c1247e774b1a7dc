apiVersion: 1
providers:
  - name: longhaul
    orgId: 1
    type: file
    folder: Longhaul
    folderUid: longhaul
    allowUiUpdates: false
    disableDeletion: false
    updateIntervalSeconds: 30
    options:
      path: $LONGHAUL_DASHBOARDS
