package tuning

import (
	"net"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/safchain/ethtool"
	"github.com/vishvananda/netlink"

	"longhaul/probes"
)

// offloads gives ethtool's short name for each feature that is recorded.
var offloads = map[string]string{
	"tso": "tx-tcp-segmentation", "gso": "tx-generic-segmentation", "gro": "rx-gro", "lro": "rx-lro", "rx": "rx-checksum",
}

// linkOf is the interface that a node names, or else the one that has its address.
func linkOf(origin probes.Origin) (netlink.Link, error) {
	switch {
	case origin.Interface != "":
		return netlink.LinkByName(origin.Interface)
	case origin.Source.IsLoopback():
		return netlink.LinkByName("lo")
	}
	addresses, err := netlink.AddrList(nil, netlink.FAMILY_ALL)
	if err != nil {
		return nil, err
	}
	for _, address := range addresses {
		if address.IP.Equal(net.IP(origin.Source.AsSlice())) {
			return netlink.LinkByIndex(address.LinkIndex)
		}
	}
	return nil, os.ErrNotExist
}

func (s Settings) readNIC(origin probes.Origin) {
	link, err := linkOf(origin)
	if err != nil {
		return
	}
	device := link.Attrs()
	s["nic.name"], s["nic.mtu"], s["nic.txqueuelen"] = device.Name, strconv.Itoa(device.MTU), strconv.Itoa(device.TxQLen)
	// A link that is down, or virtual, has no speed or says -1.
	if speed := readValue("/sys/class/net/" + device.Name + "/speed"); speed != "-1" {
		s.set("nic.speed_mbps", speed)
	}
	qdiscs, _ := netlink.QdiscList(link) // with none, the setting is left out
	var kinds []string
	for _, qdisc := range qdiscs {
		kinds = append(kinds, qdisc.Type())
	}
	slices.Sort(kinds)
	s.set("nic.qdisc", strings.Join(slices.Compact(kinds), " "))
	s.readDriver(device.Name)
}

// readDriver records whatever the driver answers; most answer only some of these.
func (s Settings) readDriver(device string) {
	driver, err := ethtool.NewEthtool()
	if err != nil {
		return
	}
	defer driver.Close()
	if name, err := driver.DriverName(device); err == nil {
		s.set("nic.driver", name)
	}
	if ring, err := driver.GetRing(device); err == nil {
		s["nic.ring_rx"], s["nic.ring_rx_max"] = decimal(ring.RxPending), decimal(ring.RxMaxPending)
		s["nic.ring_tx"], s["nic.ring_tx_max"] = decimal(ring.TxPending), decimal(ring.TxMaxPending)
	}
	if c, err := driver.GetCoalesce(device); err == nil {
		s["nic.coalesce_rx_us"] = coalescing(c.UseAdaptiveRxCoalesce, c.RxCoalesceUsecs)
		s["nic.coalesce_tx_us"] = coalescing(c.UseAdaptiveTxCoalesce, c.TxCoalesceUsecs)
	}
	features, _ := driver.Features(device)
	for short, feature := range offloads {
		if on, has := features[feature]; has {
			s["nic.offload_"+short] = map[bool]string{true: "on", false: "off"}[on]
		}
	}
}

func decimal(number uint32) string { return strconv.FormatUint(uint64(number), 10) }

// coalescing leaves out the figure where the driver keeps changing it.
func coalescing(adaptive, micros uint32) string {
	if adaptive != 0 {
		return "adaptive"
	}
	return decimal(micros)
}

// readPlacement records where the NIC sits, and which cores take its interrupts.
func (s Settings) readPlacement() {
	device, err := filepath.EvalSymlinks("/sys/class/net/" + s["nic.name"] + "/device")
	if err != nil {
		return
	}
	// A virtio NIC hangs below its PCI device.
	if strings.HasPrefix(filepath.Base(device), "virtio") {
		device = filepath.Dir(device)
	}
	s.set("nic.numa_node", readValue(device+"/numa_node"))
	s.set("nic.local_cores", readValue(device+"/local_cpulist"))
	s.set("nic.pcie", strings.TrimSpace(readValue(device+"/current_link_speed")+" "+readValue(device+"/current_link_width")))
	s.set("nic.irq_affinity", irqAffinity(device))
}

// irqAffinity names irqbalance where it runs, since each of its moves would otherwise be an event.
func irqAffinity(device string) string {
	irqs, _ := os.ReadDir(device + "/msi_irqs")
	if len(irqs) == 0 {
		return ""
	}
	if slices.Contains(strings.Fields(distinct("/proc/[0-9]*/comm")), "irqbalance") {
		return "irqbalance"
	}
	var cores []string
	for _, irq := range irqs {
		cores = append(cores, readValue("/proc/irq/"+irq.Name()+"/smp_affinity_list"))
	}
	slices.Sort(cores)
	return strings.Trim(strings.Join(slices.Compact(cores), ","), ",")
}
