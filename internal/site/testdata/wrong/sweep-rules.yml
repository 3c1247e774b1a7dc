nodes:
  a: {address: 127.0.0.1}
  b: {address: 127.0.0.2}
  mirror: {address: 127.0.0.3, offers: iperf3}
paths:
  - between: [a, b]
  - between: [a, mirror]
sweeps:
  foreign: {between: [a, mirror], every: 1d}
  s:
    between: [a, b]
    window: [64K, 512]
    protocol: [tcp, udp]
    search: adaptive
    rounds: continuous
    stop: {rtt: 300}
    hours: {workday: none}
  vast:
    between: [a, b]
    streams: [1, 2, 3, 4, 5, 6, 7, 8]
    window: [1M, 2M, 3M, 4M, 5M, 6M, 7M, 8M]
    rate: [1M, 2M, 3M, 4M, 5M, 6M, 7M, 8M]
