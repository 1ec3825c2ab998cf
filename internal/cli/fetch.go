package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/safefetch/safefetch"
	"github.com/safefetch/safefetch/internal/capacity"
	"github.com/safefetch/safefetch/internal/fault"
	"github.com/safefetch/safefetch/internal/flight"
	"github.com/safefetch/safefetch/internal/format/media"
	"github.com/safefetch/safefetch/internal/serve/mcpserver"
	"github.com/safefetch/safefetch/internal/serve/reuse"
)

// readingFlags are the tool's arguments that say how to read any document.
type readingFlags struct {
	safefetch.Request
	links, asJSON bool
	imageFile     string
}

func (f *readingFlags) declare(flags *pflag.FlagSet) {
	flags.SetNormalizeFunc(withHyphens)
	flags.BoolVar(&f.asJSON, "json", false, "print each whole result as one line of JSON")
	flags.IntVar(&f.MaxTokens, "max-tokens", 0, "most tokens to print of each document; 0 for no limit")
	flags.IntVar(&f.Offset, "offset", 0, "character of the converted document to start at")
	flags.StringVar((*string)(&f.View), "view", string(safefetch.ViewMain), "main, full, outline, raw or image")
	flags.StringVar(&f.Selector, "selector", "", "convert only what this CSS selector matches")
	flags.StringVar(&f.Query, "query", "", "print the passages that best match these words")
	flags.StringVar(&f.Charset, "charset", "", "`name` of the charset to read it in, whatever it declares")
	flags.StringVarP(&f.imageFile, "output", "o", "", "`file` to write a picture to; by default, a new one in the temporary folder")
	flags.BoolVar(&f.links, "links", true, "--links=false keeps link text and drops the targets")
}

func (f *readingFlags) request() safefetch.Request {
	request := f.Request
	request.NoLinks = !f.links
	return request
}

func (f *readingFlags) printer(cmd *cobra.Command) *printer {
	out := newPrinter(cmd, f.asJSON)
	out.imageFile = f.imageFile
	return out
}

func newFetch(s *settings) *cobra.Command {
	var reading readingFlags
	var usePlaywright, enableFallback bool
	cmd := &cobra.Command{
		Use:   "fetch URL...",
		Short: "Print pages as Markdown",
		Long: "Fetch prints each URL's document as Markdown, in the order given.\n" +
			"The URL - stands for those on standard input, one to a line.",
		Example: "  safefetch fetch example.com\n" +
			"  safefetch fetch --query 'rate limits' --max-tokens 500 example.com/manual\n" +
			"  safefetch fetch --json - < urls.txt",
		Args: needs("a URL", cobra.MinimumNArgs(1)),
		RunE: func(cmd *cobra.Command, args []string) error {
			urls, err := expandStdin(args, flight.Reader(cmd.Context(), cmd.InOrStdin()))
			if err != nil {
				return err
			}
			request := reading.request()
			request.Render = mcpserver.RenderFor(usePlaywright, enableFallback)
			return s.withClient(func(client *safefetch.Client) error {
				out := reading.printer(cmd)
				fetchInOrder(cmd.Context(), client, urls, request, out, newProgress(cmd, len(urls)))
				return out.verdict()
			})
		},
	}
	reading.declare(cmd.Flags())
	cmd.Flags().StringVar(&reading.Caller, "caller-id", reuse.DefaultCaller, "name in rate limits and the audit log")
	cmd.Flags().BoolVar(&reading.Fresh, "fresh", false, "ignore anything cached")
	cmd.Flags().BoolVar(&usePlaywright, "use-playwright", false, "render in the browser at once")
	cmd.Flags().BoolVar(&enableFallback, "enable-fallback", true, "render in the browser when the page is a shell")
	return cmd
}

// needs words a wrong count of arguments in the command's own terms.
func needs(what string, count cobra.PositionalArgs) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if count(cmd, args) != nil {
			return fmt.Errorf("%s takes %s", cmd.Name(), what)
		}
		return nil
	}
}

const maxURLListBytes = 16 << 20

func expandStdin(args []string, stdin io.Reader) ([]string, error) {
	var urls []string
	for _, arg := range args {
		if _, isSwitch := mcpserver.ParseBool(arg); isSwitch {
			return nil, fmt.Errorf("%s is not a URL; join it to its flag, as in --links=%[1]s", arg)
		}
		if arg != "-" {
			urls = append(urls, arg)
			continue
		}
		list, err := io.ReadAll(io.LimitReader(stdin, maxURLListBytes+1))
		if err != nil {
			return nil, failure{err}
		}
		if len(list) > maxURLListBytes {
			return nil, errors.New("the list of URLs is larger than " + mebibytes(maxURLListBytes))
		}
		text := string(media.Decode(list, "", media.Plain))
		for line := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == '\n' || r == '\r' }) {
			line = unquote(strings.TrimSpace(line))
			if line != "" && line[0] != '#' {
				urls = append(urls, line)
			}
		}
	}
	if len(urls) == 0 {
		return nil, errors.New("standard input holds no URL")
	}
	return urls, nil
}

// ahead is how many URLs may be under way or waiting to be printed. It is no
// more than one host takes at once, so that none spends its deadline in a queue.
const ahead = capacity.RequestsPerHost

func fetchInOrder(ctx context.Context, client *safefetch.Client, urls []string, request safefetch.Request, out *printer, bar progress) {
	queue := make(chan chan safefetch.Result, ahead-1)
	go func() {
		defer close(queue)
		for _, request.URL = range urls {
			if ctx.Err() != nil {
				return
			}
			result := make(chan safefetch.Result, 1)
			queue <- result
			go func(request safefetch.Request) { result <- fetchPaced(ctx, client, request) }(request)
		}
	}()
	done := 0
	for pending := range queue {
		bar.show(done)
		result := <-pending
		bar.clear()
		done++
		label := ""
		if len(urls) > 1 {
			label = labelOf(result, done)
		}
		out.print(label, result)
	}
	if done < len(urls) {
		out.err = failure{fmt.Errorf("stopped after %d of %d URLs", done, len(urls))}
	}
}

// longestPause is what a list will wait for our own rate limit. At the default
// limit, each wait is a second.
const longestPause = 5 * time.Second

func fetchPaced(ctx context.Context, client *safefetch.Client, request safefetch.Request) safefetch.Result {
	for {
		result := client.Fetch(ctx, request)
		pause := time.Duration(result.RetryAfterSeconds) * time.Second
		if result.BlockedReason != string(fault.RateLimited) || pause > longestPause {
			return result
		}
		if flight.Sleep(ctx, pause) != nil {
			return result
		}
	}
}

// labelOf never shows a URL as it was typed, which may hold a password.
func labelOf(result safefetch.Result, position int) string {
	if result.FinalURL == "" {
		return fmt.Sprintf("URL %d", position)
	}
	return result.FinalURL
}
