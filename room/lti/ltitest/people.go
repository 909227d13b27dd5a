package ltitest

import (
	"crypto/sha256"
	"fmt"
	"strconv"
	"strings"

	"github.com/google/uuid"
)

// User is the name of someone who belongs to every course: a role and a number, such as "Instructor 1" or "Learner 12".
type User string

// Visitor is not signed in. Moodle launches its one guest account as a learner, and Canvas names nobody.
const Visitor User = "Visitor"

// Instructor returns the instructor with a number.
func Instructor(number int) User { return User("Instructor " + strconv.Itoa(number)) }

// Learner returns the learner with a number. Only learners are graded.
func Learner(number int) User { return User("Learner " + strconv.Itoa(number)) }

// Observer returns someone who may look and is not graded. Canvas calls them a mentor, and Moodle a learner.
func Observer(number int) User { return User("Observer " + strconv.Itoa(number)) }

func (u User) role() string {
	role, _, _ := strings.Cut(string(u), " ")
	return role
}

// Subject returns the id by which the tool knows a user.
func (p *Platform) Subject(user User) string {
	if user == Visitor {
		return byManner(p, "1", "")
	}
	role, digits, _ := strings.Cut(string(user), " ")
	number, _ := strconv.Atoi(digits)
	row := 10*number + map[string]int{"Instructor": 2, "Learner": 3, "Observer": 4}[role]
	return byManner(p, strconv.Itoa(row), uuid.NewSHA1(uuid.NameSpaceOID, []byte(user)).String())
}

func (p *Platform) loginHint(user User) string {
	return byManner(p, p.Subject(user), opaque(string(user)))
}

// opaque makes an id of the kind that Canvas gives to courses and accounts.
func opaque(name string) string { return fmt.Sprintf("%.20x", sha256.Sum256([]byte(name))) }

func (p *Platform) roles(user User) []string {
	const lis = "http://purl.imsglobal.org/vocab/lis/v2/"
	role := user.role()
	switch {
	case p.manner == Moodle && role == "Instructor":
		return []string{lis + "membership#Instructor"}
	case p.manner == Moodle:
		return []string{lis + "membership#Learner"}
	case user == Visitor:
		return []string{lis + "system/person#None"}
	case role == "Observer":
		role = "Mentor"
	}
	// Canvas also lists what someone is anywhere in the school. Here everybody both teaches and studies somewhere.
	return []string{lis + "institution/person#Instructor", lis + "institution/person#Student", lis + "membership#" + role, lis + "system/person#User"}
}

func personalClaims(user User) object {
	given, family, _ := strings.Cut(string(user), " ")
	return object{"name": user, "given_name": given, "family_name": family, "email": strings.ToLower(given) + family + "@lms.test"}
}

// Enrol makes the platform accept a learner's scores. Launching does so too.
func (p *Platform) Enrol(user User) {
	if user.role() == "Learner" {
		p.locked(func() { p.graded[p.Subject(user)] = user })
	}
}

// Withdraw makes the platform refuse a learner's scores until they launch again.
func (p *Platform) Withdraw(user User) { p.locked(func() { delete(p.graded, p.Subject(user)) }) }
