package row

func init() {
	declare[DiskTest]("One fio test of a node's folder, at one block size.")
	declare[Transfer]("One stage of moving a file along a direction. The stages of one comparison share their time.")
}

// DiskOperation is what a disk test does.
type DiskOperation string

// The operations.
const (
	DiskRead  DiskOperation = "read"
	DiskWrite DiskOperation = "write"
)

// DiskTest is sequential reads past the cache, or writes that are each synced.
type DiskTest struct {
	Stamp
	Node      string        `tag:"node" doc:"Node whose folder was tested."`
	Trigger   Trigger       `tag:"trigger" doc:"schedule or manual."`
	Operation DiskOperation `tag:"operation" doc:"read (past the cache) or write (each one synced)."`
	Block     string        `tag:"block" doc:"Block size, such as 64 KiB."`
	Outcome
	BlockBytes int64    `field:"block_bytes" doc:"Block size."`
	Folder     string   `field:"folder" doc:"The folder tested."`
	BPS        *float64 `field:"bps" doc:"Rate in bits a second, as the network's is."`
	IOPS       *float64 `field:"iops" doc:"Blocks a second."`
}

// Measurement implements Row.
func (DiskTest) Measurement() string { return "disk_test" }

// Stage is one of the rates that a comparison sets side by side.
type Stage string

// The stages, in the order in which they are shown.
const (
	StageRead       Stage = "read"
	StageMemory     Stage = "memory_to_memory"
	StageWrite      Stage = "write"
	StageDiskToDisk Stage = "disk_to_disk"
	StageSCP        Stage = "scp"
)

// Bottleneck is what holds a file transfer back.
type Bottleneck string

// The bottlenecks.
const (
	BottleneckSourceDisk      Bottleneck = "source_disk"
	BottleneckNetwork         Bottleneck = "network"
	BottleneckDestinationDisk Bottleneck = "destination_disk"
	BottleneckApplication     Bottleneck = "application"
	BottleneckUnknown         Bottleneck = "unknown"
)

// Transfer is one stage. Those that move a file, disk_to_disk and scp, name their bottleneck in a Sentence.
type Transfer struct {
	Attempt
	Stage      Stage      `tag:"stage" doc:"read (src's disk), memory_to_memory (one TCP stream), write (dst's disk), disk_to_disk or scp."`
	BPS        *float64   `field:"bps" doc:"Rate of the stage."`
	Bottleneck Bottleneck `field:"bottleneck" doc:"For disk_to_disk and scp: source_disk, network, destination_disk, application or unknown."`
	Sentence
}

// Measurement implements Row.
func (Transfer) Measurement() string { return "transfer" }
