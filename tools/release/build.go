package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
)

const (
	mainPackage     = "./cmd/safefetch"
	versionVariable = "github.com/safefetch/safefetch/internal/version.Version"
)

type target struct{ system, arch string }

func host() target { return target{runtime.GOOS, runtime.GOARCH} }

func (t target) program() string {
	if t.system == "windows" {
		return "safefetch.exe"
	}
	return "safefetch"
}

func (t target) variables() []string {
	return []string{"GOOS=" + t.system, "GOARCH=" + t.arch, "CGO_ENABLED=0"}
}

// build returns the path of the target's binary.
func (r *release) build(t target) (string, error) {
	path := filepath.Join(r.work, t.system+"_"+t.arch, t.program())
	linking := "-ldflags=-s -w -X " + versionVariable + "=" + r.version
	_, err := r.command(t.variables(), "go", "build", "-trimpath", linking, "-o", path, mainPackage)
	return path, err
}

// command runs a program in the checkout and returns its output.
func (r *release) command(variables []string, name string, args ...string) ([]byte, error) {
	cmd := exec.Command(name, args...)
	cmd.Dir, cmd.Env, cmd.Stderr = r.root, append(os.Environ(), variables...), os.Stderr
	output, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("%s %s: %w", name, args[0], err)
	}
	return output, nil
}
