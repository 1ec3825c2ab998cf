package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/safefetch/safefetch"
	"github.com/safefetch/safefetch/internal/cli/install"
	"github.com/safefetch/safefetch/internal/format/pdf"
)

func newInstall(s *settings) *cobra.Command {
	var printOnly, remove, prepareOnly bool
	names := install.Names()
	cmd := &cobra.Command{
		Use:   "install CLIENT",
		Short: "Register the server with an MCP client",
		Long: "Install registers this program, with the current settings, as an MCP server, and compiles its PDF reader.\n" +
			"Run it again to change a setting: the others are kept, and an empty value such as --audit-log= drops one.\n" +
			"CLIENT is one of " + strings.Join(names, ", ") + ".",
		Example: "  safefetch install openclaw\n  safefetch install codex --allow-hosts wiki.corp.example\n" +
			"  safefetch install cursor --print",
		Args: func(cmd *cobra.Command, args []string) error {
			if prepareOnly {
				return needs("no client with --prepare", cobra.NoArgs)(cmd, args)
			}
			return needs("one client: "+strings.Join(names, ", "), cobra.ExactArgs(1))(cmd, args)
		},
		ValidArgs: names,
		RunE: func(cmd *cobra.Command, args []string) error {
			out := newPrinter(cmd, false)
			if !remove { // which needs no settings, so a bad one cannot stand in its way
				if err := s.withClient(func(*safefetch.Client) error { return nil }); err != nil {
					return err
				}
			}
			if prepareOnly {
				if err := preparePDF(cmd.Context(), out, s); err != nil {
					return failure{err}
				}
				return out.verdict()
			}
			env := installEnv()
			client, err := install.Find(env, args[0])
			switch {
			case err != nil:
				return err
			case env.Home == "":
				err = errors.New("your home folder is not known; set HOME, or USERPROFILE on Windows")
			case remove:
				err = client.Remove(cmd.Context(), out.write)
			default:
				err = register(cmd.Context(), out, client, s, printOnly)
			}
			if err != nil {
				return failure{err}
			}
			return out.verdict()
		},
	}
	cmd.Flags().BoolVar(&printOnly, "print", false, "print the entry and change nothing")
	cmd.Flags().BoolVar(&remove, "remove", false, "remove the entry, and all else that install wrote but its backups")
	cmd.Flags().BoolVar(&prepareOnly, "prepare", false, "only compile the PDF reader, for no client")
	cmd.MarkFlagsMutuallyExclusive("print", "remove", "prepare")
	return cmd
}

// preparePDF does now what the first PDF would otherwise wait seconds for.
func preparePDF(ctx context.Context, out *printer, s *settings) error {
	if s.options.CacheDir == "" {
		return errors.New("the PDF reader was not compiled ahead, because your cache folder is not known")
	}
	reader := pdf.New(pdf.Options{CacheDir: s.options.CacheDir})
	defer reader.Close()
	if err := reader.Prepare(ctx); err != nil {
		return fmt.Errorf("the PDF reader was not compiled ahead: %w", err)
	}
	out.write("The PDF reader is compiled, in " + s.options.CacheDir + ".")
	return nil
}

// serverFor tells the settings that the user named from those that only the
// standard proxy variables gave.
func serverFor(program string, s *settings) install.Server {
	server := install.Server{Command: program}
	args := s.args()
	for _, v := range s.values {
		flag := "--" + v.flag
		server.Settings = append(server.Settings, install.Setting{Flag: flag, Variable: v.variable(), IsSwitch: v.kind == switchSetting})
		switch i := slices.IndexFunc(args, func(arg string) bool { return strings.HasPrefix(arg, flag+"=") }); {
		case v.source == flag && v.text == "":
			server.Args = append(server.Args, flag+"=")
		case i >= 0 && v.text != "":
			server.Args = append(server.Args, args[i])
		case i >= 0:
			server.Defaults = append(server.Defaults, args[i])
		}
	}
	return server
}

func register(ctx context.Context, out *printer, client install.Client, s *settings, printOnly bool) error {
	program, err := ownPath()
	if err != nil {
		return err
	}
	server := serverFor(program, s)
	if !printOnly {
		if err := client.Install(ctx, server, out.write); err != nil {
			return err
		}
		if err := preparePDF(ctx, out, s); err != nil {
			out.note("", err.Error())
		}
		out.write("Restart " + client.Title + " to use SafeFetch.")
		return nil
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
