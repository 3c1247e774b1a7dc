# A different rate each way.
links:
  - between: [a, r1]
  - {between: [r1, r2], delay: 10ms, forward: {rate: 20M}, back: {rate: 8M}}
  - between: [r2, b]
