// Package phrase words what Longhaul says about measurements, in each language.
// The key area.name is the entry name in texts/area.yml, which holds a
// text/template for each language.
package phrase

import (
	"embed"
	"fmt"
	"strings"
	"sync"
	"text/template"
	"time"

	"go.yaml.in/yaml/v3"

	"longhaul/internal/row"
)

// Language is a language that every phrase is written in.
type Language string

// The languages.
const (
	English Language = "en"
	Spanish Language = "es"
)

//go:embed texts
var texts embed.FS

// Voice says phrases in one language, with times in one zone.
type Voice struct {
	Language Language
	Zone     *time.Location
}

// Plain is the voice of stored summaries.
var Plain = Voice{Language: English, Zone: time.UTC}

// New makes the sentence that a row stores.
func New(key string, figures row.Figures) row.Sentence {
	return row.Sentence{Summary: Plain.Say(key, figures), Phrase: key, Figures: figures}
}

// Say words a phrase. Keys and figures are written by the program, so a wrong one panics.
func (v Voice) Say(key string, figures row.Figures) string {
	text, err := v.render(key, figures)
	if err != nil {
		panic(err)
	}
	return text
}

// Repeat says a stored sentence in this voice, or as it was stored if it has no such wording.
func (v Voice) Repeat(sentence row.Sentence) string {
	text, err := v.render(sentence.Phrase, sentence.Figures)
	if err != nil {
		return sentence.Summary
	}
	return text
}

type templateKey struct {
	key      string
	language Language
	zone     string
}

var templates, areas sync.Map

func (v Voice) render(key string, figures row.Figures) (string, error) {
	id := templateKey{key, v.Language, v.Zone.String()}
	parsed, known := templates.Load(id)
	if !known {
		source, err := wording(key, v.Language)
		if err != nil {
			return "", err
		}
		if parsed, err = template.New(key).Option("missingkey=error").Funcs(v.functions()).Parse(source); err != nil {
			return "", err
		}
		templates.Store(id, parsed)
	}
	var text strings.Builder
	err := parsed.(*template.Template).Execute(&text, map[string]any(figures))
	return strings.TrimSpace(text.String()), err
}

type area map[string]map[Language]string

func wording(key string, language Language) (string, error) {
	name, entry, _ := strings.Cut(key, ".")
	loaded, known := areas.Load(name)
	if !known {
		content, err := texts.ReadFile("texts/" + name + ".yml")
		if err != nil {
			return "", fmt.Errorf("phrase %q: %w", key, err)
		}
		var entries area
		if err := yaml.Unmarshal(content, &entries); err != nil {
			return "", fmt.Errorf("phrase %q: %w", key, err)
		}
		loaded = entries
		areas.Store(name, entries)
	}
	source := loaded.(area)[entry][language]
	if source == "" {
		return "", fmt.Errorf("phrase %q has no wording in %q", key, language)
	}
	return source, nil
}
