package frontend

import (
	"encoding/json/jsontext"
	"encoding/json/v2"
	"fmt"
	"html/template"
	"io/fs"
	"maps"
	"regexp"
	"strings"
	"sync"
)

// catalogue holds one language's sentences by key. Each is a string, or an object of plural forms.
type catalogue struct {
	language  string
	sentences map[string]jsontext.Value
	// serverModule is the same for every page, and takes a search of all the sources.
	serverModule func() (string, error)
}

var (
	quotedKey   = regexp.MustCompile(`"(\w+(?:\.[\w-]+)+)"`)
	placeholder = regexp.MustCompile(`\{\w+\}`)
)

func readCatalogue(files fs.FS, language string) (catalogue, error) {
	text := catalogue{language: language}
	data, err := fs.ReadFile(files, language+".json")
	if err != nil {
		return text, err
	}
	if err := json.Unmarshal(data, &text.sentences); err != nil {
		return text, fmt.Errorf("read the catalogue of %s: %w", language, err)
	}
	text.serverModule = sync.OnceValues(text.buildServerModule)
	return text, nil
}

// namedIn returns the sentences whose keys a source file names.
func (c catalogue) namedIn(source string) map[string]jsontext.Value {
	named := map[string]jsontext.Value{}
	for _, match := range quotedKey.FindAllStringSubmatch(source, -1) {
		if sentence, ok := c.sentences[match[1]]; ok {
			named[match[1]] = sentence
		}
	}
	return named
}

// withSentences makes a script register the sentences that it names before it runs.
// Sentences then load with the code that shows them, and a page carries no others.
func (c catalogue) withSentences(script string) (string, error) {
	named := c.namedIn(script)
	if len(named) == 0 {
		return script, nil
	}
	object, err := json.Marshal(named, json.Deterministic(true))
	return fmt.Sprintf(`import {addSentences as $add} from "/src/model/text.js"; $add(%s); %s`, object, script), err
}

// buildServerModule returns a script that exports the sentences that no source file names.
func (c catalogue) buildServerModule() (string, error) {
	rest := maps.Clone(c.sentences)
	err := fs.WalkDir(sources, "src", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || name == protocolFile {
			return err
		}
		source, err := sources.ReadFile(name)
		for key := range c.namedIn(string(source)) {
			delete(rest, key)
		}
		return err
	})
	if err != nil {
		return "", err
	}
	object, err := json.Marshal(rest, json.Deterministic(true))
	return "export default " + string(object), err
}

// text is the templates' function t.
func (c catalogue) text(key string) (string, error) {
	var sentence string
	if err := json.Unmarshal(c.sentences[key], &sentence); err != nil {
		return "", fmt.Errorf("the %s catalogue has no sentence %s: %w", c.language, key, err)
	}
	return sentence, nil
}

// textWith is the templates' function tWith, whose values come as pairs of a placeholder's name and its text or markup.
func (c catalogue) textWith(key string, pairs ...any) (template.HTML, error) {
	sentence, err := c.text(key)
	values := map[string]string{}
	for k := 0; k+1 < len(pairs); k += 2 {
		markup, isMarkup := pairs[k+1].(template.HTML)
		if !isMarkup {
			markup = template.HTML(template.HTMLEscaper(pairs[k+1]))
		}
		values[fmt.Sprint(pairs[k])] = string(markup)
	}
	return template.HTML(placeholder.ReplaceAllStringFunc(template.HTMLEscapeString(sentence), func(name string) string {
		return values[strings.Trim(name, "{}")]
	})), err
}
