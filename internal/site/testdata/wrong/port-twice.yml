services:
  hub: {port: 8086}
