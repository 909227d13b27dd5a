// Package report makes a teacher's report and a student's recap, from the outline of a recording and what its room knows.
package report

import (
	"cmp"
	"slices"

	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/room/protocol"
	"github.com/chalknet/chalknet/room/recording"
)

// ForTeacher returns the report of a class. An upload has nothing from a room, and the lesson may be nil.
func ForTeacher(outline *recording.Outline, private protocol.RoomReport, lesson *demos.Lesson) protocol.Report {
	report := protocol.Report{RoomReport: private, Scenes: append([]protocol.SceneVisit{}, outline.Visits...)}
	report.Questions = joinQuestions(outline, private.Questions)
	if !outline.NumbersScenes {
		numberByTitle(&report, lesson)
		if len(report.Lost) == 0 {
			report.Lost = nil // students could not yet say so
		}
	}
	slices.SortStableFunc(report.Questions, func(a, b protocol.ReviewedQuestion) int {
		return slices.Compare(rankOf(a.Rounds), rankOf(b.Rounds))
	})
	report.Sittings = sittingsOf(outline, report.Lost)
	report.Attendance, report.MostHeads = attendanceIn(report.Sittings, outline.Heads)
	report.MostLost = mostLost(report.Lost, report.Scenes, outline.Heads)
	return report
}

// joinQuestions takes each question's place from the recording, and its votes from the room, which also has those that no screen showed.
func joinQuestions(outline *recording.Outline, fromRoom []protocol.ReviewedQuestion) []protocol.ReviewedQuestion {
	all := append([]protocol.ReviewedQuestion{}, outline.Questions...)
	for k, q := range all {
		all[k].IsUnrevealed = q.Open
	}
	for _, q := range fromRoom {
		at, isRecorded := slices.BinarySearchFunc(all, q.ID, func(q protocol.ReviewedQuestion, id int) int { return cmp.Compare(q.ID, id) })
		if !isRecorded {
			continue // it has been cut out
		}
		recorded := all[at]
		q.SceneName, q.RecordedMoment, q.Picture = recorded.SceneName, recorded.RecordedMoment, recorded.Picture
		all[at] = q
	}
	for k, q := range all {
		all[k].Rounds = scoresOf(q.Question)
	}
	return all
}

// numberByTitle is for a recording that has only its scenes' titles.
func numberByTitle(report *protocol.Report, lesson *demos.Lesson) {
	if lesson == nil {
		return
	}
	number := func(name *protocol.SceneName) {
		if name.Scene == 0 && name.Title != "" {
			name.Scene = 1 + slices.IndexFunc(lesson.Parts, func(part demos.Part) bool { return part.Title == name.Title })
		}
	}
	for k := range report.Scenes {
		number(&report.Scenes[k].SceneName)
	}
	for k := range report.Questions {
		number(&report.Questions[k].SceneName)
	}
}

func scoresOf(q protocol.Question) []protocol.RoundScore {
	scores := []protocol.RoundScore{}
	add := func(voters, right int) {
		score := protocol.RoundScore{Voters: voters}
		if q.IsAnswered() {
			score.Right = &right
		}
		scores = append(scores, score)
	}
	for _, totals := range q.Totals {
		voters, right := 0, 0
		for option, votes := range totals {
			if voters += votes; q.IsRight(option) {
				right += votes
			}
		}
		add(voters, right)
	}
	for _, result := range q.Results {
		add(result.Voters, result.Right)
	}
	return scores
}

// rankOf orders questions by the share that was right at the first try, then at the last, and then by how many were
// wrong. Those with no right answer follow, and last those with no votes.
func rankOf(rounds []protocol.RoundScore) []float64 {
	const noAnswer, noVotes = 2, 3 // above any share
	rounds = slices.DeleteFunc(slices.Clone(rounds), func(round protocol.RoundScore) bool { return round.Voters == 0 })
	switch {
	case len(rounds) == 0:
		return []float64{noVotes}
	case rounds[0].Right == nil:
		return []float64{noAnswer}
	}
	share := func(round protocol.RoundScore) float64 { return float64(*round.Right) / float64(round.Voters) }
	return []float64{share(rounds[0]), share(rounds[len(rounds)-1]), float64(*rounds[0].Right - rounds[0].Voters)}
}

// ForStudent returns a student's recap. All but their own votes comes from the outline of their replay, so it can give no answer that screens have not shown.
func ForStudent(outline *recording.Outline, own protocol.Participation) protocol.Recap {
	recap := protocol.Recap{Participation: own, Questions: append([]protocol.ReviewedQuestion{}, outline.Questions...)}
	recap.Votes = nil
	for k, q := range recap.Questions {
		recap.Questions[k].Rounds = scoresOf(q.Question)
		for _, vote := range own.Votes {
			if vote.Question == q.ID && vote.Round <= q.Round {
				recap.Questions[k].OwnVotes = append(recap.Questions[k].OwnVotes, vote)
			}
		}
	}
	return recap
}
