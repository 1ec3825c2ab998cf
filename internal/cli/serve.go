package cli

import (
	"crypto/tls"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"strings"

	"github.com/spf13/cobra"

	"github.com/safefetch/safefetch/internal/guard/policy"
	"github.com/safefetch/safefetch/internal/load/egress"
	"github.com/safefetch/safefetch/internal/serve/mcpserver"
	"github.com/safefetch/safefetch/internal/serve/metrics"
	"github.com/safefetch/safefetch/internal/serve/teamserver"
)

func newServe(s *settings) *cobra.Command {
	var address string
	cmd := &cobra.Command{
		Use:   "serve --http ADDR",
		Short: "Serve MCP over HTTP, for a team",
		Long: "Serve offers the tools over streamable HTTP at /mcp, with /healthz and /metrics.\n" +
			"Beyond loopback it needs --http-tokens-file. Without --http it serves standard input and output.",
		Example: "  safefetch serve --http 127.0.0.1:8080\n" +
			"  safefetch serve --http :8080 --http-tokens-file tokens --http-hosts fetch.corp --audit-log audit.jsonl",
		Args: needs("no arguments; give the address as --http ADDR", cobra.NoArgs),
		RunE: func(cmd *cobra.Command, _ []string) error {
			if !cmd.Flags().Changed("http") {
				return serveStdio(cmd, s)
			}
			return serveHTTP(cmd, s, address)
		},
	}
	cmd.Flags().StringVar(&address, "http", "", "`address` to listen on, such as 127.0.0.1:8080")
	return cmd
}

func serveHTTP(cmd *cobra.Command, s *settings, address string) error {
	if err := s.load(); err != nil {
		return err
	}
	config := teamserver.Config{Tokens: s.server.tokens, Names: s.server.names, CallTimeout: s.options.Timeout}
	if s.server.certificate != nil || s.server.key != nil {
		certificate, err := tls.X509KeyPair(s.server.certificate, s.server.key)
		if err != nil {
			return fmt.Errorf("WEBFETCH_HTTP_CERT_FILE and WEBFETCH_HTTP_KEY_FILE: %w", err)
		}
		config.Certificate = &certificate
	}
	listener, err := listen(address, len(config.Tokens) > 0)
	if err != nil {
		return err
	}
	defer listener.Close()

	s.options.Self, s.options.MaxCalls = listener.Addr().(*net.TCPAddr).AddrPort(), teamserver.MaxCalls
	client, err := s.newClient()
	if err != nil {
		return err
	}
	defer client.Close()
	counted := metrics.New(client, s.options.RedisURL != "")
	config.Tools, config.Metrics = mcpserver.New(counted, s.tools), counted

	go client.Degraded(cmd.Context()) // logs at once if Redis is down
	slog.Info("safefetch: serving MCP at /mcp", "address", listener.Addr(), "tls", config.Certificate != nil, "tokens", len(config.Tokens))
	if err := teamserver.Serve(cmd.Context(), listener, config); err != nil {
		return failure{err}
	}
	return nil
}

// listen decides on tokens before it binds, so that nothing is ever exposed without them.
func listen(address string, hasTokens bool) (net.Listener, error) {
	if !strings.Contains(address, ":") && strings.Trim(address, "0123456789") == "" && address != "" {
		address = "127.0.0.1:" + address
	}
	resolved, err := egress.ListenAddress(address)
	if err != nil {
		return nil, fmt.Errorf("--http: %w", err)
	}
	if !hasTokens && !resolved.IP.IsLoopback() {
		return nil, errors.New("--http: listening beyond loopback needs tokens; set WEBFETCH_HTTP_TOKENS_FILE, or listen on 127.0.0.1")
	}
	listener, err := egress.Listen(resolved.String())
	if err != nil {
		return nil, failure{err}
	}
	return listener, nil
}

// serverSettings are those that only serve uses.
type serverSettings struct {
	tokens           teamserver.Tokens
	names            []string
	certificate, key []byte
}

func readTokens(path string) (teamserver.Tokens, error) {
	text, err := readText(path)
	if err != nil {
		return nil, err
	}
	return teamserver.ParseTokens(string(text))
}

func parseNames(value string) (names []string, err error) {
	for _, entry := range splitList(value) {
		pattern, err := policy.ParseHostPattern(entry)
		if err != nil {
			return nil, err
		}
		names = append(names, pattern.Host)
	}
	return names, nil
}
