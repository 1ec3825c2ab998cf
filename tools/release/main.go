// Release builds the archives, Debian packages and checksums of a release.
// Run it in the root of the checkout:
//
//	go run ./tools/release -version 1.2.3
package main

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/safefetch/safefetch/internal/version"
)

const allTargets = "linux/amd64,linux/arm64,darwin/amd64,darwin/arm64,windows/amd64,windows/arm64"

func main() {
	r := release{root: "."}
	flag.StringVar(&r.version, "version", version.Version, "the version to stamp")
	flag.StringVar(&r.out, "out", "dist", "the `folder` to write to")
	targets := flag.String("targets", allTargets, "the `systems` to build for")
	flag.Parse()
	if err := r.run(strings.Split(*targets, ",")); err != nil {
		fmt.Fprintln(os.Stderr, "release:", err)
		os.Exit(1)
	}
}

type release struct {
	root, out, version string

	// These are set by run.
	work string
	// time stamps every file, so that one commit always gives the same bytes.
	time              time.Time
	docs, completions []file
	checksums         bytes.Buffer
}

func (r *release) run(targets []string) error {
	if err := r.prepare(targets); err != nil {
		return err
	}
	defer os.RemoveAll(r.work)
	if err := r.collect(); err != nil {
		return err
	}
	for _, name := range targets {
		system, arch, _ := strings.Cut(name, "/")
		if err := r.pack(target{system, arch}); err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
	}
	return os.WriteFile(filepath.Join(r.out, "SHA256SUMS"), r.checksums.Bytes(), 0o644)
}

func (r *release) prepare(targets []string) (err error) {
	r.version = strings.TrimPrefix(r.version, "v")
	if !regexp.MustCompile(`^\d+\.\d+\.\d+(-[0-9A-Za-z.]+)?$`).MatchString(r.version) {
		return fmt.Errorf("%q is not a version such as 1.2.3 or 1.2.3-rc.1", r.version)
	}
	for _, name := range targets {
		if !slices.Contains(strings.Split(allTargets, ","), name) {
			return fmt.Errorf("%q is not one of %s", name, allTargets)
		}
	}
	if _, err := os.Stat(filepath.Join(r.root, mainPackage)); err != nil {
		return errors.New("run this in the root of the checkout")
	}
	stamp, err := r.command(nil, "git", "log", "-1", "--format=%ct")
	if err != nil {
		return err
	}
	seconds, err := strconv.ParseInt(strings.TrimSpace(string(stamp)), 10, 64)
	if err != nil {
		return err
	}
	r.time = time.Unix(seconds, 0).UTC()
	if err := os.MkdirAll(r.out, 0o755); err != nil {
		return err
	}
	r.work, err = os.MkdirTemp("", "safefetch-release")
	return err
}

// collect gathers what every target ships beside its binary.
func (r *release) collect() error {
	names, err := r.command(nil, "git", "ls-files", "-z", ":(glob)*.md", "LICENSE", "docs", "examples")
	if err != nil {
		return err
	}
	for name := range strings.SplitSeq(strings.TrimSuffix(string(names), "\x00"), "\x00") {
		data, err := os.ReadFile(filepath.Join(r.root, name))
		if err != nil {
			return err
		}
		r.docs = append(r.docs, file{name, 0o644, data})
	}
	program, err := r.build(host())
	if err != nil {
		return err
	}
	for _, c := range completions() {
		script, err := r.command(nil, program, "completion", c.shell)
		if err != nil {
			return err
		}
		r.completions = append(r.completions, file{c.name, 0o644, script})
	}
	return nil
}

type completion struct {
	shell, name string
	// debianFolder is where Debian's build of the shell looks, or "".
	debianFolder string
}

func completions() []completion {
	return []completion{
		{"bash", "safefetch", "usr/share/bash-completion/completions"},
		{"zsh", "_safefetch", "usr/share/zsh/vendor-completions"},
		{"fish", "safefetch.fish", "usr/share/fish/vendor_completions.d"},
		{"powershell", "safefetch.ps1", ""},
	}
}

func (r *release) pack(t target) error {
	path, err := r.build(t)
	if err != nil {
		return err
	}
	binary, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	notices, err := r.notices(t)
	if err != nil {
		return err
	}
	program := file{t.program(), 0o755, binary}
	docs := append(slices.Clone(r.docs), file{noticesName, 0o644, notices})

	base := fmt.Sprintf("safefetch_%s_%s_%s", r.version, t.system, t.arch)
	files := within(base, slices.Concat([]file{program}, docs, within("completions", r.completions...))...)
	if t.system == "windows" {
		return r.save(base+".zip", zipArchive, files)
	}
	if err := r.save(base+".tar.gz", tarArchive, files); err != nil || t.system != "linux" {
		return err
	}
	members, err := r.debianMembers(t, program, docs)
	if err != nil {
		return err
	}
	return r.save(fmt.Sprintf("safefetch_%s_%s.deb", r.version, t.arch), arArchive, members)
}

func (r *release) save(name string, format func([]file, time.Time) ([]byte, error), files []file) error {
	data, err := format(files, r.time)
	if err != nil {
		return err
	}
	fmt.Fprintf(&r.checksums, "%x  %s\n", sha256.Sum256(data), name)
	path := filepath.Join(r.out, name)
	fmt.Println(path)
	return os.WriteFile(path, data, 0o644)
}
