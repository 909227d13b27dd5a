// Locallms runs the tests' LMS on loopback and prints its address. Its one argument is moodle or canvas.
package main

import (
	"fmt"
	"io"
	"os"

	"github.com/chalknet/chalknet/room/lti/ltitest"
)

func main() {
	if len(os.Args) != 2 || os.Args[1] != string(ltitest.Moodle) && os.Args[1] != string(ltitest.Canvas) {
		fmt.Fprintln(os.Stderr, "usage: locallms moodle|canvas")
		os.Exit(2)
	}
	platform := ltitest.Start(ltitest.Manner(os.Args[1]))
	defer platform.Close()
	fmt.Println(platform.URL)
	// It ends with its input, so that it never outlives the test that started it.
	_, _ = io.Copy(io.Discard, os.Stdin)
}
