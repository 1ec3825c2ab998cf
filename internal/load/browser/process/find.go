package process

import (
	"os/exec"
	"path/filepath"
	"runtime"
)

// Find returns the program that path names or, when path is empty, the best
// installed browser.
func Find(path string) (string, bool) {
	candidates := []string{path}
	if path == "" {
		candidates = usualPlaces(runtime.GOOS, variable)
	}
	for _, candidate := range candidates {
		if found, err := exec.LookPath(candidate); err == nil {
			return found, true
		}
	}
	return "", false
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
			"/usr/bin/chromium", "/opt/google/chrome/chrome", "/usr/bin/chromium-browser", "/opt/microsoft/msedge/msedge", "/snap/bin/chromium")
	}
}
