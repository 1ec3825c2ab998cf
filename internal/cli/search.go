package cli

import (
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/safefetch/safefetch"
	"github.com/safefetch/safefetch/internal/serve/mcpserver"
	"github.com/safefetch/safefetch/internal/serve/reuse"
	"github.com/safefetch/safefetch/internal/site"
)

func newSearch(s *settings) *cobra.Command {
	var request safefetch.SearchRequest
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "search URL [QUERY...]",
		Short: "Find the passages of a site that answer a question",
		Long: "Search reads the likeliest pages under URL, and prints the passages that best match.\n" +
			"Without a query it prints a map of the site.",
		Example: "  safefetch search docs.python.org/3/ 'rotate log files at midnight'\n" +
			"  safefetch search example.com/manual/",
		Args: needs("a URL, and then what to find", cobra.MinimumNArgs(1)),
		RunE: func(cmd *cobra.Command, args []string) error {
			request.URL, request.Query = args[0], strings.Join(args[1:], " ")
			return s.withClient(func(client *safefetch.Client) error {
				bar := newProgress(cmd, request.MaxPages)
				bar.show(0)
				request.Progress = func(read, _ int) { bar.show(read) }
				result := client.SearchSite(cmd.Context(), request)
				bar.clear()
				out := newPrinter(cmd, asJSON)
				out.print("", result)
				return out.verdict()
			})
		},
	}
	flags := cmd.Flags()
	flags.SetNormalizeFunc(withHyphens)
	flags.BoolVar(&asJSON, "json", false, "print the whole result as one line of JSON")
	flags.IntVar(&request.MaxTokens, "max-tokens", mcpserver.DefaultMaxTokens, "most tokens to print; 0 for no limit")
	flags.IntVar(&request.MaxPages, "max-pages", site.DefaultPages, "most pages to download")
	flags.StringVar(&request.Caller, "caller-id", reuse.DefaultCaller, "name in rate limits and the audit log")
	flags.BoolVar(&request.Fresh, "fresh", false, "ignore anything cached")
	return cmd
}

// withHyphens accepts a flag as the tools and the hints spell it.
func withHyphens(_ *pflag.FlagSet, name string) pflag.NormalizedName {
	return pflag.NormalizedName(strings.ReplaceAll(name, "_", "-"))
}
