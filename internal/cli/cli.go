// Package cli is the safefetch command: its settings, subcommands and output.
package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/safefetch/safefetch"
	"github.com/safefetch/safefetch/internal/serve/mcpserver"
	"github.com/safefetch/safefetch/internal/version"
)

const (
	exitFailed = 1
	exitUsage  = 2
)

// failure is an error in doing what was asked, as opposed to wrong usage.
type failure struct{ error }

// errReported is a failure that has been printed already.
var errReported = failure{errors.New("failed")}

// Main runs the command and returns its exit status.
func Main() int {
	tuneCollector()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	context.AfterFunc(ctx, stop) // a second signal ends the process at once

	command, err := newRoot().ExecuteContextC(ctx)
	if err == nil {
		return 0
	}
	if !errors.Is(err, errReported) {
		fmt.Fprintln(os.Stderr, "safefetch:", printable(err.Error()))
	}
	if _, isFailure := errors.AsType[failure](err); isFailure {
		return exitFailed
	}
	fmt.Fprintf(os.Stderr, "Run '%s --help' for usage.\n", command.CommandPath())
	return exitUsage
}

func newRoot() *cobra.Command {
	s := &settings{}
	var url string
	var maxTokens int
	var selfTest, selfTestNetwork bool
	root := &cobra.Command{
		Use:   "safefetch",
		Short: "Read web pages as Markdown, without reaching your own network",
		Long: "SafeFetch reads web pages, PDFs, Office files and feeds as Markdown, without reaching your own network.\n" +
			"With no command it is an MCP server on standard input and output.",
		Example: "  safefetch fetch example.com\n  safefetch install claude-code\n  safefetch doctor",
		Version: version.Version,
		Args: func(cmd *cobra.Command, args []string) error {
			if len(args) == 0 || selfTestNetwork && len(args) == 1 {
				return nil
			}
			if similar := cmd.SuggestionsFor(args[0]); len(similar) > 0 {
				return fmt.Errorf("there is no such command; did you mean 'safefetch %s'?", similar[0])
			}
			return errors.New("there is no such command; to read a page, run 'safefetch fetch URL'")
		},
		SuggestionsMinimumDistance: 2,
		SilenceErrors:              true,
		SilenceUsage:               true,
		RunE: func(cmd *cobra.Command, args []string) error {
			switch {
			case selfTest || selfTestNetwork:
				return runSelfTest(cmd, s, selfTestNetwork, args)
			case cmd.Flags().Changed("url"):
				return s.withClient(func(client *safefetch.Client) error {
					out := newPrinter(cmd, true)
					out.print("", client.Fetch(cmd.Context(), safefetch.Request{URL: url, MaxTokens: maxTokens}))
					return out.verdict()
				})
			case cmd.Flags().Changed("max-tokens"):
				return errors.New("--max-tokens goes with --url")
			}
			return serveStdio(cmd, s)
		},
	}
	flags := root.Flags()
	// These flags are the Python SafeFetch's command line.
	flags.StringVar(&url, "url", "", "fetch one `URL` and print its result as JSON")
	flags.IntVar(&maxTokens, "max-tokens", mcpserver.DefaultMaxTokens, "with --url, the most tokens to return; 0 for no limit")
	flags.BoolVar(&selfTest, "self-test", false, "test the fetch path offline, against a server of its own")
	flags.BoolVar(&selfTestNetwork, "self-test-network", false, "the same, then fetch the URL that follows, or "+selfTestSite)
	root.MarkFlagsMutuallyExclusive("url", "self-test", "self-test-network")
	s.declare(root.PersistentFlags())
	root.AddCommand(newFetch(s), newSearch(s), newConvert(s), newCheck(s), newDoctor(s), newInstall(s), newServe(s))
	return root
}

func serveStdio(cmd *cobra.Command, s *settings) error {
	return s.withClient(func(client *safefetch.Client) error {
		if isTerminal(cmd.InOrStdin()) {
			cmd.PrintErrln("safefetch is waiting for an MCP client on standard input. To read a page, " +
				"press Ctrl-C and run 'safefetch fetch URL'.")
		}
		if err := mcpserver.New(client, s.tools).ServeStdio(cmd.Context(), cmd.InOrStdin(), cmd.OutOrStdout()); err != nil {
			return failure{err}
		}
		return nil
	})
}
