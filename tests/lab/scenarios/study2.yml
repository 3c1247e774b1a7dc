# SLAC to Tokyo in 2002, at a tenth of its 622 Mbit/s. The far host has a slow second interface.
links:
  - between: [a, r1]
  - {between: [r1, r2], delay: 67.5ms, rate: 62.2M, queue: 500 KB}
  - between: [r2, b]
  - {between: [r2, b], rate: 10M, cost: 2}
