package cli

import (
	"github.com/spf13/cobra"

	"github.com/safefetch/safefetch"
)

func newCheck(s *settings) *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "check URL",
		Short: "Say what the guard would decide, and why",
		Long: "Check says whether the guard would let a fetch start at URL.\n" +
			"It may look the name up, but opens no connection to the site.",
		Example: "  safefetch check http://192.168.1.10/\n  safefetch check --allow-hosts wiki.corp:8080 http://wiki.corp:8080/",
		Args:    needs("one URL", cobra.ExactArgs(1)),
		RunE: func(cmd *cobra.Command, args []string) error {
			return s.withClient(func(client *safefetch.Client) error {
				verdict, out := client.Check(cmd.Context(), args[0]), newPrinter(cmd, asJSON)
				if !verdict.Allowed {
					out.err = errReported
				}
				if asJSON {
					printJSON(out, verdict)
				} else {
					out.write(describeVerdict(verdict) + "\n" + verdict.Hint)
				}
				return out.verdict()
			})
		},
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print the verdict as JSON")
	return cmd
}

func describeVerdict(verdict safefetch.Verdict) string {
	switch {
	case !verdict.Allowed && verdict.URL == "":
		return "refused (" + verdict.Reason + ")"
	case !verdict.Allowed:
		return "refused (" + verdict.Reason + "): " + verdict.URL
	case verdict.Proxy != "":
		return "allowed, through the proxy " + verdict.Proxy + ": " + verdict.URL
	}
	return "allowed: " + verdict.URL
}
