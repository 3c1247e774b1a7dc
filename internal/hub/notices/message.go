package notices

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"html"
	"os"
	"path/filepath"
	"strings"

	"longhaul/internal/api"
	"longhaul/internal/site"
)

// errUnsendable marks an entry that no retry can help.
var errUnsendable = errors.New("it cannot be sent")

// messageOf reads the target's address only now, so that the outbox holds no secret and a mended one takes effect.
func messageOf(s *site.Site, e entry) (api.Message, error) {
	if e.Channel == email {
		return mailOf(s, e)
	}
	hook := s.Notices.Webhooks[e.Target]
	if hook == nil {
		return api.Message{}, fmt.Errorf("%w: the site file no longer has this webhook", errUnsendable)
	}
	address, err := s.Address(hook.Endpoint)
	if err != nil {
		return api.Message{}, err
	}
	var body any = e.Notice
	switch label := voiceOf(s).Say("notice.link", nil); hook.Kind {
	case "slack":
		body = slackBody(e.Notice, label)
	case "mattermost":
		body = mattermostBody(e.Notice, label)
	}
	payload, err := json.Marshal(body)
	headers := map[string]string{"content-type": "application/json", "idempotency-key": fingerprint(e)}
	return api.Message{URL: address, Headers: headers, Payload: payload}, err
}

// fingerprint is the same in every try, so that a receiver can drop a repeat.
func fingerprint(e entry) string {
	return fmt.Sprintf("%.16x", sha256.Sum256([]byte(e.Notice.ID+"\n"+e.Key)))
}

// slackEscapes keeps text from becoming a mention or a link.
var slackEscapes = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;")

// slackBody puts the words in plain_text blocks, in which Slack reads no markup. The text beside them is for push notifications.
func slackBody(n notice, label string) any {
	type object = map[string]any
	plain := func(text string, most int) object {
		if letters := []rune(text); len(letters) > most {
			text = string(letters[:most-1]) + "…"
		}
		return object{"type": "plain_text", "text": text, "emoji": false}
	}
	return object{
		"text": slackEscapes.Replace(n.Title + "\n" + n.Text + "\n" + n.Link), "mrkdwn": false,
		"blocks": []object{
			{"type": "header", "text": plain(n.Title, 150)},
			{"type": "section", "text": plain(n.Text, 3000)},
			{"type": "section", "text": object{"type": "mrkdwn", "text": "<" + slackEscapes.Replace(n.Link) + "|" + label + ">"}},
		},
	}
}

// markdownEscapes also breaks what Mattermost would take for a mention, a channel or a link, with a word joiner.
var markdownEscapes = strings.NewReplacer(
	`\`, `\\`, "`", "\\`", "*", `\*`, "_", `\_`, "~", "\\~\u2060", "[", `\[`, "]", `\]`, "#", `\#`, "|", `\|`, "$", `\$`,
	"&", "&amp;", "<", "&lt;", ">", "&gt;", "@", "@\u2060", "://", ":\u2060//", "\n", " ",
)

func mattermostBody(n notice, label string) any {
	return map[string]string{
		"text": fmt.Sprintf("**%s**\n%s\n[%s](%s)", markdownEscapes.Replace(n.Title), markdownEscapes.Replace(n.Text), label, n.Link),
	}
}

// mailOf always gives an escaped HTML part, because the e-mail node sends as HTML any text that has something like a tag.
func mailOf(s *site.Site, e entry) (api.Message, error) {
	n, server := e.Notice, s.Notices.SMTP
	if server.Host == "" {
		return api.Message{}, fmt.Errorf("%w: the site file has no smtp", errUnsendable)
	}
	page := `<p style="white-space:pre-wrap">` + html.EscapeString(n.Text) + "</p>"
	text := n.Text + "\n"
	if n.Link != "" {
		label := voiceOf(s).Say("notice.link", nil)
		page += fmt.Sprintf(`<p><a href="%s">%s</a></p>`, html.EscapeString(n.Link), label)
		text += "\n" + label + ": " + n.Link + "\n"
	}
	payload, err := json.Marshal(page)
	domain := strings.TrimSuffix(server.From[strings.LastIndex(server.From, "@")+1:], ">")
	message := api.Message{
		From: server.From, To: e.Target, Topic: strings.Join(strings.Fields(n.Title), " "), Plaintext: text, Payload: payload,
		Headers: map[string]string{"Message-ID": "<" + fingerprint(e) + "@" + domain + ">", "Auto-Submitted": "auto-generated"},
	}
	for _, file := range n.Files {
		content, err := os.ReadFile(file)
		if err != nil {
			return message, fmt.Errorf("%w: %w", errUnsendable, err)
		}
		message.Attachments = append(message.Attachments, api.Attachment{Filename: filepath.Base(file), Content: content, Encoding: "base64"})
	}
	return message, err
}
