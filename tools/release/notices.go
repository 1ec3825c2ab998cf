package main

import (
	"bytes"
	"embed"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

const noticesName = "THIRD-PARTY-NOTICES.txt"

// licences covers what no Go module's own licence does: embedded data, and the
// libraries that are compiled into PDFium's WebAssembly.
//
//go:embed licences
var licences embed.FS

// notices returns the licence of everything that is in the target's binary.
func (r *release) notices(t target) ([]byte, error) {
	var out bytes.Buffer
	out.WriteString("SafeFetch contains the following work of others, each under its own terms.\n")
	add := func(title string, files fs.FS, name string) error {
		text, err := fs.ReadFile(files, name)
		rule := strings.Repeat("=", 78)
		fmt.Fprintf(&out, "\n%s\n%s\n%s\n\n%s\n", rule, title, rule, bytes.TrimSpace(text))
		return err
	}

	modules, err := r.linkedModules(t)
	if err != nil {
		return nil, err
	}
	for _, m := range modules {
		names, err := m.licenceFiles()
		if err != nil {
			return nil, err
		}
		for _, name := range names {
			if err := add(m.title+": "+name, os.DirFS(m.root), name); err != nil {
				return nil, err
			}
		}
	}
	err = fs.WalkDir(licences, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		return add(strings.TrimSuffix(strings.TrimPrefix(name, "licences/"), ".txt"), licences, name)
	})
	return out.Bytes(), err
}

type module struct {
	title, root string
	// packages are the linked folders, relative to root.
	packages []string
}

func (r *release) linkedModules(t target) ([]module, error) {
	goRoot, err := r.command(nil, "go", "env", "GOROOT")
	if err != nil {
		return nil, err
	}
	format := "{{if .Standard}}Go\t" + string(bytes.TrimSpace(goRoot)) + "\t{{.Dir}}" +
		"{{else if not .Module.Main}}{{.Module.Path}} {{.Module.Version}}\t{{.Module.Dir}}\t{{.Dir}}{{end}}"
	list, err := r.command(t.variables(), "go", "list", "-deps", "-f", format, mainPackage)
	if err != nil {
		return nil, err
	}
	byTitle := map[string]module{}
	for line := range strings.Lines(string(list)) {
		fields := strings.Split(strings.TrimSpace(line), "\t")
		folder, err := filepath.Rel(fields[1], fields[2])
		if err != nil {
			return nil, err
		}
		byTitle[fields[0]] = module{fields[0], fields[1], append(byTitle[fields[0]].packages, filepath.ToSlash(folder))}
	}
	return slices.SortedFunc(maps.Values(byTitle), func(a, b module) int { return strings.Compare(a.title, b.title) }), nil
}

// licenceFiles looks in each linked package and the folders above it, because a
// module can hold copied code under another licence.
func (m module) licenceFiles() ([]string, error) {
	folders := map[string]bool{".": true}
	for _, folder := range m.packages {
		for ; folder != "."; folder = path.Dir(folder) {
			folders[folder] = true
		}
	}
	isLicence := regexp.MustCompile(`(?i)^(un)?(licen[cs]e|copying|notice|patents)`)
	var names []string
	for _, folder := range slices.Sorted(maps.Keys(folders)) {
		entries, err := os.ReadDir(filepath.Join(m.root, folder))
		if err != nil {
			return nil, err
		}
		for _, entry := range entries {
			if name := entry.Name(); !entry.IsDir() && isLicence.MatchString(name) && path.Ext(name) != ".go" {
				names = append(names, path.Join(folder, name))
			}
		}
	}
	if len(names) == 0 {
		return nil, fmt.Errorf("%s has no licence file in %s", m.title, m.root)
	}
	return names, nil
}
