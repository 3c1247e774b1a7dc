# Four sites round one router. Host d is behind NAT, and nothing can call it.
links:
  - between: [a, core]
  - between: [b, core]
  - between: [c, core]
  - {between: [nat, core], delay: 0.5ms}
  - between: [d, nat]
hosts:
  nat: {nat: d}
