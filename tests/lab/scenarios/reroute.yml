# A short way by north and a long one by south. Played, it moves to the south, breaks and recovers.
links:
  - between: [a, r1]
  - {between: [r1, north], delay: 5ms}
  - between: [north, r2]
  - {between: [r1, south], delay: 15ms, cost: 2}
  - between: [south, r2]
  - between: [r2, b]
steps:
  - {at: 1s, route: [a, r1, south, r2, b], both_ways: true}
  - {at: 2s, cut: [r1, south]}
  - {at: 3s, mend: [r1, south]}
  - {at: 3s, change: [r1, south], delay: 25ms}
