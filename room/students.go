package room

import (
	"context"
	"time"

	"github.com/chalknet/chalknet/room/lab"
)

// StudentList is what a teacher needs to find a troublemaker, or to take a removal back.
type StudentList struct {
	Students []StudentRow `json:"students"`
	// Erased has the students' points that were last erased, by them or by a teacher, oldest first.
	Erased lab.Points `json:"erased"`
	// LastRemoval has the authors that the last removal took out, so that it alone can be taken back.
	LastRemoval []int `json:"lastRemoval,omitempty"`
}

// StudentRow is one student who has joined.
type StudentRow struct {
	Author    int    `json:"author"`
	Alias     string `json:"alias"`
	JoinedAgo int64  `json:"joinedAgo"` // in milliseconds
	Connected bool   `json:"connected,omitempty"`
	Removed   bool   `json:"removed,omitempty"`
}

// Students lists everyone who has joined.
func (r *Room) Students(ctx context.Context) (StudentList, error) {
	list, err := r.ask(ctx, func(reply func(StudentList, error)) {
		list := StudentList{Students: []StudentRow{}, Erased: append(lab.Points{}, r.recentlyErased...), LastRemoval: r.lastRemoval}
		for _, p := range r.roster.all {
			if p.Role == Student {
				list.Students = append(list.Students, StudentRow{
					Author: p.Number, JoinedAgo: max(time.Now().UnixMilli()-p.Joined, 0),
					Connected: len(r.presence.screens[p.Number]) > 0, Removed: r.erased.holdsAuthor(p.Number),
				})
			}
		}
		reply(list, nil)
	})
	for k, row := range list.Students {
		list.Students[k].Alias = Alias(r.id, Member{Number: row.Author, Role: Student})
	}
	return list, err
}
