# One host that answers for all of 198.19.0.0/16.
links:
  - {between: [a, b], delay: 10ms}
hosts:
  b: {targets: true}
