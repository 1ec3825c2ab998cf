package process

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
)

func TestUsualPlaces(t *testing.T) {
	variables := map[string]string{"HOME": "/home/a", "ProgramFiles(x86)": "/programs"}
	for system, want := range map[string]string{
		"linux":   "google-chrome",
		"darwin":  filepath.FromSlash("/home/a/Applications/Google Chrome.app/Contents/MacOS/Google Chrome"),
		"windows": filepath.FromSlash("/programs/Microsoft/Edge/Application/msedge.exe"),
	} {
		places := usualPlaces(system, func(name string) string { return variables[name] })
		if places[0] != "chromium-headless-shell" || !slices.Contains(places, want) {
			t.Errorf("%s: %q", system, places)
		}
		// An unset variable must not make a path that starts in the working folder.
		if relative := filepath.FromSlash("Chromium/Application/chrome.exe"); slices.Contains(places, relative) {
			t.Errorf("%s: looks for %s", system, relative)
		}
	}
}

func TestSweepTakesOnlyAbandonedProfiles(t *testing.T) {
	temp := t.TempDir()
	other := filepath.Join(temp, "other")
	if err := os.Mkdir(other, 0o700); err != nil {
		t.Fatal(err)
	}
	var profiles [2]*profile
	for i := range profiles {
		p, err := newProfile(temp)
		if err != nil {
			t.Fatal(err)
		}
		defer p.remove()
		profiles[i] = p
	}
	live, dead := profiles[0], profiles[1]
	dead.claim.Close()
	sweep(temp)
	for dir, want := range map[string]bool{other: true, live.dir: true, dead.dir: false} {
		if _, err := os.Stat(dir); (err == nil) != want {
			t.Errorf("%s: kept = %v", dir, !want)
		}
	}
}
