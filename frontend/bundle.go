package frontend

import (
	"fmt"
	"path"
	"path/filepath"
	"strings"

	"github.com/evanw/esbuild/pkg/api"
)

// bundle is one page's code.
type bundle struct {
	style   string
	entry   string            // the script that the page loads
	scripts map[string][]byte // that one, and those it loads later
}

// oldestBrowsers are those that the README names. Full screen sets Safari's version, MathML Chrome's, and :has() Firefox's.
var oldestBrowsers = []api.Engine{{Name: api.EngineSafari, Version: "16.4"}, {Name: api.EngineChrome, Version: "109"}, {Name: api.EngineFirefox, Version: "121"}}

// bundlePage makes one script, unless split lets parts of it load later.
func (c catalogue) bundlePage(p page, split bool) (bundle, error) {
	name := p.name
	generated, err := p.generatedFiles()
	if err != nil {
		return bundle{}, err
	}
	readEmbedded := func(build api.PluginBuild) { c.readEmbedded(build, generated) }
	result := api.Build(api.BuildOptions{
		EntryPoints: []string{"src/pages/" + name + ".js", "src/pages/" + name + ".css"},
		Plugins:     []api.Plugin{{Name: "embedded", Setup: readEmbedded}},
		Engines:     oldestBrowsers,
		Bundle:      true, Splitting: split, Format: api.FormatESModule, Charset: api.CharsetUTF8,
		MinifyWhitespace: true, MinifyIdentifiers: true, MinifySyntax: true,
		Outdir: "assets", EntryNames: "page-[hash]", ChunkNames: "part-[hash]",
	})
	if len(result.Errors) > 0 {
		messages := api.FormatMessages(result.Errors, api.FormatMessagesOptions{Kind: api.ErrorMessage})
		return bundle{}, fmt.Errorf("bundle the %s page: %s", name, strings.Join(messages, ""))
	}
	code := bundle{scripts: map[string][]byte{}}
	for _, file := range result.OutputFiles {
		base := filepath.Base(file.Path)
		if path.Ext(base) == ".css" {
			code.style = string(file.Contents)
			continue
		}
		code.scripts["assets/"+base] = file.Contents
		if strings.HasPrefix(base, "page-") {
			code.entry = "assets/" + base
		}
	}
	return code, nil
}

func (c catalogue) readEmbedded(build api.PluginBuild, generated map[string]string) {
	build.OnResolve(api.OnResolveOptions{Filter: "."}, func(args api.OnResolveArgs) (api.OnResolveResult, error) {
		name, isFromRoot := strings.CutPrefix(args.Path, "/")
		if !isFromRoot {
			name = path.Join(path.Dir(args.Importer), args.Path)
		}
		return api.OnResolveResult{Path: name, Namespace: "embedded"}, nil
	})
	build.OnLoad(api.OnLoadOptions{Filter: "."}, func(args api.OnLoadArgs) (api.OnLoadResult, error) {
		source, err := c.source(args.Path, generated)
		loader := api.LoaderJS
		if path.Ext(args.Path) == ".css" {
			loader = api.LoaderCSS
		}
		return api.OnLoadResult{Contents: &source, Loader: loader}, err
	})
}

func (c catalogue) source(name string, generated map[string]string) (string, error) {
	if name == "src/model/server-sentences.js" {
		return c.serverModule()
	}
	source, isGenerated := generated[name]
	if !isGenerated {
		file, err := sources.ReadFile(name)
		if err != nil {
			return "", err
		}
		source = string(file)
	}
	if path.Ext(name) == ".css" {
		return source, nil
	}
	return c.withSentences(source)
}
