nodes:
  mirror: {address: 192.0.2.1, offers: iperf}
