package site_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"longhaul/internal/site"
)

func TestWrongNoticesSayWhyAndKeepSecrets(t *testing.T) {
	for notices, cause := range map[string]string{
		"{webhooks: {noc: {kind: slack}}}":                                       "webhook noc has no address",
		"{webhooks: {noc: {url: chat.example.org/t0ken}}}":                       "this is not a web address",
		"{heartbeat: {url: 'https://example.org/t0ken', url_file: x}}":           "both url and url_file",
		"{email: noc@example.org}":                                               "there is no server to mail through",
		"{email: 'a@example.org, b@example.org'}":                                "is not one e-mail address",
		"{smtp: {host: 'mail.example.org:25', from: a@example.org}}":             "a host with no port",
		"{smtp: {host: mail.example.org}}":                                       "smtp needs a sender",
		"{smtp: {host: mail.example.org, from: a@example.org, password: t0ken}}": "a login needs user",
	} {
		_, err := site.Parse("nodes: {a: {address: 127.0.0.1}}\nnotices: " + notices)
		require.ErrorContains(t, err, cause)
		assert.NotContains(t, err.Error(), "t0ken")
	}
}
