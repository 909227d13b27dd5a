// Package i18n holds the catalogue of every sentence that Chalknet shows. The server never
// builds a sentence for a page: it sends a Message, which the page words in its own language.
package i18n

import (
	"embed"
	"encoding/json/v2"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// Files holds a catalogue for each language.
//
//go:embed *.json
var Files embed.FS

// Message names a sentence of the catalogue, and has the values for its placeholders.
// It is also an error, whose text is the sentence in English.
type Message struct {
	Key string `json:"key,omitempty"`
	// Values are text, finite numbers, messages, or lists of text.
	Values map[string]any `json:"values,omitempty"`
	// English is for scripts and logs, and for a page whose catalogue lacks the key.
	English string `json:"message"`
}

// New returns a message. The values come as pairs of a placeholder's name and its value,
// and an error among them stands for its message.
func New(key string, values ...any) *Message {
	var named map[string]any
	if len(values) > 0 {
		named = make(map[string]any, len(values)/2)
	}
	for k := 0; k+1 < len(values); k += 2 {
		named[fmt.Sprint(values[k])] = portable(values[k+1])
	}
	return newMessage(key, named)
}

// With returns a copy of the message in which one value is replaced.
func (m *Message) With(name string, value any) *Message {
	if _, hasValue := m.Values[name]; !hasValue {
		return m
	}
	values := maps.Clone(m.Values)
	values[name] = portable(value)
	return newMessage(m.Key, values)
}

func newMessage(key string, values map[string]any) *Message {
	text := placeholder.ReplaceAllStringFunc(english()[key].formFor(values["count"]), func(name string) string {
		return inEnglish(values[strings.Trim(name, "{}")])
	})
	return &Message{Key: key, Values: values, English: text}
}

// From returns the message in an error. Any other error, such as a library's, is known only in English.
func From(err error) *Message {
	if m, ok := errors.AsType[*Message](err); ok && m.English == err.Error() {
		return m
	}
	return &Message{English: validText(err.Error())}
}

func (m *Message) Error() string { return m.English }

// Unwrap returns the messages among the values, so that errors.Is finds a cause.
func (m *Message) Unwrap() (causes []error) {
	for _, name := range slices.Sorted(maps.Keys(m.Values)) {
		if cause, isMessage := m.Values[name].(*Message); isMessage {
			causes = append(causes, cause)
		}
	}
	return causes
}

var placeholder = regexp.MustCompile(`\{\w+\}`)

// entry is a sentence, or its forms for each plural category of the value "count".
type entry map[string]string

func (e *entry) UnmarshalJSON(data []byte) error {
	var only string
	if json.Unmarshal(data, &only) == nil {
		*e = entry{"other": only}
		return nil
	}
	return json.Unmarshal(data, (*map[string]string)(e))
}

func (e entry) formFor(count any) string {
	if one, isCounted := e["one"]; isCounted && fmt.Sprint(count) == "1" {
		return one
	}
	return e["other"]
}

var english = sync.OnceValue(func() (all map[string]entry) {
	data, _ := Files.ReadFile("en.json")
	if err := json.Unmarshal(data, &all); err != nil {
		panic(err) // the file is part of the program
	}
	return all
})
