package lessonzip

import (
	"bytes"
	"encoding/json"
	"encoding/json/jsontext"
	"regexp"
	"slices"
	"strings"
)

var (
	markdownPicture = regexp.MustCompile(`(!\[(?:[^\]\\]|\\.)*\]\(\s*)(<[^>\n]+>|[^\s)]+)`)
	otherHost       = regexp.MustCompile(`^(\w+:|//)`)
)

// picturesShown returns the names by which a lesson's pages and Markdown ask for pictures, sorted and distinct.
func picturesShown(file []byte) (names []string) {
	renamePictures(file, func(name string) string {
		names = append(names, name)
		return name
	})
	slices.Sort(names)
	return slices.Compact(names)
}

// renamePictures reads the file only as JSON, so that it reaches the scenes that have mistakes too.
func renamePictures(file []byte, rename func(name string) string) []byte {
	var renamed bytes.Buffer
	decoder := jsontext.NewDecoder(bytes.NewReader(file), json.DefaultOptionsV1())
	encoder := jsontext.NewEncoder(&renamed, json.DefaultOptionsV1())
	for token, err := decoder.ReadToken(); err == nil; token, err = decoder.ReadToken() {
		kind, length := decoder.StackIndex(decoder.StackDepth())
		if isKey := kind == jsontext.KindBeginObject && length%2 == 1; token.Kind() == jsontext.KindString && !isKey {
			if text := token.String(); text != "" && strings.HasSuffix(string(decoder.StackPointer()), "/page/picture") {
				token = jsontext.String(rename(text))
			} else {
				token = jsontext.String(renameInMarkdown(text, rename))
			}
		}
		_ = encoder.WriteToken(token) // the decoder has checked it
	}
	return bytes.TrimSpace(renamed.Bytes())
}

func renameInMarkdown(text string, rename func(string) string) string {
	return markdownPicture.ReplaceAllStringFunc(text, func(found string) string {
		parts := markdownPicture.FindStringSubmatch(found)
		name := strings.Trim(parts[2], "<>")
		if otherHost.MatchString(name) || rename(name) == name {
			return found
		}
		return parts[1] + rename(name)
	})
}
