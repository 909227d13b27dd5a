// Package strictjson decodes JSON that people wrote. Its errors name the key or
// the line at fault, and use none of Go's type names.
package strictjson

import (
	"bytes"
	jsonv1 "encoding/json"
	"encoding/json/jsontext"
	"encoding/json/v2"
	"errors"

	"github.com/chalknet/chalknet/frontend/i18n"
)

// Released files and scripts may repeat a key, write it in another letter case, or give
// null to mean "the default". Version 2 of encoding/json refuses the first two, and would
// read "bias": null as false. So values keep version 1's meaning, and only the errors,
// which carry the path of a mistake, are version 2's.
var (
	skipUnknownKeys   = json.JoinOptions(jsonv1.DefaultOptionsV1(), jsonv1.ReportErrorsWithLegacySemantics(false))
	refuseUnknownKeys = json.JoinOptions(skipUnknownKeys, json.RejectUnknownMembers(true))
)

// Decode fills target from data, which must hold exactly one JSON object. It
// refuses keys that target lacks, since those are mostly typing mistakes.
func Decode(data []byte, target any) error { return decode(data, target, refuseUnknownKeys) }

// DecodeKnown is Decode for formats that may gain keys. It skips those that target lacks.
func DecodeKnown(data []byte, target any) error { return decode(data, target, skipUnknownKeys) }

func decode(data []byte, target any, options json.Options) error {
	switch string(bytes.TrimSpace(data)) {
	case "":
		return i18n.New("json.empty")
	case "null": // The decoder would accept it, and change nothing.
		return i18n.New("json.null")
	}
	err := json.Unmarshal(data, target, options)
	if err == nil {
		return nil
	}
	// Bad syntax is reported first, because a missing bracket makes good keys look misplaced.
	if err := checkSyntax(data); err != nil {
		return err
	}
	if mistake, ok := errors.AsType[*json.SemanticError](err); ok {
		return explain(mistake)
	}
	return err
}

// checkSyntax returns a *SyntaxError unless data is one whole JSON value.
func checkSyntax(data []byte) error {
	decoder := jsontext.NewDecoder(bytes.NewReader(data), skipUnknownKeys)
	_, err := decoder.ReadValue()
	if broken, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		return &SyntaxError{Line: lineAt(data, broken.ByteOffset), Err: broken.Err}
	}
	if end := decoder.InputOffset(); len(bytes.Trim(data[end:], " \t\r\n")) > 0 {
		return &SyntaxError{Line: lineAt(data, end), Err: errTrailingText}
	}
	return err
}

func lineAt(data []byte, offset int64) int { return 1 + bytes.Count(data[:offset], []byte("\n")) }
