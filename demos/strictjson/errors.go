package strictjson

import (
	"encoding"
	"encoding/json/jsontext"
	"encoding/json/v2"
	"errors"
	"io"
	"math"
	"reflect"
	"strconv"
	"strings"

	"github.com/chalknet/chalknet/frontend/i18n"
)

var errTrailingText = errors.New("text follows the JSON")

// SyntaxError reports text that is not JSON at all.
type SyntaxError struct {
	Line int   // counts from 1
	Err  error // io.ErrUnexpectedEOF if the text is the start of some JSON
}

func (e *SyntaxError) Error() string { return e.message().English }

func (e *SyntaxError) message() *i18n.Message {
	switch {
	case errors.Is(e.Err, io.ErrUnexpectedEOF):
		return i18n.New("json.incomplete")
	case errors.Is(e.Err, errTrailingText):
		return i18n.New("json.trailingText", "line", e.Line)
	default:
		return i18n.New("json.invalid", "line", e.Line, "cause", e.Err)
	}
}

// Unwrap returns the error's message, for i18n.From, and its cause.
func (e *SyntaxError) Unwrap() []error { return []error{e.message(), e.Err} }

// NotWholeError reports a number where only a whole one will do.
type NotWholeError struct {
	Key           string // its path
	Wanted, Found *i18n.Message
	error
}

func (e *NotWholeError) Unwrap() error { return e.error }

// explain words a mistake in well-formed JSON.
func explain(mistake *json.SemanticError) error {
	switch {
	case errors.Is(mistake.Err, json.ErrUnknownName):
		unknown := mistake.JSONPointer.LastToken()
		if key, item := pathOf(mistake.JSONPointer.Parent()); key != "" {
			return i18n.New("json.unknownKeyIn", "name", i18n.Clip(unknown), "key", key+item)
		}
		return i18n.New("json.unknownKey", "name", i18n.Clip(unknown))
	case isWrongType(mistake):
		key, item := pathOf(mistake.JSONPointer)
		place := &i18n.Message{English: key}
		if key == "" {
			place = i18n.New("json.root")
		}
		wanted, found := describeWanted(mistake.GoType), describeFound(mistake)
		if isHuge(mistake) {
			wanted = i18n.New("json.safeWholeNumber")
		}
		if item != "" {
			return i18n.New("json.wrongItem", "key", place, "wanted", wanted, "item", item, "found", found)
		}
		err := i18n.New("json.wrongType", "key", place, "wanted", wanted, "found", found)
		if mistake.GoType == reflect.TypeFor[Whole]() && mistake.JSONKind == jsontext.KindNumber {
			return &NotWholeError{key, wanted, found, err}
		}
		return err
	default:
		return mistake.Err // The value's own decoding method has worded it.
	}
}

// isWrongType reports whether a value cannot be held by its Go type, as text or 1.5 cannot by an int.
func isWrongType(mistake *json.SemanticError) bool {
	return mistake.Err == nil || errors.Is(mistake.Err, strconv.ErrSyntax) || errors.Is(mistake.Err, strconv.ErrRange) ||
		isWrittenAsText(mistake.GoType) && mistake.JSONKind != jsontext.KindString
}

func isHuge(mistake *json.SemanticError) bool {
	number, _ := strconv.ParseFloat(string(mistake.JSONValue), 64)
	return mistake.GoType == reflect.TypeFor[Whole]() && math.Abs(number) >= wholeLimit
}

func isWrittenAsText(t reflect.Type) bool {
	return reflect.PointerTo(t).Implements(reflect.TypeFor[encoding.TextUnmarshaler]())
}

// pathOf writes a pointer as the docs write a key. For /network/weights/1/w/0/2 the
// key is network.weights[1].w, and the item within its lists is [0][2].
func pathOf(pointer jsontext.Pointer) (key, item string) {
	for token := range pointer.Tokens() {
		if _, err := strconv.Atoi(token); err == nil {
			item += "[" + token + "]"
		} else {
			key, item = key+item+"."+token, ""
		}
	}
	return strings.TrimPrefix(key, "."), item
}

func describeWanted(t reflect.Type) *i18n.Message {
	if isWrittenAsText(t) {
		return i18n.New("json.text")
	}
	switch t.Kind() {
	case reflect.Bool:
		return i18n.New("json.boolean")
	case reflect.String:
		return i18n.New("json.text")
	case reflect.Slice, reflect.Array:
		return i18n.New("json.list")
	case reflect.Struct, reflect.Map:
		return i18n.New("json.object")
	case reflect.Float32, reflect.Float64:
		return i18n.New("json.finiteNumber")
	default:
		return i18n.New("json.wholeNumber")
	}
}

func describeFound(mistake *json.SemanticError) *i18n.Message {
	switch mistake.JSONKind {
	case jsontext.KindTrue, jsontext.KindFalse:
		return &i18n.Message{English: mistake.JSONKind.String()}
	case jsontext.KindString:
		return i18n.New("json.text")
	case jsontext.KindBeginArray:
		return i18n.New("json.list")
	case jsontext.KindBeginObject:
		return i18n.New("json.object")
	}
	if len(mistake.JSONValue) == 0 {
		return i18n.New("json.number")
	}
	return &i18n.Message{English: i18n.Clip(string(mistake.JSONValue))}
}
