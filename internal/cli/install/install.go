// Package install registers SafeFetch with MCP clients.
//
// A client's own command makes the change if it has one. Where that command
// would lose something in the user's file, and for the other clients, the one
// entry is edited in place.
package install

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// commandTimeout stops a client's command that waits for something it will never get.
const commandTimeout = 2 * time.Minute

// Server is how a client is to start SafeFetch.
type Server struct {
	// Command is an absolute path.
	Command string
	// Args are the settings that the user named, each as --name=value. One with
	// no value is taken out of the entry, and one that is not named stays in it.
	Args []string
	// Defaults are like Args, but give way to what the entry has.
	Defaults []string
	// Settings are all that an entry can hold, in the order to write them.
	Settings []Setting
}

// Preview is what [Client.Install] would do.
type Preview struct {
	// Config is the entry, in the syntax of the client's file.
	Config string
	// Notes say where it goes, and what else is needed.
	Notes []string
}

// Preview changes nothing, and shows no password.
func (c Client) Preview(server Server) (Preview, error) {
	conf, unread := c.read()
	planned, err := c.plan(conf, server)
	e := planned.entry
	p := Preview{Config: c.snippet(e), Notes: []string{"This belongs in " + c.Path + "."}}
	if unread != nil {
		p.Notes = append(p.Notes, "It has none of your earlier settings: "+unread.Error()+".")
	}
	if fields := conf.usersFields(); len(fields) > 0 && conf.entry.Command != "" {
		p.Notes = append(p.Notes, "Keep what you added to the entry ("+strings.Join(fields, ", ")+").")
	}
	p.Notes = append(p.Notes, planned.changes...)
	if c.own != nil {
		p.Notes = append(p.Notes, "Or run: "+shellLine(c.env.GOOS, c.own.add(e)))
	}
	for _, s := range planned.secrets {
		p.Notes = append(p.Notes, fmt.Sprintf("The value of %s holds a login: put it in %s, readable only by you.", s.flag, s.path))
	}
	if c.skills != "" {
		p.Notes = append(p.Notes, "Without --print, the skill is also written to "+c.skillPath()+".")
	}
	return p, err
}

// Install registers the server, or brings its entry up to date. It tells say
// each thing that it does.
func (c Client) Install(ctx context.Context, server Server, say func(string)) error {
	conf, err := c.read()
	if err != nil {
		return err
	}
	p, err := c.plan(conf, server)
	if err != nil {
		return err
	}
	e := p.entry
	if err := c.saveSecrets(p, say); err != nil {
		return err
	}
	if conf.holds(e) {
		say(fmt.Sprintf("SafeFetch is already registered with %s, with these settings.", c.Title))
	} else {
		if err := c.change(ctx, conf, &e, say); err != nil {
			return err
		}
		say(fmt.Sprintf("Registered SafeFetch with %s (%s):\n  %s", c.Title, c.Path, shellLine(c.env.GOOS, e.after())))
	}
	for _, change := range p.changes {
		say(change)
	}
	if s := c.status(); s.Problem != "" { // in something that was kept
		say("But " + s.Problem + ". " + s.Fix)
	}
	return errors.Join(c.dropSecrets(e.Args), c.saveSkill(e, say))
}

// Remove undoes [Client.Install].
func (c Client) Remove(ctx context.Context, say func(string)) error {
	conf, err := c.read()
	if err != nil {
		return err
	}
	if conf.fields == nil {
		say(fmt.Sprintf("SafeFetch is not registered with %s in %s.", c.Title, c.Path))
	} else {
		if err := c.change(ctx, conf, nil, say); err != nil {
			return err
		}
		say(fmt.Sprintf("Removed SafeFetch from %s.", c.Path))
	}
	return errors.Join(c.dropSecrets(nil), c.dropSkill(say))
}

