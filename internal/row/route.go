package row

import (
	"fmt"
	"strconv"
	"strings"
)

func init() {
	declare[Route]("One trace of one direction.")
}

// Route is one trace.
type Route struct {
	Attempt
	Method  string `field:"method" doc:"udp, tcp or icmp."`
	Flow    *int   `field:"flow" doc:"Number of the flow that was held constant; 0 is the routine one."`
	Hops    *int   `field:"hops" doc:"The highest TTL listed."`
	Reached *bool  `field:"reached" doc:"The last hop is the target. False can be healthy behind a firewall."`
	HopList Hops   `field:"hop_list" doc:"One word a TTL from 1: address,rtt_ms,loss_pct, or * for silence. Several addresses are joined by a bar."`
}

// Measurement implements Row.
func (Route) Measurement() string { return "route" }

// Hop is what answered at one TTL. A silent hop has no address.
type Hop struct {
	Addresses []string
	RTTMs     float64
	LossPct   float64
}

// Hops holds the hop of TTL n at index n-1.
type Hops []Hop

// MarshalText gives the compact form that is stored.
func (hops Hops) MarshalText() ([]byte, error) {
	words := make([]string, len(hops))
	for i, hop := range hops {
		words[i] = "*"
		if len(hop.Addresses) > 0 {
			words[i] = fmt.Sprintf("%s,%.3f,%.4g", strings.Join(hop.Addresses, "|"), hop.RTTMs, hop.LossPct)
		}
	}
	return []byte(strings.Join(words, " ")), nil
}

// UnmarshalText reads the stored form.
func (hops *Hops) UnmarshalText(text []byte) error {
	*hops = nil
	for word := range strings.FieldsSeq(string(text)) {
		hop := Hop{LossPct: 100}
		if word != "*" {
			addresses, figures, _ := strings.Cut(word, ",")
			rtt, loss, _ := strings.Cut(figures, ",")
			var rttErr, lossErr error
			hop.Addresses = strings.Split(addresses, "|")
			hop.RTTMs, rttErr = strconv.ParseFloat(rtt, 64)
			hop.LossPct, lossErr = strconv.ParseFloat(loss, 64)
			if rttErr != nil || lossErr != nil {
				return fmt.Errorf("hop %q is not address,rtt_ms,loss_pct", word)
			}
		}
		*hops = append(*hops, hop)
	}
	return nil
}
