package cli

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/spf13/cobra"

	"github.com/safefetch/safefetch"
	"github.com/safefetch/safefetch/internal/cli/install"
)

func newInstall(s *settings) *cobra.Command {
	var printOnly, remove bool
	names := install.Names()
	cmd := &cobra.Command{
		Use:   "install CLIENT",
		Short: "Register the server with an MCP client",
		Long: "Install registers this program, with the current settings, as an MCP server. Run it again to change them.\n" +
			"CLIENT is one of " + strings.Join(names, ", ") + ".",
		Example:   "  safefetch install openclaw\n  safefetch install codex --allow-hosts wiki.corp.example\n  safefetch install cursor --print",
		Args:      needs("one client: "+strings.Join(names, ", "), cobra.ExactArgs(1)),
		ValidArgs: names,
		RunE: func(cmd *cobra.Command, args []string) error {
			env := installEnv()
			client, err := install.Find(env, args[0])
			if err != nil {
				return err
			}
			if env.Home == "" {
				return failure{errors.New("your home folder is not known; set HOME, or USERPROFILE on Windows")}
			}
			out := newPrinter(cmd, false)
			if remove { // needs no settings, so a bad one cannot stand in its way
				err = client.Remove(cmd.Context(), out.write)
			} else if bad := s.withClient(func(*safefetch.Client) error { return nil }); bad != nil {
				return bad
			} else {
				err = register(cmd, out, client, s.args(), printOnly)
			}
			if err != nil {
				return failure{err}
			}
			return out.verdict()
		},
	}
	cmd.Flags().BoolVar(&printOnly, "print", false, "print the entry and change nothing")
	cmd.Flags().BoolVar(&remove, "remove", false, "remove the entry, and all else that install wrote")
	cmd.MarkFlagsMutuallyExclusive("print", "remove")
	return cmd
}

func register(cmd *cobra.Command, out *printer, client install.Client, args []string, printOnly bool) error {
	program, err := ownPath()
	if err != nil {
		return err
	}
	server := install.Server{Command: program, Args: args}
	if !printOnly {
		if err = client.Install(cmd.Context(), server, out.write); err == nil {
			out.write("Restart " + client.Title + " to use it.")
		}
		return err
	}
	preview, err := client.Preview(server)
	if err != nil {
		return err
	}
	out.write(preview.Config)
	for _, note := range preview.Notes {
		out.note("", note)
	}
	return nil
}

func installEnv() install.Env {
	home, _ := os.UserHomeDir()
	return install.Env{Home: home, GOOS: runtime.GOOS, Getenv: os.Getenv}
}

// ownPath prefers the path that the user ran to the one behind its symbolic
// links, which in a package manager's store changes with each version.
func ownPath() (string, error) {
	path, err := os.Executable()
	if err != nil {
		return "", err
	}
	if strings.Contains(path, string(filepath.Separator)+"go-build") {
		return "", fmt.Errorf("%s is a temporary build from 'go run'; run 'go install ./cmd/safefetch' and use that", path)
	}
	if typed, err := exec.LookPath(os.Args[0]); err == nil {
		typed = absolute(typed)
		a, errA := os.Stat(typed)
		b, errB := os.Stat(path)
		if errA == nil && errB == nil && os.SameFile(a, b) {
			return typed, nil
		}
	}
	return path, nil
}
