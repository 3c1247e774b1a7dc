nodes: {a: {address: 127.0.0.1}}
store:
  url: http://dba:secret@127.0.0.1:9086
