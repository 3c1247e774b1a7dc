package noticetest

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"slices"
	"sync"
	"testing"
)

// Webhook is an HTTP server that keeps the JSON bodies that it accepts.
type Webhook struct {
	// URL has a token in it, as a chat server's has.
	URL string

	lock     sync.Mutex
	answer   func(*http.Request) int
	requests int
	accepted []map[string]any
}

// Token is the secret part of every Webhook's URL.
const Token = "t0ken-in-the-url"

// NewWebhook accepts everything until told otherwise.
func NewWebhook(t testing.TB) *Webhook {
	hook := &Webhook{}
	hook.Answer(http.StatusOK)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var body map[string]any
		_ = json.NewDecoder(r.Body).Decode(&body) // a heartbeat has none
		hook.lock.Lock()
		answer := hook.answer
		hook.requests++
		hook.lock.Unlock()
		code := answer(r)
		hook.lock.Lock()
		defer hook.lock.Unlock()
		if w.WriteHeader(code); code == http.StatusOK {
			hook.accepted = append(hook.accepted, body)
		}
	}))
	t.Cleanup(server.Close)
	hook.URL = server.URL + "/hooks/" + Token
	return hook
}

// Answer sets the status of the answers from now on.
func (w *Webhook) Answer(code int) { w.AnswerBy(func(*http.Request) int { return code }) }

// AnswerBy is Answer for a server that takes its time.
func (w *Webhook) AnswerBy(answer func(*http.Request) int) {
	w.lock.Lock()
	defer w.lock.Unlock()
	w.answer = answer
}

// Requests counts all, accepted or not.
func (w *Webhook) Requests() int {
	w.lock.Lock()
	defer w.lock.Unlock()
	return w.requests
}

// Accepted lists the bodies as they came.
func (w *Webhook) Accepted() []map[string]any {
	w.lock.Lock()
	defer w.lock.Unlock()
	return slices.Clone(w.accepted)
}
