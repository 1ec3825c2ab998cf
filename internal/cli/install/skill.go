package install

import (
	"bytes"
	_ "embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

const (
	skillName = "safefetch-mcp-v1"
	// skillMark tells our copy of the skill from one that the user wrote.
	skillMark = "<!-- 'safefetch install' writes and replaces this file. -->\n"
)

//go:embed skill.md
var skillTemplate string

// skillText returns the skill, with a mcporter command that starts this server.
func skillText(e entry) string {
	// mcporter splits the value of --stdio as a shell would, so it is quoted twice.
	server := []string{"--stdio", shellLine("linux", []string{e.Command})}
	for _, arg := range e.Args {
		server = append(server, "--stdio-arg", arg)
	}
	template := strings.ReplaceAll(skillTemplate, "\r\n", "\n") // as git may check it out on Windows
	return strings.Replace(template, "{{server}}", shellLine("linux", server), 1)
}

func (c Client) skillPath() string { return filepath.Join(c.skills, skillName, "SKILL.md") }

func (c Client) saveSkill(e entry, say func(string)) error {
	if c.skills == "" {
		return nil
	}
	path := c.skillPath()
	old, err := os.ReadFile(path)
	if err == nil && !bytes.Contains(old, []byte(skillMark)) {
		if err = writeFile(path+".bak", old); err == nil {
			say(fmt.Sprintf("Kept your earlier skill as %s.bak.", path))
		}
	}
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if err := writeFile(path, []byte(skillText(e)+"\n"+skillMark)); err != nil {
		return err
	}
	say(fmt.Sprintf("Wrote the skill %s to %s.", skillName, path))
	return nil
}

func (c Client) dropSkill(say func(string)) error {
	if c.skills == "" {
		return nil
	}
	path := c.skillPath()
	old, err := os.ReadFile(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil
	case err != nil:
		return err
	case !bytes.Contains(old, []byte(skillMark)):
		say(fmt.Sprintf("Left %s, which 'safefetch install' did not write.", path))
		return nil
	}
	if err := os.Remove(path); err != nil {
		return err
	}
	if folder, err := os.Lstat(filepath.Dir(path)); err == nil && folder.IsDir() {
		_ = os.Remove(filepath.Dir(path)) // it stays if it holds anything else
	}
	say("Removed the skill " + skillName + ".")
	return nil
}
