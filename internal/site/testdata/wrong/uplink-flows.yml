nodes: {a: {address: 127.0.0.1}}
uplinks:
  east:
    flows: {listen: router}
  west:
    flows: {version: v9}
