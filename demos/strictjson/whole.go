package strictjson

import (
	"encoding/json"
	"math"
	"reflect"
)

// Whole is an integer that may also be written 3.0 or 1e3, as many programs do.
// It stays within the range that JavaScript holds exactly.
type Whole int64

// UnmarshalJSON implements json.Unmarshaler.
func (w *Whole) UnmarshalJSON(data []byte) error {
	var number float64
	if err := json.Unmarshal(data, &number); err != nil {
		return err
	}
	if number != math.Trunc(number) || math.Abs(number) >= 1<<53 {
		return &json.UnmarshalTypeError{Value: "number " + string(data), Type: reflect.TypeFor[int64]()}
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
