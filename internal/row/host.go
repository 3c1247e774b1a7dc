package row

func init() {
	declare[HostNIC]("Counters of each network interface, from Telegraf's net input. They expire.")
	declare[HostTCP]("The kernel's TCP and UDP counters, from Telegraf's nstat input. They expire.")
	declare[HostCPU]("Use of all cores together since the last row, from Telegraf's cpu input. They expire.")
	declare[HostDisk]("Room on each file system, from Telegraf's disk input. They expire.")
	declare[HostDiskIO]("Counters of each whole disk, from Telegraf's diskio input. They expire.")
	declare[Buffer]("Rows that wait in a node's Telegraf, from its internal input. They expire.")
}

// HostCounters lists the measurements that expire. Their fields keep the names that Telegraf gives them.
func HostCounters() []*Table {
	return []*Table{TableOf[HostNIC](), TableOf[HostTCP](), TableOf[HostCPU](), TableOf[HostDisk](), TableOf[HostDiskIO](), TableOf[Buffer]()}
}

// HostReading begins every row of host counters.
type HostReading struct {
	Stamp
	Node string `tag:"node" doc:"The machine's node: the first by name if it is several, its host name if it is none."`
}

// HostNIC is one interface's totals since boot.
type HostNIC struct {
	HostReading
	Interface string `tag:"interface" doc:"Its name. Those of containers and virtual machines are left out."`
	BytesSent int64  `field:"bytes_sent" doc:"Bytes sent since boot."`
	BytesRecv int64  `field:"bytes_recv" doc:"Bytes received since boot."`
	ErrIn     int64  `field:"err_in" doc:"Packets received with errors since boot."`
	ErrOut    int64  `field:"err_out" doc:"Packets not sent because of errors since boot."`
	DropIn    int64  `field:"drop_in" doc:"Received packets dropped since boot."`
	DropOut   int64  `field:"drop_out" doc:"Outgoing packets dropped since boot."`
}

// Measurement implements Row.
func (HostNIC) Measurement() string { return "host_nic" }

// HostTCP is the transport layer's totals since boot.
type HostTCP struct {
	HostReading
	OutSegs      int64 `field:"TcpOutSegs" doc:"Segments sent since boot."`
	RetransSegs  int64 `field:"TcpRetransSegs" doc:"Segments sent again since boot."`
	Timeouts     int64 `field:"TcpExtTCPTimeouts" doc:"Retransmission timeouts since boot."`
	RcvbufErrors int64 `field:"UdpRcvbufErrors" doc:"IPv4 datagrams dropped at a full socket since boot."`
}

// Measurement implements Row.
func (HostTCP) Measurement() string { return "host_tcp" }

// HostCPU is how the cores spent one tick.
type HostCPU struct {
	HostReading
	User    float64 `field:"usage_user" doc:"Percent of time in programs."`
	System  float64 `field:"usage_system" doc:"Percent in the kernel."`
	SoftIRQ float64 `field:"usage_softirq" doc:"Percent in soft interrupts, where packets are handled."`
	IOWait  float64 `field:"usage_iowait" doc:"Percent waiting for disks."`
	Steal   float64 `field:"usage_steal" doc:"Percent taken by the hypervisor."`
	Idle    float64 `field:"usage_idle" doc:"Percent idle."`
}

// Measurement implements Row.
func (HostCPU) Measurement() string { return "host_cpu" }

// HostDisk is the room on one file system.
type HostDisk struct {
	HostReading
	Path        string  `tag:"path" doc:"Mount point."`
	Free        int64   `field:"free" doc:"Bytes free."`
	UsedPercent float64 `field:"used_percent" doc:"Percent in use."`
}

// Measurement implements Row.
func (HostDisk) Measurement() string { return "host_disk" }

// HostDiskIO is one disk's totals since boot.
type HostDiskIO struct {
	HostReading
	Name       string `tag:"name" doc:"Device name."`
	ReadBytes  int64  `field:"read_bytes" doc:"Bytes read since boot."`
	WriteBytes int64  `field:"write_bytes" doc:"Bytes written since boot."`
	IOTime     int64  `field:"io_time" doc:"Milliseconds busy since boot."`
}

// Measurement implements Row.
func (HostDiskIO) Measurement() string { return "host_diskio" }

// Buffer is the state of Telegraf's queue to the hub.
type Buffer struct {
	HostReading
	Size     int64 `field:"buffer_size" doc:"Rows waiting. A few dozen is normal."`
	Rejected int64 `field:"metrics_rejected" doc:"Rows given up as unwritable since Telegraf started."`
	Dropped  int64 `field:"metrics_dropped" doc:"Rows lost since Telegraf started."`
}

// Measurement implements Row.
func (Buffer) Measurement() string { return "buffer" }
