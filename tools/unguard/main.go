// Command unguard takes each guard out in turn, in a build overlay, and checks
// that its test then fails. Run it from the project's root. It starts only where
// loopback is the only network, since it runs the product unprotected.
package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

func main() {
	log.SetFlags(0)
	interfaces, err := net.Interfaces()
	if err != nil || slices.ContainsFunc(interfaces, func(i net.Interface) bool {
		return i.Flags&net.FlagUp != 0 && i.Flags&net.FlagLoopback == 0
	}) {
		log.Fatal("run this without a network: unshare -rn sh -c 'ip link set lo up && go run ./tools/unguard'")
	}
	unheld := 0
	for _, g := range guards {
		if len(os.Args) > 1 && !slices.Contains(os.Args[1:], g.test) {
			continue
		}
		if err := g.check(); err != nil {
			unheld++
			fmt.Printf("NOT HELD  %s in %s: %v\n", g.test, g.file, err)
		} else {
			fmt.Printf("held      %s in %s\n", g.test, g.file)
		}
	}
	if unheld > 0 {
		log.Fatalf("%d guards are not held by their tests", unheld)
	}
}

func (g guard) check() error {
	source, err := os.ReadFile(g.file)
	if err != nil {
		return err
	}
	if !bytes.Contains(source, []byte(g.code)) {
		return errors.New("the code to take out has changed")
	}
	dir, err := os.MkdirTemp("", "unguard")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	edited, overlay := filepath.Join(dir, "edited.go"), filepath.Join(dir, "overlay.json")
	original, err := filepath.Abs(g.file)
	replacements, _ := json.Marshal(map[string]map[string]string{"Replace": {original: edited}})
	if err := errors.Join(err,
		os.WriteFile(edited, bytes.Replace(source, []byte(g.code), []byte(g.without), 1), 0o600),
		os.WriteFile(overlay, replacements, 0o600),
	); err != nil {
		return err
	}
	if output, err := g.runTest(""); err != nil {
		return fmt.Errorf("the test fails even with the guard in place:\n%.1000s", output)
	}
	output, _ := g.runTest("-overlay=" + overlay) // it is meant to fail
	name, _, _ := strings.Cut(g.test, "/")
	// A panic in a goroutine of the test may end the process before the failure is printed.
	hasCrashed := bytes.Contains(output, []byte("panic: ")) && bytes.Contains(output, []byte("."+name+".func"))
	if !hasCrashed && !bytes.Contains(output, []byte("--- FAIL: "+name)) {
		return fmt.Errorf("the test did not fail:\n%.1000s", output)
	}
	return nil
}

// runTest passes flags in GOFLAGS, which also reaches the tests that build the binary.
func (g guard) runTest(flags string) ([]byte, error) {
	test := exec.Command("go", "test", "-vet=off", "-timeout=3m", "-run", "^"+g.test, g.pkg)
	test.Env = append(os.Environ(), "GOFLAGS=-buildvcs=false "+flags, "CGO_ENABLED=0")
	return test.CombinedOutput()
}
