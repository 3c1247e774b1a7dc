# The demo's lab path: 166 ms and 25 Mbit/s. Its ports keep clear of a real stack's.
services:
  hub: {port: 28470}
  influxdb: {port: 28086}
  nodered: {port: 21880}
  grafana: {port: 23000}
  netdata: {port: 29998}
nodes:
  campus: {address: 198.18.1.1}
  lab:    {address: 198.18.3.2}
paths:
  - between: [campus, lab]
    capacity: 25 Mbit/s
profiles:
  bulk:  {streams: 10, window: 256K, congestion: cubic}
  small: {streams: 1, window: 64K, congestion: cubic}
schedule: {tick: 20s, throughput: 5m, trace: 1m, one_way: 1m}
sweeps:
  knee:
    between: [campus, lab]
    direction: out
    streams: [1, 10]
    window: [32K, 64K, 256K]
    congestion: [cubic]
    duration: 4s
