package demos

import (
	"bytes"
	"encoding/json"
	"encoding/json/jsontext"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// Upgrade returns a lesson's file as one of the newest version that means the same, in which every scene has an id
// of its own. All else stays as it was written, mistakes included. One file always gives the same result.
func Upgrade(file json.RawMessage) json.RawMessage {
	lesson, isObject := readObject(file)
	var scenes []json.RawMessage
	if !isObject || json.Unmarshal(lesson.get("scenes"), &scenes) != nil {
		return file
	}
	var version float64
	_ = json.Unmarshal(lesson.get("version"), &version) // a file that gives none is of the first
	for k, id := range uniqueIDs(scenes) {
		if scene, isObject := readObject(scenes[k]); isObject {
			scene.set("id", id)
			if version < 2 {
				escapeDollars(scene)
			}
			scenes[k] = scene.encode()
		}
	}
	lesson.set("scenes", scenes)
	lesson.set("version", max(version, LessonVersion))
	return lesson.encode()
}

// IsUpgraded reports whether a Lesson's File is as the editor writes one: of the newest version, with an id for each scene.
func IsUpgraded(file json.RawMessage) bool { return bytes.Equal(file, Upgrade(file)) }

// Retitle returns a lesson's file with another title.
func Retitle(file json.RawMessage, title string) json.RawMessage {
	lesson, isObject := readObject(file)
	if !isObject {
		return file
	}
	lesson.set("title", title)
	return lesson.encode()
}

// UpgradedID returns the id that Upgrade gives to a scene that has none, by its number from 1, unless another scene has it.
func UpgradedID(number int) string { return fmt.Sprint("scene-", number) }

// uniqueIDs keeps each id for the first scene that has it, and makes the others up.
func uniqueIDs(scenes []json.RawMessage) []string {
	ids, isTaken := make([]string, len(scenes)), map[string]bool{}
	for k, text := range scenes {
		var id string
		if scene, _ := readObject(text); json.Unmarshal(scene.get("id"), &id) == nil && !isTaken[id] && atMost("id", id, maxPartID) == nil {
			ids[k], isTaken[id] = id, true
		}
	}
	for k := range ids {
		for id := UpgradedID(k + 1); ids[k] == ""; id += "+" {
			if !isTaken[id] {
				ids[k], isTaken[id] = id, true
			}
		}
	}
	return ids
}

// escapeDollars keeps the dollar signs of a scene of version 1 from being read as TeX.
func escapeDollars(scene object) {
	inText := func(text string) string { return strings.ReplaceAll(text, "$", `\$`) }
	scene.change("notes", inStrings(escapeInMarkdown))
	scene.change("hint", inStrings(escapeInMarkdown))
	scene.change("scene", inObject(func(own object) { own.change("notes", inStrings(escapeInMarkdown)) }))
	scene.change("question", inObject(func(question object) {
		if string(question.get("tex")) != "true" {
			question.change("text", inStrings(inText))
			question.change("options", inStrings(inText))
			question.change("explanation", inStrings(escapeInMarkdown))
		}
	}))
}

var (
	// dollarOrEscape takes an escaped character whole, so that a sign which is escaped already is passed over.
	dollarOrEscape = regexp.MustCompile(`\\.|\$`)
	// keptBackslash finds the trial escapes that Markdown has left as they are.
	keptBackslash = regexp.MustCompile(`\x{E000}(\d+)\x{E001}\\`)
)

// escapeInMarkdown leaves alone the dollar signs in code, where a backslash would show. To learn which
// those are, it numbers them all between two private characters, escapes them, and has the text read.
func escapeInMarkdown(text string) string {
	if !strings.Contains(text, "$") {
		return text
	}
	replaceEach := func(replacement func(number string) string) string {
		count := 0
		return dollarOrEscape.ReplaceAllStringFunc(text, func(found string) string {
			if count++; found != "$" {
				return found
			}
			return replacement(strconv.Itoa(count))
		})
	}
	trial, _ := json.Marshal(Prose(replaceEach(func(number string) string { return "\uE000" + number + "\uE001\\$" }), false))
	isInCode := map[string]bool{}
	for _, found := range keptBackslash.FindAllSubmatch(trial, -1) {
		isInCode[string(found[1])] = true
	}
	return replaceEach(func(number string) string {
		if isInCode[number] {
			return "$"
		}
		return `\$`
	})
}

// object is a JSON object that keeps the order of its keys. Like the readers of a lesson,
// it takes a key in any letter case, and the last of a repeated one.
type object []member

type member struct {
	key   string
	value json.RawMessage
}

func readObject(text json.RawMessage) (read object, isObject bool) {
	decoder := jsontext.NewDecoder(bytes.NewReader(text), json.DefaultOptionsV1())
	if token, err := decoder.ReadToken(); err != nil || token.Kind() != jsontext.KindBeginObject {
		return nil, false
	}
	for decoder.PeekKind() == jsontext.KindString {
		token, err := decoder.ReadToken()
		if err != nil {
			return nil, false
		}
		key := token.String()
		value, err := decoder.ReadValue()
		if err != nil {
			return nil, false
		}
		read = append(read, member{key, bytes.Clone(value)})
	}
	return read, decoder.PeekKind() == jsontext.KindEndObject
}

func (o object) get(key string) json.RawMessage {
	for _, each := range slices.Backward(o) {
		if strings.EqualFold(each.key, key) {
			return each.value
		}
	}
	return nil
}

// change rewrites a key's value, if it has one.
func (o object) change(key string, rewrite func(json.RawMessage) json.RawMessage) {
	for k, each := range o {
		if strings.EqualFold(each.key, key) {
			o[k] = member{key, rewrite(each.value)}
		}
	}
}

// set puts a new key first.
func (o *object) set(key string, value any) {
	if o.get(key) == nil {
		*o = slices.Insert(*o, 0, member{key: key})
	}
	o.change(key, func(json.RawMessage) json.RawMessage { return encoded(value) })
}

func (o object) encode() json.RawMessage {
	members := make([][]byte, len(o))
	for k, each := range o {
		members[k] = slices.Concat(encoded(each.key), []byte(":"), each.value)
	}
	return slices.Concat([]byte("{"), bytes.Join(members, []byte(",")), []byte("}"))
}

func encoded(value any) []byte {
	text, _ := json.Marshal(value) // it is only ever given text, a number or valid JSON
	return text
}

// inStrings returns a rewrite of a string, or of each one in a list, that leaves any other value as it is.
func inStrings(rewrite func(string) string) func(json.RawMessage) json.RawMessage {
	return func(value json.RawMessage) json.RawMessage {
		var (
			text *string
			list []json.RawMessage
		)
		if json.Unmarshal(value, &text) == nil && text != nil {
			return encoded(rewrite(*text))
		}
		if json.Unmarshal(value, &list) != nil {
			return value
		}
		for k, each := range list {
			if each[0] == '"' {
				list[k] = inStrings(rewrite)(each)
			}
		}
		return encoded(list)
	}
}

// inObject returns a rewrite of an object that leaves any other value as it is.
func inObject(change func(object)) func(json.RawMessage) json.RawMessage {
	return func(value json.RawMessage) json.RawMessage {
		read, isObject := readObject(value)
		if !isObject {
			return value
		}
		change(read)
		return read.encode()
	}
}
