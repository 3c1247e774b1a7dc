# Hosts with jumbo frames, and between them a switch that drops anything over 1500 bytes without a word.
links:
  - {between: [a, b], delay: 5ms, mtu: 9000, black_hole: 1500}
