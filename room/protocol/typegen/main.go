// Command typegen writes the client's types and limits, from package protocol, to the file that it is given.
package main

import (
	"encoding"
	"encoding/json"
	"fmt"
	"log"
	"maps"
	"os"
	"reflect"
	"slices"
	"strings"

	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/room/lab"
	"github.com/chalknet/chalknet/room/protocol"
	"github.com/chalknet/chalknet/room/refusal"
)

// received lists what pages are sent. The types that these hold are written too.
var received = []any{
	protocol.Update{}, protocol.PrivateLine{}, protocol.Answer{}, protocol.Wall{}, protocol.StudentList{}, protocol.Preview{},
	protocol.Report{}, protocol.Recap{}, protocol.Participation{}, protocol.ClassSummary{}, protocol.SceneName{},
}

// These types encode themselves, or would have a name that is taken.
var (
	encodedAs = map[reflect.Type]string{
		reflect.TypeFor[lab.Point]():       "number[]",
		reflect.TypeFor[demos.Controls]():  "ControlName[]",
		reflect.TypeFor[demos.Panels]():    "PanelName[]",
		reflect.TypeFor[json.RawMessage](): "unknown",
	}
	addedFields = map[reflect.Type]reflect.StructField{
		reflect.TypeFor[demos.Setup]():       {Name: "Prose", Type: reflect.TypeFor[[]demos.Block](), Tag: `json:"prose,omitempty"`},
		reflect.TypeFor[demos.Slide]():       {Name: "Prose", Type: reflect.TypeFor[[]demos.Block](), Tag: `json:"prose,omitempty"`},
		reflect.TypeFor[protocol.Question](): {Anonymous: true, Type: reflect.TypeFor[protocol.QuestionProse]()},
	}
	renamed = map[reflect.Type]string{reflect.TypeFor[refusal.Error](): "Refusal", reflect.TypeFor[demos.Run](): "Words", reflect.TypeFor[demos.Page](): "PdfPage"}
)

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: typegen FILE")
	}
	if err := os.WriteFile(os.Args[1], []byte(generate()), 0o644); err != nil {
		log.Fatal(err)
	}
}

func generate() string {
	g := generator{typedefs: map[string]string{}, owners: map[string]reflect.Type{}}
	for _, value := range received {
		g.typeOf(reflect.TypeOf(value))
	}
	var union []string
	for _, name := range slices.Sorted(maps.Keys(protocol.CommandTypes)) {
		union = append(union, g.defineCommand(name))
	}

	var file strings.Builder
	file.WriteString("// Code generated from room/protocol by `make generate`. DO NOT EDIT.\n\n")
	for _, name := range slices.Sorted(maps.Keys(protocol.PageLimits)) {
		value := protocol.Line(protocol.PageLimits[name])
		fmt.Fprintf(&file, "export const %s = %s;\n", name, value[:len(value)-1])
	}
	for _, key := range slices.Sorted(maps.Keys(protocol.Choices)) {
		choice := protocol.Choices[key]
		fmt.Fprintf(&file, "\n/** @typedef {\"%s\"} %s */\n", strings.Join(choice.Words, `" | "`), choice.Type)
	}
	for _, name := range slices.Sorted(maps.Keys(g.typedefs)) {
		fmt.Fprintf(&file, "\n/**\n * @typedef {object} %s\n%s */\n", name, g.typedefs[name])
	}
	fmt.Fprintf(&file, "\n/**\n * @typedef {(\n *   | %s\n * )} Command\n */\n", strings.Join(union, "\n *   | "))
	return file.String()
}

type generator struct {
	typedefs map[string]string // the properties of each, by its name
	owners   map[string]reflect.Type
}

func (g generator) defineCommand(name string) (typedef string) {
	typedef = strings.ToUpper(name[:1]) + name[1:] + "Command"
	properties := []string{property(fmt.Sprintf("%q", name), "type", false)}
	for _, field := range fieldsOf(protocol.CommandTypes[name].Go) {
		key, _ := keyOf(field)
		jsType := g.typeOf(field.Type)
		if choice, isChoice := protocol.Choices[key]; isChoice && jsType == "string" {
			jsType = choice.Type
		}
		if key != "type" {
			properties = append(properties, property(jsType, key, !protocol.IsRequired(field)))
		}
	}
	g.typedefs[typedef] = strings.Join(properties, "")
	return typedef
}

func (g generator) defineStruct(t reflect.Type) (typedef string) {
	if typedef = renamed[t]; typedef == "" {
		typedef = t.Name()
	}
	if owner := g.owners[typedef]; owner == t {
		return typedef
	} else if owner != nil {
		log.Fatalf("%v and %v would have the same name", owner, t)
	}
	g.owners[typedef] = t
	var properties strings.Builder
	for _, field := range fieldsOf(t) {
		key, isOptional := keyOf(field)
		properties.WriteString(property(g.typeOf(field.Type), key, isOptional))
	}
	g.typedefs[typedef] = properties.String()
	return typedef
}

func (g generator) typeOf(t reflect.Type) string {
	switch kind := t.Kind(); {
	case encodedAs[t] != "":
		return encodedAs[t]
	case kind == reflect.Pointer:
		return g.typeOf(t.Elem())
	case kind == reflect.String || t.Implements(reflect.TypeFor[encoding.TextMarshaler]()):
		return "string"
	case kind == reflect.Bool:
		return "boolean"
	case kind == reflect.Interface:
		return "unknown"
	case kind == reflect.Struct:
		return g.defineStruct(t)
	case kind == reflect.Map:
		return "Record<string, " + g.typeOf(t.Elem()) + ">"
	case kind == reflect.Array:
		return "[" + strings.Join(slices.Repeat([]string{g.typeOf(t.Elem())}, t.Len()), ", ") + "]"
	case kind == reflect.Slice && t.Elem().Kind() == reflect.Pointer:
		return "(" + g.typeOf(t.Elem()) + " | null)[]"
	case kind == reflect.Slice:
		return g.typeOf(t.Elem()) + "[]"
	default:
		return "number"
	}
}

// fieldsOf returns the fields that JSON has, with those of embedded structs.
func fieldsOf(t reflect.Type) (fields []reflect.StructField) {
	all := slices.Collect(t.Fields())
	if added, hasOne := addedFields[t]; hasOne {
		all = append(all, added)
	}
	for _, field := range all {
		if key, _ := keyOf(field); field.Anonymous && key == "" {
			fields = append(fields, fieldsOf(field.Type)...)
		} else if key != "" && key != "-" {
			fields = append(fields, field)
		}
	}
	return fields
}

func keyOf(field reflect.StructField) (key string, isOptional bool) {
	key, options, _ := strings.Cut(field.Tag.Get("json"), ",")
	return key, strings.Contains(options, "omit")
}

func property(jsType, key string, isOptional bool) string {
	if isOptional {
		key = "[" + key + "]"
	}
	return fmt.Sprintf(" * @property {%s} %s\n", jsType, key)
}
