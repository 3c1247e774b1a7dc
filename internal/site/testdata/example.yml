timezone: America/Mexico_City
language: es
calendar:
  country: MX
  holidays: [2027-05-10, 2027-05-15, 2027-12-20..2027-12-22]
nodes:
  campus: {address: 192.0.2.10, address6: "2001:db8::10"}
  lab:    {address: 198.51.100.20, address6: "2001:db8:1::20"}
  mirror: {address: 198.51.100.30, offers: iperf3, port: 5201-5205}
  border: {address: 192.0.2.1, offers: ping}
paths:
  - between: [campus, lab]
    family: both
    capacity: 1 Gbit/s
    capacity_back: 400M
  - between: [mirror, campus]
    capacity: 100 Mbps
    capacity_back: 50 Mbps
    schedule: {throughput: 6h, mtu: off}
  - between: [campus, border]
profiles:
  bulk: {streams: 8, congestion: bbr, window: 512K}
sweeps:
  tuning:
    between: [campus, lab]
    streams: [1, 4, 8, 16]
    window: [264 KiB, 512 KiB, 1 MiB]
    congestion: [cubic]
    duration: 20s
    search: grid
