package signon

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/chalknet/chalknet/room/refusal"
)

func TestOnlyThoseWhoAreNamedMayTeach(t *testing.T) {
	const lecturer = "lecturer@example.edu"
	for _, each := range []struct{ about, named, sources, refusedAs string }{
		{"Google", " Lecturer@Example.edu ,", `[{"email":"lecturer@EXAMPLE.edu","email_verified":true}]`, ""},
		{"a flag as text", "stranger@example.edu;\r\n" + lecturer, `[{"email":"lecturer@example.edu","email_verified":"true"}]`, ""},
		{"Entra ID", lecturer, `[{"email":"lecturer@example.edu","xms_edov":true}]`, ""},
		{"Entra ID's roles", "claim:roles=Teacher", `[{"roles":["Teacher"]}]`, ""},
		{"Keycloak", "group:Maths staff", `[{"groups":["/students","/Maths staff"]}]`, ""},
		{"Shibboleth", "claim:eduperson_entitlement=urn:x:teach", `[{"sub":"1"},{"eduperson_entitlement":"urn:x:teach"}]`, ""},
		{"a plain name", "staff", `[{"groups":["staff"]}]`, ""},
		{"nobody", "", `[{"email":"lecturer@example.edu","email_verified":true,"groups":[""]}]`, "nobodyNamed"},
		{"unverified", lecturer, `[{"email":"lecturer@example.edu","email_verified":"false"}]`, "unverified"},
		{"no word on it", lecturer, `[{"email":"lecturer@example.edu"}]`, "unverified"},
		{"another address is verified", lecturer, `[{"email":"lecturer@example.edu"},{"email":"stranger@example.edu","email_verified":true}]`, "unverified"},
		{"the Kelvin sign", "keeper@example.edu", `[{"email":"\u212aeeper@example.edu","email_verified":true}]`, "notNamed"},
		{"a longer address", lecturer, `[{"email":"lecturer@example.edu.test","email_verified":true}]`, "notNamed"},
		{"a group like an address", lecturer, `[{"email":"stranger@example.edu","groups":["lecturer@example.edu"]}]`, "notNamed"},
		{"other groups", "group:staff", `[{"groups":["/students/staff","not staff",{"staff":1}]}]`, "notNamed"},
		{"no groups are released", "group:staff", `[{"email":"lecturer@example.edu"}]`, "noClaim"},
		{"Entra ID's overflow", "group:staff", `[{"_claim_names":{"groups":"src1"}}]`, "tooManyGroups"},
	} {
		var who identity
		rules, err := ParseRules(strings.Split(each.named, ","))
		if err != nil || json.Unmarshal([]byte(each.sources), &who.sources) != nil {
			t.Fatalf("%s: %v", each.about, err)
		}
		got := ""
		if !coversAny(rules, who.grounds(rules)) {
			got = strings.TrimPrefix(refusal.From(whyNot(rules, who.sources)).Key, "signOn.")
		}
		if got != each.refusedAs {
			t.Errorf("%s: refused as %q, want %q", each.about, got, each.refusedAs)
		}
	}
	for _, entry := range []string{"@example.edu", "*@example.edu", "*", "Lecturer <lecturer@example.edu>", "group:", "groups:staff", "claim:roles", "ou=staff"} {
		if _, err := ParseRules([]string{entry}); err == nil || !strings.Contains(err.Error(), entry) {
			t.Errorf("%q gave %v", entry, err)
		}
	}
}

func TestAnIssuerMayNameOtherHostsButNotThisComputer(t *testing.T) {
	const remote = "https://login.example.edu"
	for endpoint, isTrusted := range map[string]bool{
		"https://keys.example.org/certs": true, "http://keys.example.org": false, "": false, "http://127.0.0.1:1": false,
		"https://LOCALHOST.": false, "https://a.localhost": false, "https://[::ffff:127.0.0.1]": false, "https://0.0.0.0": false,
	} {
		p := provider{IssuerURL: remote, AuthURL: remote, TokenURL: remote, JWKSURL: endpoint}
		if err := p.checkEndpoints(); (err == nil) != isTrusted {
			t.Errorf("%q gave %v", endpoint, err)
		}
	}
}
