package ltitest

import (
	"fmt"
	"io"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"strings"
	"time"

	"golang.org/x/net/html"
)

// Browser follows redirects and keeps cookies. It runs no script.
type Browser struct{ client *http.Client }

// NewBrowser returns a browser with no cookies.
func NewBrowser() *Browser {
	jar, _ := cookiejar.New(nil) // it never fails
	return &Browser{&http.Client{Jar: jar, Timeout: 30 * time.Second, Transport: &http.Transport{DisableKeepAlives: true}}}
}

// Page is where a browser has ended up.
type Page struct {
	Status int
	// URL has the fragment of the last redirect.
	URL    *url.URL
	Header http.Header
	Body   string
}

// Form is a form that is sent by POST.
type Form struct {
	Action string
	Fields url.Values
}

// Open goes to an address.
func (b *Browser) Open(address string) (Page, error) { return b.load(http.MethodGet, address, nil) }

// Submit sends a form.
func (b *Browser) Submit(form Form) (Page, error) {
	return b.load(http.MethodPost, form.Action, strings.NewReader(form.Fields.Encode()))
}

func (b *Browser) load(method, address string, form io.Reader) (Page, error) {
	request, err := http.NewRequest(method, address, form)
	if err != nil {
		return Page{}, err
	}
	request.Header.Set("Accept", "text/html")
	if form != nil {
		request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	}
	response, err := b.client.Do(request)
	if err != nil {
		return Page{}, err
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	return Page{Status: response.StatusCode, URL: response.Request.URL, Header: response.Header, Body: string(body)}, err
}

// Form returns the page's first form, with the values of its inputs.
func (p Page) Form() (Form, error) {
	root, err := html.Parse(strings.NewReader(p.Body))
	if err != nil {
		return Form{}, err
	}
	for node := range root.Descendants() {
		if node.Type != html.ElementNode || node.Data != "form" {
			continue
		}
		action, err := p.URL.Parse(attribute(node, "action"))
		if err != nil {
			return Form{}, err
		}
		fields := url.Values{}
		for input := range node.Descendants() {
			if name := attribute(input, "name"); name != "" && input.Data == "input" {
				fields.Add(name, attribute(input, "value"))
			}
		}
		return Form{Action: action.String(), Fields: fields}, nil
	}
	return Form{}, fmt.Errorf("%s answered %d with no form: %s", p.URL, p.Status, p.Body)
}

func attribute(node *html.Node, name string) string {
	for _, each := range node.Attr {
		if each.Key == name {
			return each.Val
		}
	}
	return ""
}

// Authorize takes a launch as far as the form that carries the token and the state to the tool.
func (p *Platform) Authorize(browser *Browser, launch Launch) (Form, error) {
	page, err := browser.Submit(p.Login(launch))
	if err != nil {
		return Form{}, err
	}
	return page.Form()
}

// Launch makes a whole launch in a new browser, and returns the page to which the tool leads.
func (p *Platform) Launch(launch Launch) (Page, error) {
	browser := NewBrowser()
	form, err := p.Authorize(browser, launch)
	if err != nil {
		return Page{}, err
	}
	return browser.Submit(form)
}
