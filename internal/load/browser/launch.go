package browser

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/safefetch/safefetch/internal/fault"
	"github.com/safefetch/safefetch/internal/load/browser/devtools"
	"github.com/safefetch/safefetch/internal/load/browser/process"
)

// errOpensPrograms refuses a browser in which our preferences are not in force.
var errOpensPrograms = errors.New("a page could make it start other programs, because it ignores the profile that it is given " +
	"(it has a private temporary folder, as a Flatpak does, or a managed URLBlocklist policy)")

// start runs the first of the browsers that works.
func (in *instance) start(options Options, b barriers) (err error) {
	defer fault.Recover(&err)
	paths := process.Find(options.Path)
	switch {
	case len(paths) == 0 && options.Path != "":
		return fault.Hintf(fault.NoBrowser, "WEBFETCH_BROWSER names no program that can be run; "+
			"set it to an installed chromium-headless-shell, Chromium, Chrome or Edge, or unset it.")
	case len(paths) == 0:
		return fault.New(fault.NoBrowser)
	}
	var failures []error
	for _, path := range paths {
		if err = in.startProgram(path, b); err == nil {
			in.info.PassedOver = failures
			return nil
		}
		failures = append(failures, fmt.Errorf("%s: %w", path, err))
	}
	return fault.Hintf(fault.BrowserFailed, "The browser did not start; the operator can see why with `safefetch doctor`.").
		Because(errors.Join(failures...))
}

// confinement is one way of running a browser.
type confinement struct{ namespace, sandbox bool }

// confinements lists the ways to try, the safest first. Containers and some distributions forbid user
// namespaces, and a snap or a setuid sandbox cannot start inside one; the flags still hold.
// Only root ever goes without Chromium's sandbox, which it can have only inside our namespace.
func confinements(mayHaveNamespace, isRoot bool) (safestFirst []confinement) {
	if mayHaveNamespace {
		safestFirst = append(safestFirst, confinement{namespace: true, sandbox: true})
	}
	if mayHaveNamespace && isRoot {
		safestFirst = append(safestFirst, confinement{namespace: true})
	}
	return append(safestFirst, confinement{sandbox: !isRoot})
}

func (in *instance) startProgram(path string, b barriers) (err error) {
	command := process.Command{Path: path, Flags: append(commonFlags(), b.flags...), Preferences: preferences}
	for command.Folder = range process.Folders(path) {
		for _, how := range confinements(b.namespace, os.Geteuid() == 0) {
			err = in.launch(command, how)
			if err == nil {
				return nil
			}
			if errors.Is(err, errOpensPrograms) {
				break // only another folder can help
			}
		}
	}
	return err
}

func (in *instance) launch(command process.Command, how confinement) (err error) {
	command.Namespace = how.namespace
	if !how.sandbox {
		command.Flags = append(slices.Clip(command.Flags), "--no-sandbox")
	}
	if err = in.life.Err(); err != nil {
		return err
	}
	if in.process, err = process.Start(command); err != nil {
		return err
	}
	in.conn = devtools.New(in.process.Messages, in.process.Commands, maxMessageBytes)
	own := in.conn.Session("")
	ctx, cancel := context.WithTimeout(in.life, answerLimit)
	defer cancel()

	// What no tab claims comes here: popups, shared workers and service workers.
	own.Listen(in.refuseAll(own))
	var version struct{ Product string }
	if err = own.Call(ctx, "Browser.getVersion", nil, &version); err == nil {
		err = own.Call(ctx, "Fetch.enable", nil, nil)
	}
	// The headless shell reads no preferences, and has no code that opens a program.
	if isShell := strings.HasPrefix(version.Product, "HeadlessChrome/"); err == nil && !isShell {
		err = in.checkPreferences(ctx)
	}
	switch {
	case errors.Is(err, errOpensPrograms):
		in.process.Stop()
		return err
	case err != nil:
		return in.process.Explain(err)
	}
	in.info = Info{Path: command.Path, Version: version.Product, Namespace: how.namespace, Sandbox: how.sandbox}
	return nil
}

// checkPreferences asks for the one web address that they block.
func (in *instance) checkPreferences(ctx context.Context) error {
	t, err := newTab(in)
	if err != nil {
		return err
	}
	t.session.Listen(in.refuseAll(t.session))
	var outcome struct{ ErrorText string }
	if err := t.call(ctx, "Page.navigate", devtools.Params{"url": "http://" + blockedHost + "/"}, &outcome); err != nil {
		return err
	}
	if outcome.ErrorText != "net::ERR_BLOCKED_BY_ADMINISTRATOR" {
		return errOpensPrograms
	}
	return t.dispose()
}

// refuseAll returns a listener that fails each request of session.
func (in *instance) refuseAll(session devtools.Session) func(devtools.Event) {
	return func(event devtools.Event) {
		var paused pausedRequest
		if event.Method == "Fetch.requestPaused" && json.Unmarshal(event.Params, &paused) == nil {
			go in.guard(func() { refuse(in.life, session, paused.ID) })
		}
	}
}
