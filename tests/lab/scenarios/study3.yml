# SLAC to CERN in 2000: 166 ms and 25 Mbit/s, behind a queue of about 100 ms.
links:
  - between: [a, r1]
  - {between: [r1, r2], delay: 83ms, rate: 25M, queue: 300 KB}
  - between: [r2, b]
