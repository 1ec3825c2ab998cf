package process

import (
	"iter"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
)

// Find returns the program that path names or, when path is empty, each
// installed browser, best first.
func Find(path string) (found []string) {
	candidates := []string{path}
	if path == "" {
		candidates = usualPlaces(runtime.GOOS, variable)
	}
	var files []os.FileInfo
	for _, candidate := range candidates {
		program, err := exec.LookPath(candidate)
		if err == nil {
			program, err = filepath.Abs(program)
		}
		if err != nil {
			continue
		}
		file, err := os.Stat(program)
		if err == nil && !slices.ContainsFunc(files, func(known os.FileInfo) bool { return os.SameFile(known, file) }) {
			found, files = append(found, program), append(files, file)
		}
	}
	return found
}

// Folders yields the places to try for a program's profile. A snap cannot see
// our temporary folder, but can see one of its own, which its first run makes.
func Folders(program string) iter.Seq[string] {
	return func(yield func(string) bool) {
		if !yield(os.TempDir()) {
			return
		}
		// Ubuntu's chromium-browser is a script that runs the snap named chromium.
		own := filepath.Join(variable("HOME"), "snap", strings.TrimSuffix(filepath.Base(program), "-browser"), "common")
		if folder, err := os.Stat(own); err == nil && folder.IsDir() && filepath.IsAbs(own) {
			yield(own)
		}
	}
}

// usualPlaces lists names on PATH and whole paths, best first. The headless
// shell leads because it starts several times as fast.
func usualPlaces(system string, variable func(string) string) []string {
	places := []string{"chromium-headless-shell", "chrome-headless-shell"}
	under := func(roots []string, programs ...string) {
		for _, program := range programs {
			for _, root := range roots {
				if root != "" {
					places = append(places, filepath.Join(root, program))
				}
			}
		}
	}
	switch system {
	case "darwin":
		roots := []string{"/Applications"}
		if home := variable("HOME"); home != "" {
			roots = append(roots, filepath.Join(home, "Applications"))
		}
		for _, app := range []string{"Chromium", "Google Chrome", "Microsoft Edge"} {
			under(roots, app+".app/Contents/MacOS/"+app)
		}
		return append(places, "chromium")
	case "windows":
		under([]string{variable("LOCALAPPDATA"), variable("ProgramFiles"), variable("ProgramFiles(x86)")},
			"Chromium/Application/chrome.exe", "Google/Chrome/Application/chrome.exe", "Microsoft/Edge/Application/msedge.exe")
		return append(places, "chromium", "chrome", "msedge")
	default:
		// Some MCP clients start us with a bare PATH, hence the whole paths.
		return append(places,
			"/usr/bin/chromium-headless-shell", "/usr/lib64/chromium-browser/headless_shell",
			"chromium", "google-chrome-stable", "google-chrome", "chromium-browser", "microsoft-edge-stable", "microsoft-edge",
			"/usr/bin/chromium", "/opt/google/chrome/chrome", "/usr/bin/chromium-browser",
			"/opt/microsoft/msedge/msedge", "/snap/bin/chromium")
	}
}
