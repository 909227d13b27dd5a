package main

import (
	"fmt"
	"net/http"
	"testing"

	"github.com/chalknet/chalknet/room/registry"
)

func TestHomeworkGoesOnThroughAnyNodeAndPastTheLossOfItsOwn(t *testing.T) {
	k := newCluster(t)
	var assignment struct{ ID string }
	k.nodes[0].call("POST", "/api/assignments", clusterKey, `{"lesson":{"version":2,"scenes":[
		{"panels":[],"question":{"kind":"choice","text":"How many lines?","options":["One","Two"],"answer":1}},
		{"scene":"xor","goal":{"cost":0.69}}]}}`, &assignment)
	path := "/api/assignments/" + assignment.ID
	join := func(node *process) class {
		var own registry.OwnRoom
		node.call("POST", path+"/join", "", `{"device":"the secret of one phone"}`, &own)
		return class{server: node, Code: own.Code}.as(own.Token)
	}
	scores := func() string {
		var results struct {
			Students []struct{ Scene, Score, OutOf int }
		}
		k.call("GET", path+"/results", clusterKey, "", &results)
		return fmt.Sprint(results.Students)
	}

	phone := join(k.nodes[1])
	phone.order(fmt.Sprintf(`"type":"vote","question":%d,"choice":1`, phone.state().Question.ID))
	k.loseOwner(phone)
	if got := scores(); got != "[{1 1 2}]" {
		t.Errorf("after a right answer and the loss of its node, the results are %s", got)
	}
	laptop := join(k.nodes[2])
	laptop.order(`"type":"next"`)
	phone.order(`"type":"train","epochs":50`)
	eventually(t, "the goal counts", func() bool { return scores() == "[{2 2 2}]" })

	k.nodes[0].call("DELETE", path, clusterKey, "", &struct{}{})
	for _, node := range k.nodes {
		eventually(t, "the room is gone", func() bool {
			status, _ := phone.at(node).try(`"type":"pause"`)
			return status == http.StatusNotFound
		})
	}
	k.checkTeachersAndAnLMS() // here, since a cluster takes seconds to start
}
