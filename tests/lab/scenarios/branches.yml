# Two equal-cost branches, of which each flow takes one.
links:
  - between: [a, r1]
  - between: [r1, north]
  - between: [north, r2]
  - between: [r1, south]
  - between: [south, r2]
  - {between: [r2, b], delay: 5ms}
