package i18n

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// keyArgument says which argument is the key, for each function that takes a key and then values.
var keyArgument = map[string]int{"i18n.New": 0, "refusal.New": 1}

func TestEveryCallNamesASentenceAndGivesItsValues(t *testing.T) {
	files, calls := token.NewFileSet(), 0
	for _, path := range sourceFiles(t, ".go") {
		for node := range ast.Preorder(parseGo(t, files, path)) {
			call, key, values := messageCall(node)
			if call == nil {
				continue
			}
			calls++
			sentence, isKnown := english()[key]
			if !isKnown {
				t.Errorf("%s: %q is not in the catalogue", files.Position(call.Pos()), key)
			} else if given, wanted := valueNames(values), placeholdersOf(sentence); !call.Ellipsis.IsValid() && !slices.Equal(given, wanted) {
				t.Errorf("%s: %q takes the values %q, not %q", files.Position(call.Pos()), key, wanted, given)
			}
		}
	}
	if calls == 0 {
		t.Error("no calls were found")
	}
}

func TestEverySentenceIsUsed(t *testing.T) {
	unused, keyLike := maps.Clone(english()), regexp.MustCompile(`[\w-]+(\.[\w-]+)+`)
	for _, path := range slices.DeleteFunc(sourceFiles(t, ".go", ".js", ".html"), isTest) {
		if filepath.Ext(path) == ".go" {
			for node := range ast.Preorder(parseGo(t, token.NewFileSet(), path)) {
				delete(unused, stringLiteral(node))
			}
			continue
		}
		source, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		for _, at := range keyLike.FindAllIndex(source, -1) {
			// Without its quotation mark, a property such as scene.title would count as a key.
			if at[0] > 0 && strings.ContainsRune("\"'`", rune(source[at[0]-1])) || filepath.Ext(path) == ".html" {
				delete(unused, string(source[at[0]:at[1]]))
			}
		}
	}
	for _, key := range slices.Sorted(maps.Keys(unused)) {
		t.Errorf("%q is in the catalogue, but in no source file", key)
	}
}

// sourceFiles lists the module's files that have one of the extensions.
func sourceFiles(t *testing.T, extensions ...string) (paths []string) {
	t.Helper()
	const root = "../.."
	err := filepath.WalkDir(root, func(path string, file fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case file.IsDir() && path != root && (file.Name() == "node_modules" || file.Name() == "testdata" || file.Name()[0] == '.'):
			return fs.SkipDir
		case !file.IsDir() && slices.Contains(extensions, filepath.Ext(path)):
			paths = append(paths, path)
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return paths
}

var testPath = regexp.MustCompile(`_test\.go$|\.(test|spec)\.js$|/(tests|test-results|playwright-report)/`)

func isTest(path string) bool { return testPath.MatchString(filepath.ToSlash(path)) }

func parseGo(t *testing.T, files *token.FileSet, path string) *ast.File {
	t.Helper()
	file, err := parser.ParseFile(files, path, nil, parser.SkipObjectResolution)
	if err != nil {
		t.Fatal(err)
	}
	return file
}

// messageCall returns a nil call unless the node makes a message from a literal key.
func messageCall(node ast.Node) (call *ast.CallExpr, key string, values []ast.Expr) {
	call, isCall := node.(*ast.CallExpr)
	if !isCall {
		return nil, "", nil
	}
	at, takesKey := keyArgument[types.ExprString(call.Fun)]
	if !takesKey || len(call.Args) <= at || stringLiteral(call.Args[at]) == "" {
		return nil, "", nil
	}
	return call, stringLiteral(call.Args[at]), call.Args[at+1:]
}

// stringLiteral returns "" for any other node.
func stringLiteral(node ast.Node) (text string) {
	if literal, isLiteral := node.(*ast.BasicLit); isLiteral && literal.Kind == token.STRING {
		text, _ = strconv.Unquote(literal.Value)
	}
	return text
}

// valueNames returns the sorted names in pairs of a name and a value. A name with no value is left out.
func valueNames(pairs []ast.Expr) (names []string) {
	for k := 0; k+1 < len(pairs); k += 2 {
		names = append(names, stringLiteral(pairs[k]))
	}
	slices.Sort(names)
	return names
}

func placeholdersOf(sentence entry) (names []string) {
	if len(sentence) > 1 {
		names = append(names, "count")
	}
	for _, form := range sentence {
		for _, name := range placeholder.FindAllString(form, -1) {
			names = append(names, strings.Trim(name, "{}"))
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}
