// Package strictjson decodes JSON that people wrote. It refuses unknown keys,
// which are mostly typing mistakes, and words its errors without Go's type names.
package strictjson

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"reflect"
	"regexp"
	"strings"
)

// encoding/json puts the Go names of embedded structs in a field's path.
var embeddedName = regexp.MustCompile(`\b[A-Z]\w*\.`)

// Decode fills target from data, which must hold exactly one JSON object.
func Decode(data []byte, target any) error {
	if string(bytes.TrimSpace(data)) == "null" { // which encoding/json takes for "change nothing"
		return errors.New("the JSON needs an object here, not null")
	}
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(target); err != nil {
		return Explain(data, err)
	}
	end := decoder.InputOffset()
	if _, err := decoder.Token(); !errors.Is(err, io.EOF) {
		return fmt.Errorf("there is more text after the JSON ends on line %d", lineAt(data, end))
	}
	return nil
}

// Explain rewords an error that encoding/json gave for data.
func Explain(data []byte, err error) error {
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return fmt.Errorf("this is not valid JSON: line %d: %w", lineAt(data, syntax.Offset), syntax)
	}
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		name := embeddedName.ReplaceAllString(mismatch.Field, "")
		if name == "" {
			name = "the JSON"
		}
		return fmt.Errorf("%s needs %s here, not %s", name, describe(mismatch.Type), describeFound(mismatch.Value))
	}
	if key, ok := strings.CutPrefix(err.Error(), "json: unknown field "); ok {
		return fmt.Errorf("%.60s is not a known key", key)
	}
	switch {
	case errors.Is(err, io.EOF):
		return errors.New("it is empty, where JSON was expected")
	case errors.Is(err, io.ErrUnexpectedEOF):
		return errors.New("the JSON stops before it is complete")
	}
	return err
}

func lineAt(data []byte, offset int64) int {
	return 1 + bytes.Count(data[:min(int(offset), len(data))], []byte("\n"))
}

func describe(t reflect.Type) string {
	switch t.Kind() {
	case reflect.Bool:
		return "true or false"
	case reflect.String:
		return "text"
	case reflect.Slice, reflect.Array:
		return "a list"
	case reflect.Struct, reflect.Map:
		return "an object"
	case reflect.Float64:
		return "a finite number"
	default:
		return "a whole number"
	}
}

func describeFound(value string) string {
	if number, ok := strings.CutPrefix(value, "number "); ok {
		return fmt.Sprintf("%.30s", number)
	}
	switch value {
	case "bool":
		return "true or false"
	case "string":
		return "text"
	case "array":
		return "a list"
	case "object":
		return "an object"
	default:
		return "a " + value
	}
}
