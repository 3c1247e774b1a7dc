nodes:
  a: {address: 192.0.2.1, offers: ping}
  b: {address: 192.0.2.2, offers: iperf3}
paths:
  - between: [a, b]
