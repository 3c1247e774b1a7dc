nodes:
  campus:
