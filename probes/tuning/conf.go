package tuning

import (
	"fmt"
	"strings"

	"longhaul/internal/phrase"
	"longhaul/internal/row"
)

// Conf writes findings as a sysctl.d file. Each is a comment, and those that a
// sysctl remedies are followed by its line.
func Conf(node string, findings []row.Finding, voice phrase.Voice) string {
	var file strings.Builder
	comment(&file, voice.Say("tuning.heading", row.Figures{"node": node}))
	for _, finding := range findings {
		file.WriteString("\n")
		comment(&file, voice.Say("tuning."+string(finding.Severity), nil)+": "+voice.Repeat(finding.Sentence))
		if strings.HasPrefix(finding.Setting, "net.") {
			fmt.Fprintf(&file, "%s = %s\n", finding.Setting, strings.Join(strings.Fields(finding.Wanted), " "))
		}
	}
	return file.String()
}

// comment wraps text. It breaks at every kind of space, so no value from a host can begin a line of its own.
func comment(file *strings.Builder, text string) {
	line := "#"
	for word := range strings.FieldsSeq(text) {
		if len(line)+1+len(word) > 100 && line != "#" {
			file.WriteString(line + "\n")
			line = "#"
		}
		line += " " + word
	}
	file.WriteString(line + "\n")
}
