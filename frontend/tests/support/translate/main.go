// Translate prints the client's files as JSON, built from the catalogue in a folder: translate LANGUAGE FOLDER.
package main

import (
	"encoding/json/v2"
	"log"
	"os"

	"github.com/chalknet/chalknet/frontend"
)

func main() {
	site, err := frontend.BuildIn(os.Args[1], os.DirFS(os.Args[2]))
	if err != nil {
		log.Fatal(err)
	}
	problem, policy, err := site.Problem("", "./")
	if err != nil {
		log.Fatal(err)
	}
	files, err := site.Files()
	if err != nil {
		log.Fatal(err)
	}
	files["/problem"] = frontend.File{Type: files["/"].Type, Body: problem, Policy: policy}
	if err := json.MarshalWrite(os.Stdout, files); err != nil {
		log.Fatal(err)
	}
}
