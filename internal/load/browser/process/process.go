// Package process finds a browser, runs it in a throwaway profile, and ends it.
// It holds everything that differs between operating systems.
package process

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"sync"
	"time"

	"github.com/safefetch/safefetch/internal/fault"
)

// maxProcessMemory ends one of the browser's processes. A limit on the
// JavaScript heap would not do: typed arrays and the DOM lie outside it.
const maxProcessMemory = 768 << 20

// Process is a running browser. Chromium exits when its pipe closes, which the
// system does for us however this process ends.
type Process struct {
	// Commands and Messages are our ends of the DevTools pipe.
	Commands, Messages *os.File

	profile *profile
	family  family
	log     lastOutput
	// exit is set before exited is closed.
	exit   error
	exited chan struct{}
	stop   sync.Once
}

// Command says how to run a browser.
type Command struct {
	Path  string
	Flags []string
	// Folder is where its profile is made; see [Folders].
	Folder string
	// Preferences is the JSON that the new profile starts with.
	Preferences string
	// Namespace, which needs [HasNamespaces], leaves it no network interface.
	Namespace bool
}

// Start runs a browser.
func Start(c Command) (_ *Process, err error) {
	p := &Process{exited: make(chan struct{})}
	if p.profile, err = newProfile(c.Folder); err != nil {
		return nil, fmt.Errorf("making a profile folder: %w", err)
	}
	defer func() {
		if err != nil {
			p.release()
		}
	}()
	if err = p.profile.prefer(c.Preferences); err != nil {
		return nil, err
	}
	var input, output *os.File
	if input, p.Commands, err = os.Pipe(); err != nil {
		return nil, err
	}
	defer input.Close()
	if p.Messages, output, err = os.Pipe(); err != nil {
		return nil, err
	}
	defer output.Close()

	cmd := exec.Command(c.Path, append([]string{"--remote-debugging-pipe", "--user-data-dir=" + p.profile.dir}, c.Flags...)...)
	cmd.Dir, cmd.Env = p.profile.dir, environment(p.profile.dir)
	cmd.Stderr = &p.log
	cmd.WaitDelay = time.Second
	if p.family, err = startFamily(cmd, input, output, c.Namespace); err != nil {
		return nil, err
	}
	go func() {
		defer close(p.exited)
		defer fault.Recover(&p.exit)
		p.exit = cmd.Wait()
	}()
	return p, nil
}

// Stop kills the browser and its children, and removes the profile.
func (p *Process) Stop() {
	p.stop.Do(func() {
		p.family.kill()
		<-p.exited
		p.release()
	})
}

func (p *Process) release() {
	p.Commands.Close()
	p.Messages.Close()
	p.profile.remove()
}

// LimitMemory kills each child that has outgrown its share. Call it often while
// pages run.
func (p *Process) LimitMemory() { p.family.limitMemory() }

// Explain stops the browser and adds its exit status and last words to err.
func (p *Process) Explain(err error) error {
	p.Stop()
	if exit, ok := errors.AsType[*exec.ExitError](p.exit); ok && exit.Exited() {
		err = fmt.Errorf("%w (%w)", err, exit)
	}
	if words := strings.TrimSpace(string(p.log)); words != "" {
		return errors.Join(err, errors.New(words))
	}
	return err
}

// lastOutput keeps the end of what is written to it.
type lastOutput []byte

func (l *lastOutput) Write(data []byte) (int, error) {
	const keep = 2048
	all := append(*l, data...)
	*l = append(all[:0], all[max(0, len(all)-keep):]...)
	return len(data), nil
}

// environment gives the browser what it needs to run and no secret of ours, and
// points its scratch files into the profile so that they go with it.
func environment(profile string) []string {
	var env []string
	for _, name := range inheritedVariables() {
		if value := variable(name); value != "" {
			env = append(env, name+"="+value)
		}
	}
	return append(env, scratchVariables(profile)...)
}

func variable(name string) string {
	return os.Getenv(name) //nolint:forbidigo // These say where the system keeps programs; none is a setting of ours.
}
