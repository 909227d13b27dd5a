package i18n

import (
	"encoding/json/v2"
	"fmt"
	"math"
	"reflect"
	"strconv"
	"strings"
)

// Clip shortens a user's text to the 40 characters that a sentence can quote, and writes
// quotation marks and invisible characters as escapes. The sentence supplies the quotation marks around it.
func Clip[T ~string](text T) string {
	quoted := fmt.Sprintf("%.40q", string(text))
	return quoted[1 : len(quoted)-1]
}

// portable returns a value as one of the few types that survive JSON and gob: valid text, a finite float64,
// a list of text, or a message. Anything else, such as NaN, becomes text.
func portable(value any) any {
	switch value := value.(type) {
	case error:
		return From(value)
	case []string:
		list := make([]string, len(value))
		for k, text := range value {
			list[k] = validText(text)
		}
		return list
	}
	text := fmt.Sprint(value)
	if v := reflect.ValueOf(value); v.CanInt() || v.CanUint() || v.CanFloat() {
		// Going through text keeps a float32 of 0.1 from becoming 0.10000000149.
		if number, err := strconv.ParseFloat(text, 64); err == nil && !math.IsNaN(number) && !math.IsInf(number, 0) {
			return number
		}
	}
	return validText(text)
}

func validText(text string) string { return strings.ToValidUTF8(text, "\uFFFD") }

func inEnglish(value any) string {
	switch value := value.(type) {
	case []string:
		return strings.Join(value, ", ")
	case float64:
		return formatNumber(value)
	default:
		return fmt.Sprint(value)
	}
}

// formatNumber uses an exponent only where JavaScript would, and separates thousands from a million up.
func formatNumber(number float64) string {
	if size := math.Abs(number); size < 1e6 || size >= 1e21 {
		text, _ := json.Marshal(number) // it is finite
		return string(text)
	}
	text := strconv.FormatFloat(number, 'f', -1, 64)
	whole, _, _ := strings.Cut(text, ".")
	for at := len(whole) - 3; at > 0 && text[at-1] != '-'; at -= 3 {
		text = text[:at] + "," + text[at:]
	}
	return text
}
