package signon

import (
	"fmt"
	"net/mail"
	"slices"
	"strings"

	"github.com/chalknet/chalknet/room/refusal"
)

const (
	addressClaim = "email"
	groupsClaim  = "groups"
)

// Rule names people who may teach: those for whom a claim has a value. An address counts only if it is verified.
type Rule struct {
	Claim string `json:"claim"`
	Value string `json:"value"`
}

// ParseRules reads entries such as "lecturer@example.edu", "group:staff" and "claim:roles=Teacher". A plain name is a group's.
func ParseRules(entries []string) (rules []Rule, _ error) {
	for _, entry := range entries {
		parsed, isValid := parseEntry(strings.TrimSpace(entry))
		if !isValid {
			return nil, fmt.Errorf("%q is not a whole address, group:NAME or claim:NAME=VALUE", strings.TrimSpace(entry))
		}
		rules = append(rules, parsed...)
	}
	return rules, nil
}

func parseEntry(entry string) (rules []Rule, isValid bool) {
	kind, rest, hasKind := strings.Cut(entry, ":")
	switch rest = strings.TrimSpace(rest); {
	case entry == "":
		return nil, true
	case hasKind && kind == "claim":
		claim, value, _ := strings.Cut(rest, "=")
		return []Rule{{claim, value}}, claim != "" && value != ""
	case hasKind:
		return []Rule{{groupsClaim, rest}}, kind == "group" && rest != ""
	case !strings.Contains(entry, "@"):
		// With "=", it is most likely one piece of an LDAP name whose commas were not escaped.
		return []Rule{{groupsClaim, entry}}, !strings.ContainsAny(entry, "*=")
	}
	// A list that is pasted from a file or a mail program has other separators than commas.
	for address := range strings.FieldsSeq(strings.ReplaceAll(entry, ";", " ")) {
		if parsed, err := mail.ParseAddress(address); err != nil || parsed.Address != address || strings.Contains(address, "*") {
			return nil, false
		}
		rules = append(rules, Rule{addressClaim, address})
	}
	return rules, true
}

// covers reports whether a fact about a person is what the rule asks for.
func (r Rule) covers(fact Rule) bool {
	switch {
	case r.Claim != fact.Claim:
		return false
	case r.Claim == addressClaim:
		// The lengths keep letters such as the Kelvin sign from passing for the ASCII ones that they fold to.
		return len(r.Value) == len(fact.Value) && strings.EqualFold(r.Value, fact.Value)
	case r.Claim == groupsClaim:
		// Keycloak sends a group as its path.
		return strings.TrimPrefix(r.Value, "/") == strings.TrimPrefix(fact.Value, "/")
	}
	return r.Value == fact.Value
}

func coversAny(rules, facts []Rule) bool {
	return slices.ContainsFunc(rules, func(rule Rule) bool { return slices.ContainsFunc(facts, rule.covers) })
}

// claims are an ID token's or the userinfo endpoint's. They are never merged, since one's
// word that an address is verified says nothing of the other's address.
type claims map[string]any

// values takes a claim that is one value or a list.
func (c claims) values(name string) (values []string) {
	list, isList := c[name].([]any)
	if !isList {
		list = []any{c[name]}
	}
	for _, each := range list {
		switch each.(type) {
		case string, bool:
			values = append(values, fmt.Sprint(each))
		}
	}
	return values
}

func (c claims) text(name string) string {
	text, _ := c[name].(string)
	return strings.TrimSpace(text)
}

// grounds returns what the claims say that could let someone teach: their verified address, and whatever else a rule names.
func (c claims) grounds(rules []Rule) (facts []Rule) {
	// Entra ID never sends email_verified, and has xms_edov in its place.
	if address := c.text(addressClaim); address != "" && (slices.Contains(c.values("email_verified"), "true") || slices.Contains(c.values("xms_edov"), "true")) {
		facts = append(facts, Rule{addressClaim, address})
	}
	for _, rule := range rules {
		if rule.Claim != addressClaim && slices.ContainsFunc(c.values(rule.Claim), func(value string) bool { return rule.covers(Rule{rule.Claim, value}) }) {
			facts = append(facts, rule)
		}
	}
	return facts
}

// whyNot words the refusal of someone whom no rule covers.
func whyNot(rules []Rule, sources []claims) error {
	if len(rules) == 0 {
		return refusal.New(refusal.Forbidden, "signOn.nobodyNamed")
	}
	who := firstText(sources, addressClaim, "preferred_username", "name", "sub")
	namesGroups := slices.ContainsFunc(rules, func(rule Rule) bool { return rule.Claim == groupsClaim })
	for _, source := range sources {
		if coversAny(rules, []Rule{{addressClaim, source.text(addressClaim)}}) {
			return refusal.New(refusal.Forbidden, "signOn.unverified", "who", who)
		}
		if elsewhere, _ := source["_claim_names"].(map[string]any); namesGroups && elsewhere[groupsClaim] != nil {
			return refusal.New(refusal.Forbidden, "signOn.tooManyGroups", "who", who)
		}
	}
	for _, rule := range rules {
		if slices.ContainsFunc(sources, func(source claims) bool { return source[rule.Claim] != nil }) {
			return refusal.New(refusal.Forbidden, "signOn.notNamed", "who", who)
		}
	}
	return refusal.New(refusal.Forbidden, "signOn.noClaim", "who", who, "claim", rules[0].Claim)
}

// firstText returns the first of some claims that any source has, as one short line.
func firstText(sources []claims, names ...string) string {
	for _, name := range names {
		for _, source := range sources {
			if text := source.text(name); text != "" {
				return oneLine(text, maxName)
			}
		}
	}
	return ""
}

func oneLine(text string, most int) string {
	return fmt.Sprintf("%.*s", most, strings.Join(strings.Fields(text), " "))
}
