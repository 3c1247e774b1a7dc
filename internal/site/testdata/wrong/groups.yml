nodes:
  campus: {address: 192.0.2.1, formerly: lab}
  lab: {address: 192.0.2.2}
groups:
  core: [campus, labb]
  lab: [campus]
  none:
paths:
  - mesh: [cor, campus]
  - {mesh: core, between: [campus, lab]}
