package site

import "slices"

// NamedFiles lists the files that the site file names, as it spells them. A node's may be on that node alone.
func (s *Site) NamedFiles() []string {
	names := []string{
		s.Calendar.File, s.Hops.ASNDatabase, s.Reports.Logo, s.Store.PasswordFile,
		s.Notices.SMTP.PasswordFile, s.Notices.Heartbeat.URLFile,
	}
	for _, webhook := range s.Notices.Webhooks {
		names = append(names, webhook.URLFile)
	}
	for _, uplink := range s.Uplinks {
		if uplink.SNMP != nil {
			names = append(names, uplink.SNMP.CommunityFile)
		}
	}
	for _, node := range s.Nodes {
		names = append(names, node.Disk.SSHConfig)
	}
	slices.Sort(names)
	return slices.DeleteFunc(slices.Compact(names), func(name string) bool { return name == "" })
}
