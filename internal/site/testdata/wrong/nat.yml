nodes:
  home: {nat: true}
  van: {nat: true}
  shop: {nat: true, address: 192.0.2.3}
paths:
  - between: [home, van]
services:
  partners: {link: "http://hub.example.org/nodes"}
