package cli

import (
	"context"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/safefetch/safefetch"
	"github.com/safefetch/safefetch/internal/cli/selftest"
)

const selfTestSite = "https://example.com/"

func runSelfTest(cmd *cobra.Command, s *settings, withNetwork bool, args []string) error {
	return s.withClient(func(client *safefetch.Client) error {
		r := newReport(cmd)
		for _, check := range selftest.Run(cmd.Context()) {
			if check.Err != nil {
				r.problem("offline", check.Name+": "+check.Err.Error(), "")
			} else {
				r.ok("offline", check.Name)
			}
		}
		if withNetwork {
			reportFetch(cmd.Context(), r, client, append(args, selfTestSite)[0])
		}
		return r.end("The self-test passed.")
	})
}

func reportFetch(ctx context.Context, r *report, client *safefetch.Client, url string) {
	result := client.Fetch(ctx, safefetch.Request{URL: url})
	if result.OK {
		r.ok("site", fmt.Sprintf("%s gave %d characters", result.FinalURL, result.TotalChars))
	} else {
		r.problem("site", strings.TrimSpace(result.FinalURL+" failed with "+result.BlockedReason), result.Hint)
	}
}
