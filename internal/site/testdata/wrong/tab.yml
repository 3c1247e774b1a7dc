nodes:
	campus: {address: 192.0.2.10}
