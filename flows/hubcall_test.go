package flows_test

import (
	"encoding/json"
	"net/http"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"longhaul/flows"
	"longhaul/flows/flowtest"
	"longhaul/internal/api"
	"longhaul/internal/hub"
	"longhaul/internal/hub/hubtest"
)

// The tab asks /api/ask/…, and reports the whole message that came out to /api/answer or /api/failure.
const askingTab = `[
{"id":"t","type":"tab"},
{"id":"go","z":"t","type":"inject","props":[{"p":"payload","v":"{\"n\":1}","vt":"json"},{"p":"topic","v":"a/b c","vt":"str"}],
 "payload":"{\"n\":1}","payloadType":"json","topic":"a/b c","x":0,"y":0,"wires":[["ask"]]},
{"id":"ask","z":"t","type":"subflow:hub","x":0,"y":0,"wires":[["answer"],["failure"]],
 "env":[{"name":"HUB_METHOD","type":"str","value":"POST"},{"name":"HUB_PATH","type":"str","value":"/api/ask/{{topic}}"}]},
{"id":"answer","z":"t","type":"function","outputs":1,"x":0,"y":0,"wires":[["tell"]],"func":"return {method:'POST', path:'/api/told/answer', payload:msg}"},
{"id":"failure","z":"t","type":"function","outputs":1,"x":0,"y":0,"wires":[["tell"]],"func":"return {method:'POST', path:'/api/told/failure', payload:msg}"},
{"id":"tell","z":"t","type":"subflow:hub","x":0,"y":0,"wires":[[],[]]}]`

func receive[T any](t *testing.T, from chan T) (value T) {
	t.Helper()
	select {
	case value = <-from:
	case <-time.After(time.Minute):
		require.FailNow(t, "nothing came")
	}
	return value
}

func TestCallingTheHub(t *testing.T) {
	t.Parallel()
	asked, told := make(chan chan func() any, 9), make(chan map[string]any, 9)
	h := hubtest.Start(t, "nodes: {a: {address: 127.0.0.1}}", func(h *hub.Hub) error {
		hub.Route(h, "POST /api/ask/{topic}", func(r *http.Request, body map[string]int) (any, error) {
			assert.Equal(t, "a/b c", r.PathValue("topic"))
			assert.Equal(t, map[string]int{"n": 1}, body)
			reply := make(chan func() any)
			asked <- reply
			answer := (<-reply)()
			refusal, _ := answer.(error)
			return answer, refusal
		})
		hub.Route(h, "POST /api/told/{output}", func(r *http.Request, message map[string]any) (hub.None, error) {
			delete(message, "_msgid")
			message["output"] = r.PathValue("output")
			told <- message
			return hub.None{}, nil
		})
		return nil
	})
	tabs := flowtest.Shipped(t)
	var tab []flows.Node
	require.NoError(t, json.Unmarshal([]byte(askingTab), &tab))
	tabs["asking"] = tab
	red := flowtest.StartTabs(t, h, tabs)
	call := func(reply func() any) map[string]any {
		red.Inject("go")
		receive(t, asked) <- reply
		return receive(t, told)
	}

	assert.Equal(t, map[string]any{"output": "answer", "topic": "a/b c", "payload": "yes"}, call(func() any { return "yes" }))
	assert.Equal(t, map[string]any{
		"output": "failure", "topic": "a/b c", "payload": map[string]any{"n": 1.0},
		"error": map[string]any{"code": 409.0, "message": "not now"},
	}, call(func() any { return api.Refuse(http.StatusConflict, "not now") }))
	cut := call(func() any { panic(http.ErrAbortHandler) })
	assert.Subset(t, cut["error"], map[string]any{"code": 0.0})
	assert.NotContains(t, cut, "headers")

	red.Inject("go")
	early := receive(t, asked)
	red.Deploy()
	early <- func() any { return "from before the Deploy" }
	assert.Equal(t, "after", call(func() any { return "after" })["payload"])
	assert.Empty(t, told)

	saved, err := os.ReadFile(filepath.Join(flows.Folder(h.Home), "flows.json"))
	require.NoError(t, err)
	assert.NotContains(t, string(saved)+red.Log(), h.Operator.Token)
	anonymous, err := http.Get(red.URL + "/flows")
	require.NoError(t, err)
	defer anonymous.Body.Close()
	assert.Equal(t, http.StatusUnauthorized, anonymous.StatusCode)
}