// change writes the entry, or removes it if it is nil, once the earlier one is backed up.
func (c Client) change(ctx context.Context, conf config, e *entry, say func(string)) error {
	if err := c.backUpEntry(conf, say); err != nil {
		return err
	}
	if c.own == nil {
		return c.edit(conf, e)
	}
	var commands [][]string
	if e == nil || conf.fields != nil && c.own.addsOnly {
		commands = append(commands, c.own.remove)
	}
	if e != nil {
		commands = append(commands, c.own.add(*e))
	}
	last := commands[len(commands)-1]

	switch harm := c.harm(conf, last, e != nil); {
	case harm != "" && conf.editable == nil:
		return fmt.Errorf("'%s mcp' would %s, so nothing was changed.\n%s", last[0], harm, c.byHand(e))
	case harm != "":
		say(fmt.Sprintf("Editing the file directly, because '%s mcp' would %s.", last[0], harm))
		return c.edit(conf, e)
	}
	if _, err := exec.LookPath(last[0]); err != nil {
		var lines string
		for _, command := range commands {
			lines += "  " + shellLine(c.env.GOOS, command) + "\n"
		}
		return fmt.Errorf("%s's command '%s' is not on your PATH. Install it and try again, or run this where it is:\n%s%s", c.Title,
			last[0], lines, c.byHand(e))
	}
	return c.run(ctx, commands, e, say)
}

// harm says what running the client's own command would spoil, or "".
func (c Client) harm(conf config, command []string, adding bool) string {
	_, notLink := os.Readlink(c.Path)
	switch usersFields := conf.usersFields(); {
	case adding && len(usersFields) > 0:
		return "drop what you added to the entry (" + strings.Join(usersFields, ", ") + ")"
	case c.own.rewrites && notLink == nil:
		return "replace your symbolic link"
	case c.own.rewrites && conf.text != nil && (!json.Valid(conf.text) || bytes.Contains(conf.text, []byte("\r"))):
		return "not keep the file's comments and layout"
	case c.own.savesExpanded && bytes.Contains(conf.text, []byte("$")):
		return "write the values of your variables into the file"
	case c.env.GOOS == "windows" && strings.ContainsAny(strings.Join(command, ""), `"%^&|<>!`):
		// npm installs commands as batch files, whose arguments cmd.exe reads again.
		return "pass the settings through cmd.exe, which alters them"
	}
	return ""
}

func (c Client) byHand(e *entry) string {
	if e == nil {
		return fmt.Sprintf("To do it by hand, delete %s from %s.", strings.Join(c.entryPath(), "."), c.Path)
	}
	return fmt.Sprintf("To do it by hand, put this in %s:\n%s", c.Path, strings.TrimSpace(c.snippet(*e)))
}

// run runs the client's commands. It passes on what they say only if the file
// does not show the change, as when a wrapper script picks another profile.
func (c Client) run(ctx context.Context, commands [][]string, e *entry, say func(string)) error {
	ctx, cancel := context.WithTimeout(ctx, commandTimeout)
	defer cancel()
	// Codex stops if the folder that CODEX_HOME names is missing.
	if err := os.MkdirAll(filepath.Dir(c.Path), 0o700); err != nil {
		return err
	}
	var output []byte
	for _, command := range commands {
		cmd := exec.CommandContext(ctx, command[0], command[1:]...)
		cmd.WaitDelay = time.Second
		var err error
		output, err = cmd.CombinedOutput()
		if err != nil && !errors.Is(err, exec.ErrWaitDelay) {
			return fmt.Errorf("'%s' failed (%w):\n%s\n%s", strings.Join(command[:3], " "), err, bytes.TrimSpace(output), c.byHand(e))
		}
	}
	conf, err := c.read()
	if err == nil && (e == nil && conf.fields != nil || e != nil && !conf.holds(*e)) {
		say(fmt.Sprintf("Check the result: '%s mcp' succeeded, but %s does not show the change. It said:\n%s", commands[0][0],
			c.Path, bytes.TrimSpace(output)))
	}
	return err
}

// shellLine spells a command for a POSIX shell, or on Windows for PowerShell.
func shellLine(goos string, words []string) string {
	quote, bare := `'\''`, "-_=/.:,@+"
	if goos == "windows" {
		quote, bare = `''`, `-_\`
	}
	words = slices.Clone(words)
	for i, word := range words {
		if word == "" || strings.ContainsFunc(word, func(r rune) bool {
			return (r < 'a' || r > 'z') && (r < 'A' || r > 'Z') && (r < '0' || r > '9') && !strings.ContainsRune(bare, r)
		}) {
			words[i] = "'" + strings.ReplaceAll(word, "'", quote) + "'"
		}
	}
	return strings.Join(words, " ")
}
