package registry

import (
	"crypto/rand"
	"math/big"
	"strings"
)

// No two of these characters pass for one another from the back of a hall, and
// with no vowel among them no code spells a word.
const codeLetters = "23456789CDFHJKMNPRTVWXY"

const codeLength = 6

// misreadings turns a letter that no code holds into the character it resembles.
var misreadings = strings.NewReplacer("Z", "2", "S", "5", "G", "6", "B", "8", "U", "V", "-", "")

func newCode(length int) string {
	code := make([]byte, length)
	for i := range code {
		choice, _ := rand.Int(rand.Reader, big.NewInt(int64(len(codeLetters)))) // rand.Reader never fails
		code[i] = codeLetters[choice.Int64()]
	}
	return string(code)
}

// IsCode reports whether some room could have the code, once it is tidied.
func IsCode(typed string) bool {
	code := TidyCode(typed)
	return len(code) == codeLength && strings.Trim(code, codeLetters) == ""
}

// TidyCode undoes the ways that people type a code.
func TidyCode(typed string) string {
	return misreadings.Replace(strings.ToUpper(strings.Join(strings.Fields(typed), "")))
}
