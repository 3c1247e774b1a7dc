nodes:
  a: {address: 127.0.0.1}
  b: {address: 127.0.0.2}
  mirror: {address: 127.0.0.3, offers: iperf3}
paths:
  - between: [a, b]
  - between: [a, mirror]
sweeps:
  s: {between: [b, mirror]}
