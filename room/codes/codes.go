// Package codes makes and reads the codes that people type: a room's, and a student's completion code.
package codes

import (
	"crypto/rand"
	"math/big"
	"strings"
)

// Letters are all that a code can hold. No two of them pass for one another from
// the back of a hall, and with no vowel among them no code spells a word.
const Letters = "23456789CDFHJKMNPRTVWXY"

// Misreadings has, for a letter that no code holds, the character that it resembles.
var Misreadings = map[string]string{"Z": "2", "S": "5", "G": "6", "B": "8", "U": "V"}

// New returns a random code.
func New(length int) string {
	seed := make([]byte, length+8) // so many spare bits make every code as likely
	rand.Read(seed)
	return Spell(seed, length)
}

// Spell returns the code that a large random number, such as a hash, stands for.
func Spell(seed []byte, length int) string {
	code, number, base, digit := make([]byte, length), new(big.Int).SetBytes(seed), big.NewInt(int64(len(Letters))), new(big.Int)
	for k := range code {
		number.DivMod(number, base, digit)
		code[k] = Letters[digit.Int64()]
	}
	return string(code)
}

// Tidy undoes the ways that people type a code.
func Tidy(typed string) string {
	code := strings.ReplaceAll(strings.ToUpper(strings.Join(strings.Fields(typed), "")), "-", "")
	for misread, meant := range Misreadings {
		code = strings.ReplaceAll(code, misread, meant)
	}
	return code
}
