// Package trace finds routes with traceroute and tcptraceroute, and reads what they print.
package trace

import (
	"errors"
	"net/netip"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// Answer is what became of one probe. A lost probe has no address.
type Answer struct {
	From  netip.Addr
	RTTMs float64
	// Flag is the tool's mark for an ICMP error, such as !H.
	Flag string
}

// Trace is what a tool printed about one run.
type Trace struct {
	// Target is not valid where the text has no header.
	Target netip.Addr
	// Method is empty unless the text shows it.
	Method string
	// Answers holds the probes of TTL n at index n-1.
	Answers [][]Answer
}

var (
	header  = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?i)^\s*(traceroute6? to|tracing the path to) `) })
	tcpMark = []string{"[open]", "[closed]"}
)

// Recognise reports whether text has a trace in it.
func Recognise(text []byte) bool {
	_, err := Parse(text)
	return err == nil
}

// Parse reads every trace in the text of traceroute or tcptraceroute, from
// Linux, BusyBox, macOS or BSD. Lines that are not theirs are passed over.
func Parse(text []byte) ([]Trace, error) {
	traces := []Trace{{}}
	for line := range strings.Lines(string(text)) {
		words := strings.Fields(line)
		if len(words) == 0 {
			continue
		}
		last := &traces[len(traces)-1]
		ttl, err := strconv.ParseUint(words[0], 10, 8)
		switch {
		case err == nil && ttl > 0:
			if answers := parseAnswers(words[1:]); len(answers) > 0 {
				if int(ttl) <= len(last.Answers) {
					traces = append(traces, Trace{}) // the next run, saved without its header
				}
				traces[len(traces)-1].addHop(int(ttl), answers, words)
			}
		case header().MatchString(line):
			traces = append(traces, parseHeader(words))
		case len(last.Answers) > 0 && line != strings.TrimLeft(line, " \t"):
			// BSD gives each further address of a hop an indented line.
			hop := &last.Answers[len(last.Answers)-1]
			*hop = append(*hop, parseAnswers(words)...)
		}
	}
	traces = slices.DeleteFunc(traces, func(t Trace) bool { return len(t.Answers) == 0 })
	if len(traces) == 0 {
		return nil, errors.New("it has no line like ` 1  192.0.2.1  0.4 ms`; give it the output of traceroute or tcptraceroute")
	}
	return traces, nil
}

func (t *Trace) addHop(ttl int, answers []Answer, words []string) {
	t.Answers = append(t.Answers, make([][]Answer, ttl-len(t.Answers))...)
	t.Answers[ttl-1] = answers
	// Only the target answers a SYN, so this names it where the header, on stderr, was not saved.
	if slices.ContainsFunc(words, func(word string) bool { return slices.Contains(tcpMark, word) }) {
		t.Method = TCP
		for _, answer := range answers {
			if answer.From.IsValid() {
				t.Target = answer.From
			}
		}
	}
}

func parseHeader(words []string) (t Trace) {
	if slices.Contains(words, "TCP") {
		t.Method = TCP
	}
	for _, word := range words {
		if address, isAddress := parseAddress(word); isAddress {
			t.Target = address
			break
		}
	}
	return t
}

func parseAddress(word string) (netip.Addr, bool) {
	address, err := netip.ParseAddr(strings.Trim(word, "(),"))
	return address.WithZone("").Unmap(), err == nil
}

// parseAnswers passes over names, AS numbers and MPLS labels.
func parseAnswers(words []string) (answers []Answer) {
	var from netip.Addr
	for i, word := range words {
		switch {
		case word == "*":
			answers = append(answers, Answer{})
		case word[0] == '!' && len(answers) > 0:
			answers[len(answers)-1].Flag = word
		case word == "ms" && i > 0 && from.IsValid():
			if rtt, valid := parseRTT(words[i-1]); valid {
				answers = append(answers, Answer{From: from, RTTMs: rtt})
			}
		default:
			if address, isAddress := parseAddress(word); isAddress {
				from = address
			} else if rtt, valid := parseRTT(strings.TrimSuffix(word, "ms")); valid && from.IsValid() && strings.HasSuffix(word, "ms") {
				answers = append(answers, Answer{From: from, RTTMs: rtt})
			}
		}
	}
	return answers
}

// parseRTT takes a decimal comma too, which some locales print.
func parseRTT(figure string) (float64, bool) {
	rtt, err := strconv.ParseFloat(strings.Replace(figure, ",", ".", 1), 64)
	return rtt, err == nil && rtt >= 0 && rtt < 1e7
}
