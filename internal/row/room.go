package row

func init() {
	declare[BufferCut]("A node's buffer reached its cap, and its oldest rows were given up.")
	declareDerived[HubDisk]("Room on the disk of the hub's state, every five minutes.")
}

// BufferCut is one loss of rows that waited for the hub.
type BufferCut struct {
	HostReading
	Bytes int64 `field:"bytes" doc:"Size of the rows that were lost."`
}

// Measurement implements Row.
func (BufferCut) Measurement() string { return "buffer_cut" }

// HubDisk is what the forecast of a full disk is made from. HostDisk cannot say which disk is the hub's.
type HubDisk struct {
	Stamp
	Free int64 `field:"free" doc:"Bytes free."`
}

// Measurement implements Row.
func (HubDisk) Measurement() string { return "hub_disk" }
