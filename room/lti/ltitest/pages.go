package ltitest

import (
	"cmp"
	_ "embed" // for the templates
	"html/template"
	"net/http"
	"net/url"
	"slices"
	"strconv"
)

//go:embed pages.html
var markup string

var pages = template.Must(template.New("").Parse(markup))

func render(w http.ResponseWriter, name string, data any) error {
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	return pages.ExecuteTemplate(w, name, data)
}

// CourseURL returns the address of a course's page as a user sees it. Its query also takes link=ID or pick, which open
// the tool in a frame, and storage=off and fault=NAME. The same query at /start opens the tool in a window of its own.
func (p *Platform) CourseURL(user User, course int) string {
	return p.URL + "/?" + url.Values{"user": {string(user)}, "course": {strconv.Itoa(course)}}.Encode()
}

func launchOf(query url.Values) Launch {
	course, _ := strconv.Atoi(query.Get("course"))
	link, _ := strconv.Atoi(query.Get("link"))
	return Launch{
		User: cmp.Or(User(query.Get("user")), Instructor(1)), Course: cmp.Or(course, 1), Link: link,
		DeepLinking: query.Has("pick"), Storage: query.Get("storage") != "off", Fault: Fault(query.Get("fault")),
	}
}

// routePages adds what people see, and the controls for tests that are not written in Go. All of it works during an outage.
func (p *Platform) routePages(mux *http.ServeMux) {
	page := func(path, name string, data func(*http.Request) any) {
		mux.HandleFunc("GET "+path, func(w http.ResponseWriter, r *http.Request) {
			if err := render(w, name, data(r)); err != nil {
				p.noteRefusal(r, err)
			}
		})
	}
	page("/{$}", "course", p.coursePage)
	page("/start", "form", func(r *http.Request) any { return p.Login(launchOf(r.URL.Query())) })
	page("/register", "register", func(r *http.Request) any { return p.RegistrationURL(r.FormValue("link")) })
	page("/"+storageFrame, "storage", func(*http.Request) any { return nil })

	control := func(pattern string, act func(*http.Request) any) {
		mux.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) { writeJSON(w, http.StatusOK, "application/json", act(r)) })
	}
	control("POST /control/install", func(r *http.Request) any { return p.Install(r.FormValue("tool")) })
	control("POST /control/state", func(r *http.Request) any {
		p.SetState(State(r.FormValue("state")))
		return nil
	})
	control("POST /control/links", func(r *http.Request) any {
		var link Link
		if err := readBody(r, "application/json", &link); err != nil {
			return object{"error": err.Error()}
		}
		return p.AddLink(link)
	})
	control("GET /control/report", func(*http.Request) any {
		return object{"links": p.Links(), "gradebook": p.Gradebook(), "refusals": p.Refusals(), "tokenCalls": p.Calls(Token), "scoreCalls": p.Calls(Scores)}
	})
}

func (p *Platform) coursePage(r *http.Request) any {
	query := r.URL.Query()
	launch := launchOf(query)
	data := object{
		"Launch": launch, "Home": p.CourseURL(launch.User, launch.Course), "Teaches": launch.User.role() == "Instructor",
		"Users":   []User{Instructor(1), Instructor(2), Learner(1), Learner(2), Observer(1), Visitor},
		"Links":   slices.DeleteFunc(p.Links(), func(link Link) bool { return link.Course != launch.Course }),
		"Columns": slices.DeleteFunc(p.Gradebook(), func(column Column) bool { return column.Course != launch.Course }),
	}
	if query.Has("link") || launch.DeepLinking {
		data["Start"] = "/start?" + query.Encode()
	}
	if p.manner == Canvas && launch.Storage {
		data["Storage"] = p.signOnURL + "/" + storageFrame
	}
	return data
}
