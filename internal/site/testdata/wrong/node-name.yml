nodes:
  "a b'": {address: 192.0.2.1}
