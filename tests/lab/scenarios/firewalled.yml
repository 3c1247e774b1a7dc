# A silent hop, one that limits its answers, and a far end that only TCP port 443 reaches.
links:
  - between: [a, r1]
  - between: [r1, silent]
  - {between: [silent, limited], delay: 5ms}
  - between: [limited, firewall]
  - between: [firewall, b]
hosts:
  silent: {silent: true}
  limited: {icmp_every: 1s}
  firewall: {firewall: {protects: b, open_tcp: [443]}}
