# Congestion control under random loss, where BBR leaves CUBIC far behind.
links:
  - {between: [a, b], delay: 20ms, rate: 200M, loss: 0.1%}
