# Mexico to CERN in 2007: 250 ms, a different route each way, a silent hop on the
# way back, and a far host whose buffers are far below the BDP of 750 KB.
links:
  - between: [a, campus]
  - {between: [campus, research], delay: 125ms, rate: 25M, queue: 300 KB}
  - between: [research, border]
  - {between: [campus, transit], delay: 125ms, rate: 25M, queue: 300 KB}
  - between: [transit, carrier]
  - between: [carrier, border]
  - between: [border, b]
hosts:
  carrier: {silent: true}
  b:
    sysctls: {net.ipv4.tcp_rmem: 4096 87380 174760, net.ipv4.tcp_wmem: 4096 16384 131072}
steps:
  - route: [b, border, carrier, transit, campus, a]
