package lti

import (
	"slices"
	"testing"
)

func TestOnlyACoursesOwnRolesCount(t *testing.T) {
	const institution = "http://purl.imsglobal.org/vocab/lis/v2/institution/person"
	for _, c := range []struct {
		roles            []string
		teaches, studies bool
	}{
		{[]string{courseRoles + "#Instructor", institution + "#Student"}, true, false},
		{[]string{courseRoles + "#Learner", institution + "#Instructor", institution + "#Administrator"}, false, true},
		{[]string{courseRoles + "/Instructor#TeachingAssistant"}, true, false},
		{[]string{courseRoles + "/Instructor#TeachingAssistant", courseRoles + "#Learner"}, false, true},
		{[]string{"Instructor", "Learner"}, true, false},
		{[]string{courseRoles + "/Learner#Instructor"}, false, true},
		{[]string{courseRoles + "#Mentor", institution + "#Administrator"}, false, false},
		{nil, false, false},
	} {
		launch := claims{Roles: c.roles, Name: "Somebody"}.launch(Platform{})
		if got := []bool{launch.IsInstructor(), launch.Name != "", launch.IsLearner()}; !slices.Equal(got, []bool{c.teaches, c.teaches, c.studies}) {
			t.Errorf("%v: instructor, named and learner are %v", c.roles, got)
		}
	}
}
