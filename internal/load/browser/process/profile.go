package process

import (
	"os"
	"path/filepath"
	"strings"
	"time"
)

const (
	profilePrefix = "safefetch-browser-"
	// claimName is the file that a profile's owner holds for as long as it
	// lives. A process id would mislead: ids are reused, and containers that
	// share a temporary folder do not share them.
	claimName = "claim"
)

// profile is a private folder for everything that the browser writes.
type profile struct {
	dir   string
	claim *os.File
}

func newProfile(folder string) (*profile, error) {
	temp, err := filepath.Abs(folder)
	if err != nil {
		return nil, err
	}
	sweep(temp)
	dir, err := os.MkdirTemp(temp, profilePrefix)
	if err != nil {
		return nil, err
	}
	claim, err := hold(filepath.Join(dir, claimName))
	if err != nil {
		os.RemoveAll(dir)
		return nil, err
	}
	return &profile{dir: dir, claim: claim}, nil
}

func (p *profile) prefer(preferences string) error {
	dir := filepath.Join(p.dir, "Default")
	if err := os.Mkdir(dir, 0o700); err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(dir, "Preferences"), []byte(preferences), 0o600)
}

// remove tries more than once because a child that is still dying can add a
// file or, on Windows, pin one.
func (p *profile) remove() {
	p.claim.Close()
	for range 20 {
		if os.RemoveAll(p.dir) == nil {
			return
		}
		time.Sleep(25 * time.Millisecond)
	}
}

// sweep removes the profiles of processes that were killed before they could.
func sweep(temp string) {
	entries, _ := os.ReadDir(temp) // What cannot be listed cannot be swept.
	for _, entry := range entries {
		if !entry.IsDir() || !strings.HasPrefix(entry.Name(), profilePrefix) {
			continue
		}
		if dir := filepath.Join(temp, entry.Name()); abandoned(filepath.Join(dir, claimName)) {
			os.RemoveAll(dir)
		}
	}
}
