package main

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"time"
)

func wordsOf(count int) string {
	vocabulary, words := strings.Fields("the cost falls when each **weight** takes a step against its `gradient` $w_{ij}$ and *learns*"), make([]string, count)
	for k := range words {
		words[k] = vocabulary[rand.N(len(vocabulary))]
	}
	return strings.Join(words, " ")
}

// lessonScenes returns slides with TeX, a table and speaker notes. Of each five, one brings 200 points and the next trains on them.
func lessonScenes(count int) []string {
	scenes := make([]string, count)
	for k := range scenes {
		slide := fmt.Sprintf("# Part %d\n\n%s\n\n$$\\frac{\\partial C}{\\partial w} = \\sum_i \\delta_i x_i$$\n\n- %s\n- %s\n\n| a | b |\n|---|---|\n| %s | 1 |", k, wordsOf(30), wordsOf(12), wordsOf(12), wordsOf(4))
		lab := []string{`,"scene":` + sceneOf(200, `,"network":{"hidden":[6,4]}`), `,"action":"train"`, `,"question":{"kind":"choice","text":"Is $x$ small?","options":["Yes","No"]}`, "", ""}[k%5]
		scenes[k] = fmt.Sprintf(`{"id":"%d","slide":%q,"speaker":%q%s}`, k, slide, wordsOf(100), lab)
	}
	return scenes
}

func lessonOf(scenes []string) string {
	return fmt.Sprintf(`{"version":2,"title":"Week %d","scenes":[%s]}`, rand.Int(), strings.Join(scenes, ","))
}

// timeLessons has 30 scenes as its usual size.
func timeLessons(w *stopwatch) {
	scenes, file := lessonScenes(30*w.scale), ""
	var lesson stored
	w.measureAfter("Upload a lesson", func(int) { file = lessonOf(lessonScenes(len(scenes))) }, func(int) { lesson = w.store("POST /api/lessons", file) })
	at := "/api/lessons/" + lesson.ID
	w.measure("Open it for the editor", func(int) { w.fetch("GET "+at+"/draft", hostKey, "") })
	revision := w.store("GET "+at+"/draft", "").Revision
	edit := func(int) {
		scenes[3] = fmt.Sprintf(`{"id":"3","slide":%q}`, wordsOf(50))
		file = lessonOf(scenes)
	}
	save := func(int) { revision = w.store("PUT "+at+"?base="+revision, file).Revision }
	w.measureAfter("Save an edit", edit, save)
	revise := func(try int) { edit(try); save(try) }
	for _, each := range [][2]string{
		{"Preview a slide", fmt.Sprintf("GET %s/scenes/%d", at, len(scenes))},
		{"Preview a run", fmt.Sprintf("GET %s/scenes/%d?presses=1", at, len(scenes)-3)},
		{"Draw its card", "GET " + at + "/cover"},
		{"Open a scene's lab", fmt.Sprintf("POST %s/scenes/%d/labs", at, len(scenes)-3)},
	} {
		w.measureAfter(each[0], revise, func(int) { w.fetch(each[1], hostKey, "") })
	}
	w.measure("Copy it", func(int) { w.store("POST "+at+"/copies", `{"title":"A copy"}`) })
	var room answer
	w.measure("Start a room with it", func(int) { room = w.post("", hostKey, `{"lesson":"`+lesson.ID+`"}`) })
	teach := w.teacherOf(room)
	teach(`"type":"goToScene","scene":4`)
	shown := make(chan struct{}, 1)
	go connect(w.socketOf(room, w.join(room))).listen(func(message []byte) {
		if text := string(message); strings.Contains(text, `"slide":`) && !strings.Contains(text, `"snapshot":`) {
			shown <- struct{}{}
		}
	})
	time.Sleep(100 * time.Millisecond) // for its snapshot to pass
	w.measureAfter("Save an edit, until a live room shows it", edit, func(try int) {
		save(try)
		<-shown
	})
}

// timeScenes has 30 scenes, 500 points and 200 strokes as its usual size.
func timeScenes(w *stopwatch) {
	count := 30 * w.scale
	room := w.post("", hostKey, `{"lesson":`+lessonOf(lessonScenes(count))+`}`)
	teach := w.teacherOf(room)
	for number := range count - 2*mostTries {
		teach(`"type":"goToScene","scene":%d`, number+1)
	}
	w.measure("Go on to a new scene, late in a lesson", func(try int) { teach(`"type":"goToScene","scene":%d`, count-2*mostTries+try+1) })
	w.measure("Go back to a scene as it was left", func(try int) { teach(`"type":"goToScene","scene":%d`, 1+5*(try%3)) })

	teach(`"type":"load","scene":%s`, sceneOf(500*w.scale, `,"network":{"hidden":[6,4]}`))
	teach(`"type":"train","epochs":50`)
	w.awaitRest(room)
	w.measureAfter("Undo a change of scene, back to a trained lab", func(int) { teach(`"type":"load","scene":"xor"`) }, func(int) { teach(`"type":"undo"`) })
	w.measureAfter("Undo a change of network", func(try int) { teach(`"type":"configure","hidden":[%d]`, try+1) }, func(int) { teach(`"type":"undo"`) })
	w.measureAfter("Redo it", func(try int) {
		if try > 0 {
			teach(`"type":"undo"`)
		}
	}, func(int) { teach(`"type":"redo"`) })
	teach(`"type":"undo"`)
	w.measure("Pin a run, and unpin it", func(int) {
		teach(`"type":"pinRun"`)
		teach(`"type":"unpinRun","pin":0`)
	})
	w.measure("Generate three spirals", func(try int) {
		teach(`"type":"generate","shape":"three-spirals","count":%d,"seed":%d`, 500*w.scale, try)
	})

	draw := func(line int) {
		teach(`"type":"draw","on":"plot","line":%d,"points":[%s0,0]`, line, strings.Repeat(fmt.Sprintf("%d,%d,", rand.N(2000), rand.N(2000)), 9))
	}
	forEach(200*w.scale-mostTries, 8, draw)
	w.measure("Draw a stroke over the others", draw)
	w.measure("Wipe them, and undo that", func(int) {
		teach(`"type":"wipe"`)
		teach(`"type":"undo"`)
	})
}
