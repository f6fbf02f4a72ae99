package main

import (
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var (
	fencedCode  = regexp.MustCompile("(?ms)^ *```.*?^ *```")
	inlineCode  = regexp.MustCompile("`[^`\n]*`")
	pageLink    = regexp.MustCompile(`\]\(([^)\s:]+)\)`) // with a colon it would lead to another site
	heading     = regexp.MustCompile(`(?m)^#+ (.*)`)
	notInAnchor = regexp.MustCompile(`[^\pL\pN_ -]`)
	docsPath    = regexp.MustCompile(`\bdocs/[\w/-]+\.(md|png|jpg)\b`)
)

// repositoryTexts reads the repository's pages and sources, by their path from its root.
func repositoryTexts(t *testing.T, root fs.FS) map[string]string {
	endings := []string{".md", ".go", ".ts", ".tsx", ".py", ".sh", ".yml", ".yaml", ".json", ".toml"}
	texts := map[string]string{}
	err := fs.WalkDir(root, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		if entry.IsDir() {
			hidden := strings.HasPrefix(entry.Name(), ".") && name != "." && name != ".github"
			if hidden || entry.Name() == "node_modules" || name == "dist" || name == "web/dist" {
				return fs.SkipDir
			}
			return nil
		}
		if name != "Makefile" && !slices.Contains(endings, path.Ext(name)) {
			return nil
		}

		text, err := fs.ReadFile(root, name)
		texts[name] = string(text)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return texts
}

// anchors returns the names that GitHub gives a page's headings.
func anchors(page string) []string {
	var names []string
	for _, match := range heading.FindAllStringSubmatch(fencedCode.ReplaceAllString(page, ""), -1) {
		words := notInAnchor.ReplaceAllString(strings.ToLower(match[1]), "")
		names = append(names, strings.ReplaceAll(words, " ", "-"))
	}
	return names
}

func TestLinksInTheManual(t *testing.T) {
	root := os.DirFS("../..")
	texts := repositoryTexts(t, root)
	exists := func(name string) bool {
		_, err := fs.Stat(root, name)
		return err == nil
	}

	indexed := map[string]bool{"docs/README.md": true}
	for name, text := range texts {
		for _, named := range docsPath.FindAllString(text, -1) {
			if !exists(named) {
				t.Errorf("%s names %s, which does not exist", name, named)
			}
		}
		if path.Ext(name) != ".md" {
			continue
		}

		prose := inlineCode.ReplaceAllString(fencedCode.ReplaceAllString(text, ""), "")
		for _, link := range pageLink.FindAllStringSubmatch(prose, -1) {
			file, anchor, _ := strings.Cut(link[1], "#")
			target := name
			if file != "" {
				target = path.Join(path.Dir(name), file)
			}
			if !exists(target) || anchor != "" && !slices.Contains(anchors(texts[target]), anchor) {
				t.Errorf("%s links to %s, which does not exist", name, link[1])
			}
			if name == "docs/README.md" {
				indexed[target] = true
			}
		}
	}

	for name := range texts {
		if strings.HasPrefix(name, "docs/") && path.Ext(name) == ".md" && !indexed[name] {
			t.Errorf("docs/README.md does not list %s", name)
		}
	}
}
