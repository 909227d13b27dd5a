package frontend

import (
	"fmt"
	"path"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/evanw/esbuild/pkg/api"
)

// bundle is one page's code.
type bundle struct {
	style string
	entry string            // the script that the page loads
	files map[string][]byte // that one, and the scripts and styles that it loads later
}

// oldestBrowsers are those that the README names. Full screen sets Safari's version, MathML Chrome's, and :has() Firefox's.
var oldestBrowsers = []api.Engine{{Name: api.EngineSafari, Version: "16.4"}, {Name: api.EngineChrome, Version: "109"}, {Name: api.EngineFirefox, Version: "121"}}

// laterImport matches a style sheet's import of another that the first plot does not need.
var laterImport = regexp.MustCompile(`(?m)^@import "[^"]+"; /\* later \*/$`)

// bundlePage makes one script, unless split lets parts of it load later.
func (c catalogue) bundlePage(p page, split bool) (bundle, error) {
	generated, err := p.generatedFiles()
	if err != nil {
		return bundle{}, err
	}
	code, styleFile := bundle{files: map[string][]byte{}}, "src/pages/"+p.name+".css"
	read := func(name string) (string, error) { return c.source(name, generated) }
	if p.defersViews {
		// The later views wait for the whole sheet, and not just for the rest, so that its rules keep their order.
		whole, err := runBundler(styleFile, false, read)
		if err != nil {
			return bundle{}, err
		}
		address := "assets/" + filepath.Base(whole[0].Path)
		code.files[address] = whole[0].Contents
		generated[laterFile] += fmt.Sprintf("import { addStyleSheet } from \"../ui/style-sheet.js\";\nexport const styled = addStyleSheet(%q);\n", address)
		addMarkup, err := c.laterMarkup(p.name)
		if err != nil {
			return bundle{}, err
		}
		generated[laterFile] += addMarkup
	}
	style, err := runBundler(styleFile, false, func(name string) (string, error) {
		source, err := read(name)
		if p.defersViews {
			source = laterImport.ReplaceAllString(source, "")
		}
		return source, err
	})
	if err != nil {
		return bundle{}, err
	}
	code.style = string(style[0].Contents)
	scripts, err := runBundler("src/pages/"+p.name+".js", split, read)
	for _, file := range scripts {
		address := "assets/" + filepath.Base(file.Path)
		code.files[address] = file.Contents
		if strings.HasPrefix(address, "assets/page-") {
			code.entry = address
		}
	}
	return code, err
}

func runBundler(entry string, split bool, read func(name string) (string, error)) ([]api.OutputFile, error) {
	result := api.Build(api.BuildOptions{
		EntryPoints: []string{entry},
		Plugins:     []api.Plugin{{Name: "embedded", Setup: func(build api.PluginBuild) { readEmbedded(build, read) }}},
		Engines:     oldestBrowsers,
		Bundle:      true, Splitting: split, Format: api.FormatESModule, Charset: api.CharsetUTF8,
		MinifyWhitespace: true, MinifyIdentifiers: true, MinifySyntax: true,
		Outdir: "assets", EntryNames: "page-[hash]", ChunkNames: "part-[hash]",
	})
	if len(result.Errors) > 0 {
		messages := api.FormatMessages(result.Errors, api.FormatMessagesOptions{Kind: api.ErrorMessage})
		return nil, fmt.Errorf("bundle %s: %s", entry, strings.Join(messages, ""))
	}
	return result.OutputFiles, nil
}

func readEmbedded(build api.PluginBuild, read func(name string) (string, error)) {
	build.OnResolve(api.OnResolveOptions{Filter: "."}, func(args api.OnResolveArgs) (api.OnResolveResult, error) {
		if strings.HasPrefix(args.Path, "data:") {
			return api.OnResolveResult{Path: args.Path, External: true}, nil
		}
		name, isFromRoot := strings.CutPrefix(args.Path, "/")
		if !isFromRoot {
			name = path.Join(path.Dir(args.Importer), args.Path)
		}
		return api.OnResolveResult{Path: name, Namespace: "embedded"}, nil
	})
	build.OnLoad(api.OnLoadOptions{Filter: "."}, func(args api.OnLoadArgs) (api.OnLoadResult, error) {
		source, err := read(args.Path)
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
