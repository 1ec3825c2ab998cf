//go:build linux

package clients

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/safefetch/safefetch/internal/testkit"
	"github.com/safefetch/safefetch/internal/testkit/drive"
)

func TestMcporterCallsAsThePythonToolsUsersDo(t *testing.T) {
	u := newUser(t)
	result, _ := u.run("mcporter", "call", "--stdio", "env WEBFETCH_ALLOW_CIDRS="+testkit.WebCIDR+" safefetch",
		"fetch_url", "url="+u.site(), "caller_id=openclaw-agent", "max_tokens=3000")
	u.expect(result, pageText, `"security_blocked"`)
}

func TestSkillPassesAnyURLUnchanged(t *testing.T) {
	u := newUser(t)
	echo := testkit.Web(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		query, _ := url.PathUnescape(r.URL.RawQuery)
		w.Header().Set("Content-Type", "text/plain")
		fmt.Fprint(w, query)
	}))
	u.write(".openclaw/openclaw.json", "{} // a comment, so that the slow client is not started")
	u.run("safefetch", "install", "openclaw", allowWeb, "--user-agent=Ann's $agent")
	_, command, _ := strings.Cut(u.read(".openclaw/skills/safefetch-mcp-v1/SKILL.md"), "```sh\n")
	command, _, _ = strings.Cut(command, "```")

	const query = `a=1&b=it's "x" $HOME ${HOME} $(touch ran) ` + "`touch ran`" + `'; touch ran; ' \ !! * | > ran END_OF_URL 中`
	for _, shell := range []string{"sh", "bash"} {
		stdout, _ := u.run(shell, "-c", strings.Replace(command, "https://example.com/", echo.URL+"/?"+query, 1))
		var result struct {
			Content string `json:"content_markdown"`
		}
		if err := json.Unmarshal([]byte(stdout), &result); err != nil || result.Content != query {
			t.Errorf("%s: the site did not get the query: %v\n%s", shell, err, stdout)
		}
	}
	if _, err := os.Stat(filepath.Join(u.home, "ran")); err == nil {
		t.Error("the shell ran part of the URL")
	}
}

func TestStrictInspectorHasNoWarnings(t *testing.T) {
	for _, era := range []string{"legacy", "modern"} {
		for _, structured := range []string{"false", "true"} {
			t.Run(era+"/structured="+structured, func(t *testing.T) {
				u := newUser(t)
				// Otherwise the Inspector opens the real keychain, which is outside the home folder.
				u.variables = append(u.variables, "MCP_INSPECTOR_SECRET_STORE=memory")
				config, _ := u.run("safefetch", "install", "claude-desktop", "--print", allowWeb, "--structured-output="+structured)
				u.write("servers.json", config)
				inspect := func(args ...string) string {
					stdout, warnings := u.run(append([]string{"mcp-inspector", "--cli", "--config",
						"servers.json", "--server", "safefetch", "--protocol-era", era}, args...)...)
					for line := range strings.Lines(warnings) {
						if !strings.Contains(strings.ToLower(line), "secret") { // it always describes that store
							t.Errorf("%q warns: %s", args, line)
						}
					}
					return stdout
				}
				u.expect(inspect("--method", "tools/list", "--strict"), `"fetch_url"`, `"fetch_urls"`)
				u.expect(inspect("--method", "tools/call", "--tool-name", "fetch_url", "--tool-arg", "url="+u.site()), pageText)
			})
		}
	}
}

func TestConformanceOverHTTP(t *testing.T) {
	u := newUser(t)
	server, err := drive.StartHTTP(drive.Command(u.program))
	u.must(err)
	defer server.Kill()
	for _, scenario := range []string{"server-initialize", "ping", "tools-list", "dns-rebinding-protection"} {
		report := u.says("conformance", "server", "--url", server.URL+"/mcp", "--scenario", scenario)
		u.expect(report, "SUCCESS", " 0 failed, 0 warnings")
	}
}
