package phrase

import (
	"strings"
	"testing"
	"text/template"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.yaml.in/yaml/v3"

	"longhaul/internal/row"
)

func TestEveryPhraseParsesInEveryLanguage(t *testing.T) {
	files, err := texts.ReadDir("texts")
	require.NoError(t, err)
	for _, file := range files {
		content, err := texts.ReadFile("texts/" + file.Name())
		require.NoError(t, err)
		var entries area
		require.NoError(t, yaml.Unmarshal(content, &entries), file.Name())
		for name := range entries {
			for _, language := range []Language{English, Spanish} {
				key := strings.TrimSuffix(file.Name(), "yml") + name
				source, err := wording(key, language)
				assert.NoError(t, err)
				_, err = template.New(key).Funcs(Plain.functions()).Parse(source)
				assert.NoError(t, err)
			}
		}
	}
}

func TestAStoredSentenceIsRepeatedInAnotherLanguage(t *testing.T) {
	spanish := Voice{Language: Spanish, Zone: time.UTC}
	sentence := New("site.rejected", row.Figures{"problem": "{{.x}}"})
	assert.True(t, strings.HasSuffix(sentence.Summary, "stays in force: {{.x}}"), sentence.Summary)
	assert.Contains(t, spanish.Repeat(sentence), "sigue vigente")
	assert.Equal(t, "as it was", spanish.Repeat(row.Sentence{Summary: "as it was", Phrase: "site.unheard"}))
	assert.Equal(t, "a, b y c", spanish.list([]any{"a", "b", "c"}))
}
