package stack

import (
	"bytes"
	"context"
	_ "embed"
	"errors"
	"io"
	"os"
	"os/user"
	"path/filepath"
	"strings"
	"text/template"

	"longhaul/internal/home"
	"longhaul/internal/site"
	"longhaul/probes/tool"
)

//go:embed netdata.conf.tmpl
var netdataTemplate string

const (
	netdataPluginsOff = "netdata monitoring,diskspace,timex,cgroups,tc,idlejitter,statsd,profile," +
		"apps,perf,nfacct,slabinfo,ebpf,go.d,python.d,charts.d"
	netdataProcOff = "/proc/uptime,/proc/loadavg,/proc/sys/kernel/random/entropy_avail,/proc/pressure,/proc/interrupts," +
		"/proc/softirqs,/proc/vmstat,/proc/net/wireless,/proc/net/sockstat,/proc/net/sockstat6,/proc/net/netstat," +
		"/proc/net/snmp,/proc/net/snmp6,/proc/net/sctp/snmp,/proc/net/softnet_stat,/proc/net/ip_vs/stats," +
		"/proc/net/stat/conntrack,/proc/net/stat/synproxy,/proc/mdstat,/proc/net/rpc/nfsd,/proc/net/rpc/nfs," +
		"/proc/spl/kstat/zfs/arcstats,/proc/spl/kstat/zfs/pool/state,/sys/kernel/mm/ksm,/sys/block/zram," +
		"/sys/devices/system/edac/mc,/sys/devices/system/node,/sys/class/infiniband,/sys/fs/btrfs,/sys/class/power_supply,ipc"
)

func netdata() Service {
	return Service{
		Name: "netdata", Page: "netdata", health: "/api/v1/chart?chart=system.cpu", measures: true, onNodes: true,
		listener: func(all *site.Services) site.Service { return all.Netdata },
		installed: func() bool {
			_, err := tool.Find("netdata")
			return err == nil
		},
		configure: configureNetdata,
		prepare:   prepareNetdata,
	}
}

func configureNetdata(s Stack, _ io.Writer) error {
	// Started by root, netdata would become a user who cannot enter the state folder.
	account := "netdata"
	if current, err := user.Current(); err == nil && !InCompose() {
		account = current.Username
	}
	folder := s.Home.Path("netdata")
	var config bytes.Buffer
	err := template.Must(template.New("").Parse(netdataTemplate)).Execute(&config, map[string]any{
		"User": account, "Folder": folder, "Address": s.Site.Services.Netdata.Address(), "Link": s.Site.Services.Netdata.PublicURL(),
		"PluginsOff": strings.Split(netdataPluginsOff, ","), "ProcOff": strings.Split(netdataProcOff, ","),
	})
	return errors.Join(err,
		os.MkdirAll(filepath.Join(folder, "lock"), 0o700),
		home.Write(filepath.Join(folder, "netdata.conf"), config.Bytes()),
		home.Write(filepath.Join(folder, ".opt-out-from-anonymous-statistics"), nil),
		home.Write(filepath.Join(folder, "cloud.d", "cloud.conf"), []byte("[global]\n\tenabled = no\n")))
}

func prepareNetdata(_ context.Context, s Stack) (launch, error) {
	program, err := tool.Find("netdata")
	if err == nil {
		program, err = filepath.EvalSymlinks(program)
	}
	command := []string{program, "-D", "-c", s.Home.Path("netdata", "netdata.conf")}
	// An unpacked package is not where it was built to be.
	for key, folder := range map[string]string{"web": "share/netdata/web", "stock config": "lib/netdata/conf.d", "plugins": "lib/netdata/plugins.d"} {
		folder = filepath.Join(filepath.Dir(filepath.Dir(program)), folder)
		if _, err := os.Stat(folder); err == nil {
			command = append(command, "-W", "set", "directories", key, folder)
		}
	}
	// Versions after 1.37 can keep their control socket apart from that of any other netdata.
	return launch{command: command, environment: []string{"DO_NOT_TRACK=1", "NETDATA_PIPENAME=" + s.Home.Path("netdata", "ipc")}}, err
}
