package lab

import (
	"encoding/base64"
	"errors"
	"math"
)

// packedFloats travels in base64, which is half as long as decimals and far quicker to write.
type packedFloats []float32

// MarshalText implements encoding.TextMarshaler.
func (p packedFloats) MarshalText() ([]byte, error) {
	return base64.StdEncoding.AppendEncode(nil, appendFloats(make([]byte, 0, 4*len(p)), p...)), nil
}

// UnmarshalText reads what MarshalText writes.
func (p *packedFloats) UnmarshalText(text []byte) error {
	packed, err := base64.StdEncoding.AppendDecode(nil, text)
	if err != nil || len(packed)%4 != 0 {
		return errors.New("a list of numbers is damaged")
	}
	*p = unpackFloats(packed)
	return nil
}

func narrow(values []float64) []float32 {
	narrowed := make([]float32, len(values))
	for k, value := range values {
		narrowed[k] = float32(value)
	}
	return narrowed
}

func appendFloats(packed []byte, values ...float32) []byte {
	for _, value := range values {
		packed = order.AppendUint32(packed, math.Float32bits(value))
	}
	return packed
}

func unpackFloats(packed []byte) (values []float32) {
	for at := 0; at < len(packed); at += 4 {
		values = append(values, floatAt(packed, at))
	}
	return values
}

func floatAt(packed []byte, at int) float32 { return math.Float32frombits(order.Uint32(packed[at:])) }
