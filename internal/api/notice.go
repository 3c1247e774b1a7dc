package api

// Mail is an e-mail that waits in the hub's outbox until the Notices tab has sent it.
type Mail struct {
	// ID is chosen by the sender. Mail with an id that was queued before is dropped.
	ID      string   `json:"id"`
	To      []string `json:"to"`
	Subject string   `json:"subject"`
	Text    string   `json:"text"`
	// Files are on the hub, and are attached under their base names.
	Files []string `json:"files,omitempty"`
}
