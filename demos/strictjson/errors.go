package strictjson

import (
	"cmp"
	"encoding"
	"encoding/json/jsontext"
	"encoding/json/v2"
	"errors"
	"fmt"
	"io"
	"math"
	"reflect"
	"strconv"
	"strings"
)

var errTrailingText = errors.New("text follows the JSON")

// SyntaxError reports text that is not JSON at all.
type SyntaxError struct {
	Line int   // counts from 1
	Err  error // io.ErrUnexpectedEOF if the text is the start of some JSON
}

func (e *SyntaxError) Error() string {
	switch {
	case errors.Is(e.Err, io.ErrUnexpectedEOF):
		return "the JSON stops before it is complete"
	case errors.Is(e.Err, errTrailingText):
		return fmt.Sprintf("there is more text after the JSON ends on line %d", e.Line)
	default:
		return fmt.Sprintf("this is not valid JSON: line %d: %v", e.Line, e.Err)
	}
}

func (e *SyntaxError) Unwrap() error { return e.Err }

// NotWholeError reports a number where only a whole one will do.
type NotWholeError struct {
	Key           string // its path
	Wanted, Found string
	error
}

// explain words a mistake in well-formed JSON.
func explain(mistake *json.SemanticError) error {
	switch {
	case errors.Is(mistake.Err, json.ErrUnknownName):
		unknown := fmt.Sprintf("%.60q is not a known key", mistake.JSONPointer.LastToken())
		if key, item := pathOf(mistake.JSONPointer.Parent()); key != "" {
			return fmt.Errorf("%s in %s%s", unknown, key, item)
		}
		return errors.New(unknown)
	case isWrongType(mistake):
		key, item := pathOf(mistake.JSONPointer)
		place := "here"
		if item != "" {
			place = "at " + item
		}
		wanted, found := describeWanted(mistake.GoType), describeFound(mistake)
		if isHuge(mistake) {
			wanted += " of at most 15 digits"
		}
		err := fmt.Errorf("%s needs %s %s, not %s", cmp.Or(key, "the JSON"), wanted, place, found)
		if mistake.GoType == reflect.TypeFor[Whole]() && mistake.JSONKind == jsontext.KindNumber && item == "" {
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

func describeWanted(t reflect.Type) string {
	if isWrittenAsText(t) {
		return "text"
	}
	switch t.Kind() {
	case reflect.Bool:
		return "true or false"
	case reflect.String:
		return "text"
	case reflect.Slice, reflect.Array:
		return "a list"
	case reflect.Struct, reflect.Map:
		return "an object"
	case reflect.Float32, reflect.Float64:
		return "a finite number"
	default:
		return "a whole number"
	}
}

func describeFound(mistake *json.SemanticError) string {
	switch mistake.JSONKind {
	case jsontext.KindTrue, jsontext.KindFalse:
		return mistake.JSONKind.String()
	case jsontext.KindString:
		return "text"
	case jsontext.KindBeginArray:
		return "a list"
	case jsontext.KindBeginObject:
		return "an object"
	default:
		return cmp.Or(fmt.Sprintf("%.30s", string(mistake.JSONValue)), "a number")
	}
}
