package main

import (
	"os"
	"testing"
)

func TestTheClientsTypesAreThoseOfTheProtocol(t *testing.T) {
	committed, err := os.ReadFile("../../../frontend/src/model/protocol.js")
	if err != nil || string(committed) != generate() {
		t.Errorf("protocol.js is out of date, so run make generate (%v)", err)
	}
}
