package iperf3

import (
	"bytes"
	"encoding/json"
)

// document is iperf3's JSON. Every number is a float, since versions differ in how they print counts.
type document struct {
	Start     *start     `json:"start"`
	Intervals []interval `json:"intervals"`
	End       *end       `json:"end"`
	Error     string     `json:"error"`
	Server    *document  `json:"server_output_json"`

	// Event and Data are one line of --json-stream.
	Event string          `json:"event"`
	Data  json.RawMessage `json:"data"`
}

type address struct {
	Host       string `json:"host"`
	RemoteHost string `json:"remote_host"`
}

type start struct {
	Version   string            `json:"version"`
	Connected repeated[address] `json:"connected"`
	Accepted  *address          `json:"accepted_connection"`
	Timestamp struct {
		Seconds float64 `json:"timesecs"`
	} `json:"timestamp"`
	MSS           float64 `json:"tcp_mss"`
	DefaultMSS    float64 `json:"tcp_mss_default"`
	Rate          float64 `json:"target_bitrate"`
	PacingRate    float64 `json:"fq_rate"`
	Window        float64 `json:"sock_bufsize"`
	SendBuffer    float64 `json:"sndbuf_actual"`
	ReceiveBuffer float64 `json:"rcvbuf_actual"`
	Test          struct {
		Protocol      string  `json:"protocol"`
		Streams       float64 `json:"num_streams"`
		WriteSize     float64 `json:"blksize"`
		Omit          float64 `json:"omit"`
		Duration      float64 `json:"duration"`
		Reverse       float64 `json:"reverse"`
		Bidirectional float64 `json:"bidir"`
	} `json:"test_start"`
}

type interval struct {
	Streams []struct {
		Seconds    float64 `json:"seconds"`
		Bytes      float64 `json:"bytes"`
		Resent     float64 `json:"retransmits"`
		Cwnd       float64 `json:"snd_cwnd"`
		PeerWindow float64 `json:"snd_wnd"`
		RTTMicros  float64 `json:"rtt"`
		Omitted    bool    `json:"omitted"`
		Sender     bool    `json:"sender"`
	} `json:"streams"`
}

type end struct {
	Sum          repeated[sum] `json:"sum"`
	Sent         repeated[sum] `json:"sum_sent"`
	Received     repeated[sum] `json:"sum_received"`
	SumBack      repeated[sum] `json:"sum_bidir_reverse"`
	SentBack     repeated[sum] `json:"sum_sent_bidir_reverse"`
	ReceivedBack repeated[sum] `json:"sum_received_bidir_reverse"`
	CPU          struct {
		Here  float64 `json:"host_total"`
		There float64 `json:"remote_total"`
	} `json:"cpu_utilization_percent"`
	SenderCongestion   string `json:"sender_tcp_congestion"`
	ReceiverCongestion string `json:"receiver_tcp_congestion"`
}

type sum struct {
	Seconds     float64  `json:"seconds"`
	Bytes       float64  `json:"bytes"`
	BPS         float64  `json:"bits_per_second"`
	Retransmits *float64 `json:"retransmits"`
	Packets     float64  `json:"packets"`
	LossPct     *float64 `json:"lost_percent"`
	JitterMs    *float64 `json:"jitter_ms"`
}

// repeated keeps every value of a key. Before 3.11, --bidir gives its two
// directions the same keys; and connected was an object before it was a list.
type repeated[T any] []T

func (r *repeated[T]) UnmarshalJSON(text []byte) error {
	if bytes.HasPrefix(text, []byte("[")) {
		return json.Unmarshal(text, (*[]T)(r))
	}
	var value T
	err := json.Unmarshal(text, &value)
	*r = append(*r, value)
	return err
}

// at is the zero value past the end.
func (r repeated[T]) at(index int) (value T) {
	if index < len(r) {
		return r[index]
	}
	return value
}

// absorb adds one line of --json-stream.
func (d *document) absorb(line *document) error {
	switch line.Event {
	case "start":
		return json.Unmarshal(line.Data, &d.Start)
	case "interval":
		d.Intervals = append(d.Intervals, interval{})
		return json.Unmarshal(line.Data, &d.Intervals[len(d.Intervals)-1])
	case "end":
		return json.Unmarshal(line.Data, &d.End)
	case "error":
		return json.Unmarshal(line.Data, &d.Error)
	case "server_output_json":
		return json.Unmarshal(line.Data, &d.Server)
	}
	return nil
}
