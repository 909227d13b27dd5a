package strictjson

import (
	"encoding/json/jsontext"
	"encoding/json/v2"
	"math"
	"reflect"
	"strconv"
)

// Whole is an integer that may also be written 3.0 or 1e3, as many programs do.
// It stays within the range that JavaScript holds exactly.
type Whole int64

const wholeLimit = 1 << 53

// UnmarshalJSON reads null as 0. The decoder adds the key's path to its error.
func (w *Whole) UnmarshalJSON(data []byte) error {
	value := jsontext.Value(data)
	if value.Kind() == jsontext.KindNull {
		*w = 0
		return nil
	}
	number, err := strconv.ParseFloat(string(data), 64)
	if err != nil || number != math.Trunc(number) || math.Abs(number) >= wholeLimit {
		return &json.SemanticError{GoType: reflect.TypeFor[Whole](), JSONKind: value.Kind(), JSONValue: value.Clone()}
	}
	*w = Whole(number)
	return nil
}

// Ints converts a decoded list.
func Ints(list []Whole) []int {
	ints := make([]int, len(list))
	for i, whole := range list {
		ints[i] = int(whole)
	}
	return ints
}
