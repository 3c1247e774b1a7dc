nodes: {a: {address: 127.0.0.1}}
uplinks:
  wan:
    snmp:
      address: 192.0.2.1:161
