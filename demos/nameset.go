package demos

import (
	"encoding/json/jsontext"
	"encoding/json/v2"
	"slices"
)

// marshalSet writes a set of bits as the list of their names.
func marshalSet(bits uint32, all []string) ([]byte, error) {
	names := []string{}
	for bit, name := range all {
		if bits&(1<<bit) != 0 {
			names = append(names, name)
		}
	}
	return json.Marshal(names)
}

// unmarshalSet reads what marshalSet wrote. An unknown name is reported as a mistake in key.
func unmarshalSet(decoder *jsontext.Decoder, key string, all []string) (bits uint32, _ error) {
	var names []string
	if err := json.UnmarshalDecode(decoder, &names); err != nil {
		return 0, err
	}
	for _, name := range names {
		if err := oneOf(key, name, all...); err != nil {
			return 0, err
		}
		bits |= 1 << slices.Index(all, name)
	}
	return bits, nil
}
