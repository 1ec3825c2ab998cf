package install

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
)

// textResult is the setting for a client in which only a model reads the result.
const textResult = "--result=text"

// Setting is one of the server's flags.
type Setting struct {
	// Flag is such as "--timeout", and Variable such as "WEBFETCH_TIMEOUT".
	Flag, Variable string
	// IsSwitch says that it needs no value.
	IsSwitch bool
}

// plan is what an install is to write, and how that differs from what is there.
type plan struct {
	entry   entry
	secrets []secret
	// changes are sentences for the user, and hold no password.
	changes []string
}

func flagOf(arg string) string {
	flag, _, _ := strings.Cut(arg, "=")
	return flag
}

// withFlag returns those of args that set flag. A list may be set several times.
func withFlag(args []string, flag string) []string {
	return slices.DeleteFunc(slices.Clone(args), func(arg string) bool { return flagOf(arg) != flag })
}

// settingsIn returns the settings among an entry's arguments, each as
// --name=value, and counts the rest. People also write "--name value", and
// "env WEBFETCH_NAME=value safefetch".
func settingsIn(args []string, known []Setting) (settings []string, others int) {
	for i := 0; i < len(args); i++ {
		name, value, hasValue := strings.Cut(args[i], "=")
		found := slices.IndexFunc(known, func(s Setting) bool { return name == s.Flag || hasValue && name == s.Variable })
		switch {
		case found < 0:
			others++
			continue
		case hasValue:
		case known[found].IsSwitch:
			value = "true"
		case i+1 < len(args):
			i++
			value = args[i]
		}
		settings = append(settings, known[found].Flag+"="+value)
	}
	return settings, others
}

// plan takes each setting from the first that has it: server.Args, the entry
// that is there, and server.Defaults.
func (c Client) plan(conf config, server Server) (plan, error) {
	old, others := settingsIn(conf.entry.Args, server.Settings)
	defaults := server.Defaults
	if c.onlyModelReads {
		defaults = append(slices.Clip(defaults), textResult)
	}
	p := plan{entry: entry{Command: server.Command, Args: []string{}}} // in JSON, an empty list and not null
	if c.typed {
		p.entry.Type = "stdio"
	}
	if err := c.refuseVariables(server.Command); err != nil {
		return p, err
	}
	for _, setting := range server.Settings {
		was, now := withFlag(old, setting.Flag), withFlag(server.Args, setting.Flag)
		isKept := len(now) == 0 && len(was) > 0
		switch {
		case isKept:
			now = was
		case slices.Contains(now, setting.Flag+"="):
			now = nil
		case len(now) == 0 && !conf.setsVariable(setting.Variable): // a flag would override it
			now = withFlag(defaults, setting.Flag)
		}
		// A variable in a kept value is the user's own, for the client to expand.
		if !isKept || c.refuseVariables(now...) == nil {
			var secrets []secret
			now, secrets = c.withoutSecrets(now)
			if err := c.refuseVariables(now...); err != nil {
				return p, err
			}
			p.secrets = append(p.secrets, secrets...)
		}
		p.entry.Args = append(p.entry.Args, now...)
		if change := c.describeChange(was, now, isKept); change != "" && conf.fields != nil {
			p.changes = append(p.changes, change)
		}
	}
	p.changes = append(p.changes, conf.describeReplacement(server.Command, others)...)
	if slices.Contains(p.entry.Args, textResult) && !slices.Contains(slices.Concat(old, server.Args), textResult) {
		p.changes = append(p.changes, fmt.Sprintf("Only a model reads results in %s, so they come as text (WEBFETCH_RESULT=text), "+
			"which takes fewer tokens; for JSON, install with --result=json.", c.Title))
	}
	return p, nil
}

// refuseVariables fails if the client would expand part of a word.
func (c Client) refuseVariables(words ...string) error {
	for _, word := range words {
		if c.variableMark != "" && strings.Contains(word, c.variableMark) {
			return fmt.Errorf("%s would read the %s in %q as a variable; use a path or value without it", c.Title, c.variableMark, word)
		}
	}
	return nil
}

func (c Client) describeChange(was, now []string, isKept bool) string {
	was, _ = c.withoutSecrets(was)
	before, after := shellLine(c.env.GOOS, was), shellLine(c.env.GOOS, now)
	switch {
	case isKept:
		return fmt.Sprintf("Kept %s; to drop it, install with %s=.", after, flagOf(now[0]))
	case before == after:
		return ""
	case len(was) == 0:
		return "Added " + after + "."
	case len(now) == 0:
		return "Dropped " + before + "."
	}
	return "Changed " + before + " to " + after + "."
}

// describeReplacement quotes no URL, header or unknown argument, since any may hold a token.
func (conf config) describeReplacement(command string, otherArgs int) (changes []string) {
	switch {
	case conf.fields == nil:
	case conf.entry.Command == "":
		fields := strings.Join(conf.usersFields(), ", ")
		changes = append(changes, "Replaced the entry for a remote server ("+fields+"): fetches now leave from this machine.")
	case conf.entry.Command != command:
		changes = append(changes, "Changed the command from "+conf.entry.Command+" to "+command+".")
	}
	if otherArgs > 0 {
		changes = append(changes, fmt.Sprintf("Dropped %d of the earlier arguments, for being no setting of SafeFetch.", otherArgs))
	}
	return changes
}

// setsVariable reports whether the entry gives the server that variable.
func (conf config) setsVariable(name string) bool {
	var variables map[string]json.RawMessage
	return json.Unmarshal(conf.fields["env"], &variables) == nil && variables[name] != nil
}
