//go:build release && linux

// These tests build the program in each way that users get it, which takes
// minutes on a cold cache. Run them with: go test -tags release ./tools/release

package main

import (
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/safefetch/safefetch/internal/testkit"
)

func TestPackagesRunOutsideTheCheckout(t *testing.T) {
	dpkg := testkit.Program(t, "dpkg")
	r := release{root: "../..", version: "1.2.3-rc.1", out: t.TempDir()}
	if err := r.run([]string{"linux/" + runtime.GOARCH}); err != nil {
		t.Fatal(err)
	}
	output(t, r.out, nil, "sha256sum", "--check", "--strict", "SHA256SUMS")

	archive := "safefetch_1.2.3-rc.1_linux_" + runtime.GOARCH
	output(t, r.out, nil, "tar", "-xzf", archive+".tar.gz")
	expectMainJob(t, filepath.Join(r.out, archive, "safefetch"))

	root := t.TempDir()
	inRoot := []string{"--root=" + root, "--log=" + filepath.Join(root, "log"), "--force-not-root", "--force-bad-path"}
	output(t, r.out, nil, dpkg, append(inRoot, "--install", "safefetch_1.2.3-rc.1_"+runtime.GOARCH+".deb")...)
	expectAll(t, output(t, root, nil, dpkg, append(inRoot, "--status", "safefetch")...), "install ok installed", "Version: 1.2.3~rc.1")
	program := filepath.Join(root, "usr/bin/safefetch")
	expectMainJob(t, program)
	expectAll(t, output(t, root, nil, program, "--version"), "1.2.3-rc.1")
	const completes = ". usr/share/bash-completion/completions/safefetch && complete -p safefetch"
	expectAll(t, output(t, root, nil, "bash", "-c", completes), "__start_safefetch")
	expectAll(t, output(t, root, nil, "cat", "usr/share/doc/safefetch/"+noticesName),
		"Go: LICENSE", "github.com/spf13/cobra", "PDFium Authors", "FreeType", "cl100k", "Murrough Foley")
}

func TestGoInstallFromAClone(t *testing.T) {
	clone, bin := cloneOfHead(t), t.TempDir()
	output(t, clone, []string{"GOBIN=" + bin, "CGO_ENABLED=0"}, "go", "install", "-trimpath", mainPackage)
	if err := os.RemoveAll(clone); err != nil {
		t.Fatal(err)
	}
	expectMainJob(t, filepath.Join(bin, "safefetch"))
}

func TestScriptsWorkFromAnyFolder(t *testing.T) {
	clone, elsewhere := cloneOfHead(t), t.TempDir()
	link := filepath.Join(elsewhere, "link.sh")
	if err := os.Symlink(filepath.Join(clone, "start-mcp.sh"), link); err != nil {
		t.Fatal(err)
	}
	early, err := exec.Command(link).CombinedOutput()
	if err == nil {
		t.Error("start-mcp.sh succeeded with nothing built")
	}
	expectAll(t, string(early), "bootstrap.sh")
	expectAll(t, output(t, elsewhere, nil, filepath.Join(clone, "bootstrap.sh")), "self-test passed", "install openclaw")
	expectMainJob(t, link)
}

func cloneOfHead(t *testing.T) string {
	t.Helper()
	root, err := filepath.Abs("../..")
	if err != nil {
		t.Fatal(err)
	}
	clone := filepath.Join(t.TempDir(), "a clone")
	output(t, root, nil, "git", "clone", "--quiet", "file://"+root, clone)
	return clone
}

func expectMainJob(t *testing.T, program string) {
	t.Helper()
	site := testkit.Web(t, http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprint(w, "<html><h1>Tides</h1><p>The sea rises <b>twice</b> a day, pulled by the moon.</p>")
	}))
	page := output(t, t.TempDir(), nil, program, "fetch", "--browser=off", "--proxy=off", "--allow-cidrs="+testkit.WebCIDR, site.URL)
	expectAll(t, page, "The sea rises **twice** a day")
}

func output(t *testing.T, folder string, variables []string, name string, args ...string) string {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), name, args...)
	cmd.Dir, cmd.Env = folder, append(os.Environ(), variables...)
	text, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v\n%s", cmd, err, text)
	}
	return string(text)
}

func expectAll(t *testing.T, text string, wants ...string) {
	t.Helper()
	for _, want := range wants {
		if !strings.Contains(text, want) {
			t.Errorf("%q is not in:\n%.1000s", want, text)
		}
	}
}
