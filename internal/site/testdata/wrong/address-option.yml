nodes:
  campus: {address: "-f/etc/passwd"}
