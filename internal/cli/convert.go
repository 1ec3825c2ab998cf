package cli

import (
	"os"

	"github.com/spf13/cobra"

	"github.com/safefetch/safefetch"
)

func newConvert(s *settings) *cobra.Command {
	var reading readingFlags
	var contentType string
	cmd := &cobra.Command{
		Use:   "convert FILE",
		Short: "Convert a local file as fetch would",
		Long: "Convert reads a local HTML page, PDF, Office file, image, feed or text as fetch would. " +
			"The FILE - is standard input.\nIt opens no connection and runs no script.",
		Example: "  safefetch convert saved.html --base-url https://example.com/docs/\n" +
			"  safefetch convert report.pdf --view outline",
		Args: needs("one file, or - for standard input", cobra.ExactArgs(1)),
		RunE: func(cmd *cobra.Command, args []string) error {
			source := cmd.InOrStdin()
			if args[0] != "-" {
				file, err := os.Open(args[0])
				if err != nil {
					return failure{err}
				}
				defer file.Close()
				source = file
			}
			return s.withClient(func(client *safefetch.Client) error {
				out := reading.printer(cmd)
				out.print("", client.Convert(cmd.Context(), source, contentType, reading.request()))
				return out.verdict()
			})
		},
	}
	reading.declare(cmd.Flags())
	cmd.Flags().StringVar(&reading.URL, "base-url", "", "`URL` that relative links resolve against")
	cmd.Flags().StringVar(&contentType, "content-type", "", "media `type`, if the name and first bytes do not tell it")
	return cmd
}
