package main

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"testing"
)

// checkContains reports the first part of want that got lacks. A later release may add keys,
// and another processor may round differently.
func checkContains(got, want any) error {
	switch want := want.(type) {
	case map[string]any:
		got, isObject := got.(map[string]any)
		if !isObject || len(want) == 0 && len(got) > 0 { // an empty object says that there is no such thing
			break
		}
		for _, key := range slices.Sorted(maps.Keys(want)) {
			if err := checkContains(got[key], want[key]); err != nil {
				return fmt.Errorf("/%s%w", key, err)
			}
		}
		return nil
	case []any:
		got, isList := got.([]any)
		if !isList {
			break
		}
		if len(got) != len(want) {
			return fmt.Errorf(" has %d items, want %d", len(got), len(want))
		}
		for i := range want {
			if err := checkContains(got[i], want[i]); err != nil {
				return fmt.Errorf("/%d%w", i, err)
			}
		}
		return nil
	case float64:
		if got, isNumber := got.(float64); isNumber && math.Abs(got-want) <= 1e-8 {
			return nil
		}
	default:
		if got == want {
			return nil
		}
	}
	return fmt.Errorf(" is %.200q, want %.200q", fmt.Sprint(got), fmt.Sprint(want))
}

func TestTheComparisonAllowsOnlyAddedKeysAndRounding(t *testing.T) {
	const want = `{"none": {}, "empty": [], "list": [1, "a"], "absent": null}`
	for change, isAllowed := range map[[2]string]bool{
		{`{"none"`, `{"new": 1, "none"`}: true, {`[1,`, `[1.000000001,`}: true, {`, "absent": null`, ``}: true,
		{`{}`, `null`}: false, {`{}`, `{"id": 1}`}: false, {`[]`, `null`}: false, {`[]`, `[0]`}: false,
		{`[1,`, `[1.000001,`}: false, {`[1,`, `["1",`}: false, {`"a"`, `"b"`}: false, {`null`, `{}`}: false,
	} {
		got := strings.Replace(want, change[0], change[1], 1)
		if err := checkContains(jsonOrText([]byte(got)), jsonOrText([]byte(want))); (err == nil) != isAllowed {
			t.Errorf("%s gave %v", got, err)
		}
	}
}
