# Spain, at a tenth of its 1 Gbit/s: 53 ms with jumbo frames, and loss in one direction only.
links:
  - {between: [a, b], delay: 26.5ms, rate: 100M, mtu: 9000, back: {loss: 0.1%}}
