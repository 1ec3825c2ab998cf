package install

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// Status is what one client's config says about SafeFetch.
type Status struct {
	// Client is the name that 'safefetch install' takes, and Path its config file.
	Client, Path string
	Registered   bool
	// Command is the program that the entry starts. It is "" for a remote server.
	Command       string
	CommandExists bool
	// Problem is "" if nothing is wrong. Not being registered is no problem.
	Problem, Fix string
}

// Registered reports on every client. It only reads files.
func Registered(env Env) []Status {
	var all []Status
	for _, c := range clients(env) {
		all = append(all, c.status())
	}
	return all
}

func (c Client) status() Status {
	s := Status{Client: c.Name, Path: c.Path}
	conf, err := c.read()
	if err != nil {
		s.Problem, s.Fix = err.Error(), "Correct the file; "+c.Title+" needs to read it too."
		return s
	}
	s.Registered, s.Command = conf.fields != nil, conf.entry.Command
	if s.Command == "" {
		return s
	}
	_, err = exec.LookPath(s.Command)
	s.CommandExists = err == nil
	reinstall := "Run 'safefetch install " + c.Name + "'."
	switch flag, file := missingFile(conf.entry.Args); {
	case c.variableMark != "" && strings.Contains(s.Command, c.variableMark): // only the client knows its value
	case !s.CommandExists:
		s.Problem, s.Fix = fmt.Sprintf("its entry starts %s, which is missing or not a program", s.Command), reinstall
	case !filepath.IsAbs(s.Command):
		s.Problem, s.Fix = fmt.Sprintf("its entry starts %s, which %s may not find without an absolute path", s.Command, c.Title), reinstall
	case file != "":
		s.Problem, s.Fix = fmt.Sprintf("its entry names %s, which is missing", file),
			fmt.Sprintf("Run 'safefetch install %s %s=FILE', with no FILE to drop the setting.", c.Name, flag)
	case string(conf.fields["enabled"]) == "false" || string(conf.fields["disabled"]) == "true":
		s.Problem, s.Fix = "its entry is turned off", "Turn it on in "+c.Path+"."
	}
	return s
}

// missingFile returns a file that the arguments need at start-up and that is not there, and its flag.
func missingFile(args []string) (flag, file string) {
	for _, arg := range args {
		flag, value, _ := strings.Cut(arg, "=")
		path, isReference := strings.CutPrefix(value, "@")
		if (isReference || strings.HasSuffix(flag, "-file") || flag == "--browser") && filepath.IsAbs(path) {
			if _, err := os.Stat(path); err != nil {
				return flag, path
			}
		}
	}
	return "", ""
}
