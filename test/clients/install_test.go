//go:build linux

package clients

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestOpenClawLoadsTheSkillAndTheTools(t *testing.T) {
	u := newUser(t)
	u.run("safefetch", "install", "openclaw", "--timeout=9s")
	u.expect(u.says("openclaw", "mcp", "probe", "safefetch", "--json"), "fetch_url", "fetch_urls")

	type skill struct {
		Name     string
		Eligible bool
	}
	var list struct{ Skills []skill }
	stdout, _ := u.run("openclaw", "skills", "list", "--json")
	u.must(json.Unmarshal([]byte(stdout), &list))
	if !slices.Contains(list.Skills, skill{"safefetch-mcp-v1", true}) {
		t.Errorf("the skills are %v", list.Skills)
	}

	u.run("safefetch", "install", "openclaw", "--remove")
	if left, _ := os.ReadDir(filepath.Join(u.home, ".openclaw/skills")); len(left) > 0 ||
		strings.Contains(u.read(".openclaw/openclaw.json"), "safefetch") {
		t.Errorf("left %v and %s", left, u.read(".openclaw/openclaw.json"))
	}
}

func TestOpenClawReadsAConfigThatWeEdited(t *testing.T) {
	u := newUser(t)
	u.variables = append(u.variables, "OPENCLAW_STATE_DIR=~/state")
	u.write("state/openclaw.json", "{\n  // mine\n  skills: {entries: {'safefetch-mcp-v1': {enabled: true}}},\n}\n")
	u.run("safefetch", "install", "openclaw")
	u.expect(u.read("state/openclaw.json"), "// mine")
	u.expect(u.says("openclaw", "mcp", "probe", "safefetch", "--json"), "fetch_url")
}

func TestClientsOwnCommands(t *testing.T) {
	for _, c := range []struct {
		name, variable, file, before string
		// linked makes the file a symbolic link.
		linked      bool
		show, shows []string
	}{
		{
			name: "claude-code", variable: "CLAUDE_CONFIG_DIR", file: ".claude.json", linked: true,
			before: `{"mcpServers": {"other": {"command": "true", "env": {"KEY": "${HOME}"}}}}`,
			show:   []string{"claude", "mcp", "get", "safefetch"}, shows: []string{"Connected", "--timeout=8s"},
		},
		{
			name: "codex", variable: "CODEX_HOME", file: "config.toml", linked: true,
			before: "[mcp_servers.other]\ncommand = \"true\" # ${HOME}\n",
			show:   []string{"codex", "mcp", "get", "safefetch"}, shows: []string{"enabled: true", "--timeout=8s"},
		},
		{
			name: "gemini-cli", variable: "GEMINI_CLI_HOME", file: ".gemini/settings.json",
			before: `{"security": {"folderTrust": {"enabled": false}}, "mcpServers": {"other": {"command": "true"}}}`,
			show:   []string{"gemini", "mcp", "list"}, shows: []string{"--timeout=8s", "(stdio) - Connected"},
		},
	} {
		t.Run(c.name, func(t *testing.T) {
			u := newUser(t)
			u.variables = append(u.variables, c.variable+"="+filepath.Join(u.home, "moved"))
			file := filepath.Join("moved", c.file)
			u.write(file, c.before)
			if c.linked {
				u.must(os.Rename(filepath.Join(u.home, file), filepath.Join(u.home, "dotfile")))
				u.must(os.Symlink(filepath.Join(u.home, "dotfile"), filepath.Join(u.home, file)))
				file = "dotfile"
			}
			install := func(args ...string) string {
				said := u.says(append([]string{"safefetch", "install", c.name}, args...)...)
				if strings.Contains(said, "directly") || strings.Contains(said, "Check the result") {
					t.Errorf("the client's command did not make the change: %s", said)
				}
				return said
			}

			install()
			install("--timeout=8s", `--user-agent=a "b"`)
			u.expect(u.read(file), "--timeout=8s")
			u.expect(install("--timeout=8s", `--user-agent=a "b"`), "already registered")
			u.expect(u.says(c.show...), c.shows...)
			install("--remove")
			after := u.read(file)
			if strings.Contains(after, "safefetch") || !strings.Contains(after, "other") ||
				strings.Count(after, "${HOME}") != strings.Count(c.before, "${HOME}") {
				t.Errorf("left %s", after)
			}
		})
	}
}
