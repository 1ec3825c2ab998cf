//go:build unix

// The clients' own commands are tested in test/clients, with the real programs.

package install

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

const program = "/bin/sh"

// find returns a client in an empty home, with no client's command on PATH.
func find(t *testing.T, name string) Client {
	t.Helper()
	t.Setenv("PATH", t.TempDir())
	c, err := Find(Env{Home: t.TempDir(), GOOS: "linux", Getenv: func(string) string { return "" }}, name)
	must(t, err)
	return c
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func put(t *testing.T, path, text string) {
	t.Helper()
	must(t, os.MkdirAll(filepath.Dir(path), 0o755))
	must(t, os.WriteFile(path, []byte(text), 0o644))
}

func get(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	must(t, err)
	return string(text)
}

func server(args ...string) Server {
	s := Server{Command: program, Args: args}
	for name := range strings.FieldsSeq("only-domains timeout proxy ca-file user-agent robots") {
		variable := "WEBFETCH_" + strings.ToUpper(strings.ReplaceAll(name, "-", "_"))
		s.Settings = append(s.Settings, Setting{Flag: "--" + name, Variable: variable, IsSwitch: name == "robots"})
	}
	return s
}

func register(t *testing.T, c Client, args ...string) error {
	_, err := install(t, c, server(args...))
	return err
}

func install(t *testing.T, c Client, s Server) (said string, err error) {
	err = c.Install(t.Context(), s, func(line string) {
		said += line + "\n"
		if strings.Contains(line, "sesame") {
			t.Errorf("a password was shown: %s", line)
		}
	})
	return said, err
}

func remove(t *testing.T, c Client) error { return c.Remove(t.Context(), func(string) {}) }

func expectError(t *testing.T, err error, wants ...string) {
	t.Helper()
	for _, want := range wants {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q in it", err, want)
		}
	}
}

func TestConfigPaths(t *testing.T) {
	for _, c := range []struct{ name, goos, variable, value, want string }{
		{"OpenClaw", "linux", "", "", "/h/.openclaw/openclaw.json"},
		{"openclaw", "linux", "OPENCLAW_HOME", "~/svc", "/h/svc/.openclaw/openclaw.json"},
		{"openclaw", "linux", "OPENCLAW_STATE_DIR", "/s", "/s/openclaw.json"},
		{"openclaw", "linux", "OPENCLAW_CONFIG_PATH", "/c.json", "/c.json"},
		{"Claude Code", "linux", "", "", "/h/.claude.json"},
		{"claude_code", "linux", "CLAUDE_CONFIG_DIR", "/c", "/c/.claude.json"},
		{"claude-desktop", "darwin", "", "", "/h/Library/Application Support/Claude/claude_desktop_config.json"},
		{"claude-desktop", "windows", "APPDATA", "/a", "/a/Claude/claude_desktop_config.json"},
		{"codex", "linux", "CODEX_HOME", "/c", "/c/config.toml"},
		{"gemini", "linux", "GEMINI_CLI_HOME", "/g", "/g/.gemini/settings.json"},
		{"cursor", "windows", "", "", "/h/.cursor/mcp.json"},
		{"VS Code", "linux", "XDG_CONFIG_HOME", "/x", "/x/Code/User/mcp.json"},
		{"vscode", "windows", "VSCODE_PORTABLE", "/p", "/p/user-data/User/mcp.json"},
	} {
		client, err := Find(Env{"/h", c.goos, func(name string) string { return map[string]string{c.variable: c.value}[name] }}, c.name)
		if client.Path != c.want {
			t.Errorf("%+v: got %q, %v", c, client.Path, err)
		}
	}
}

func TestClaudeDesktopFromMSIX(t *testing.T) {
	env := Env{Home: filepath.Join(t.TempDir(), "a [b]"), GOOS: "windows", Getenv: func(string) string { return "" }}
	usual := env.Home + "/AppData/Roaming/Claude/claude_desktop_config.json"
	bundle := env.Home + "/AppData/Local/Packages/Claude_pzs8sxrjxfjjc"
	private := bundle + "/LocalCache/Roaming/Claude/claude_desktop_config.json"
	for _, step := range []struct{ add, want string }{{bundle + "/Settings/settings.dat", private}, {usual, usual}, {private, private}} {
		put(t, step.add, "{}")
		if c, err := Find(env, "claude-desktop"); c.Path != step.want {
			t.Errorf("with %s: got %s, %v", step.add, c.Path, err)
		}
	}
}

func TestOnlyTheEntryChanges(t *testing.T) {
	for name, text := range map[string]string{
		"cursor":         "\ufeff{\r\n  // mine\r\n  \"mcpServers\": {\r\n    \"other\": {\"command\": \"x\"}\r\n  }\r\n}\r\n",
		"claude-desktop": "{\n  \"mcpServers\": {\n    \"other\": {}\n  }\n}",
		"vscode":         "{\n\t\"servers\": {\n\t\t\"other\": {},\n\t},\n\t\"inputs\": [],\n}",
		"openclaw":       "{\n  // mine\n  mcp: {\n    servers: {\n      other: {command: 'x'},\n    },\n  },\n}\n",
		"gemini-cli":     "{\n  \"mcpServers\": {\n    \"other\": {\"env\": {\"KEY\": \"$KEY\"}}\n  }\n}",
	} {
		t.Run(name, func(t *testing.T) {
			c, target := find(t, name), filepath.Join(t.TempDir(), "dotfile")
			put(t, target, text)
			must(t, os.Chmod(target, 0o640))
			must(t, os.MkdirAll(filepath.Dir(c.Path), 0o755))
			must(t, os.Symlink(target, c.Path))

			must(t, register(t, c, "--timeout=9s"))
			args := []string{"--timeout=8s", `--user-agent=a "b" \ <c> 中`}
			must(t, register(t, c, args...))
			once := get(t, target)
			must(t, register(t, c, args...))
			if conf, err := c.read(); !conf.holds(entry{Command: program, Args: args}) || get(t, target) != once {
				t.Errorf("got %s, %v", get(t, target), err)
			}
			must(t, remove(t, c))
			must(t, remove(t, c))
			if info, _ := os.Stat(target); get(t, target) != text || info.Mode() != 0o640 {
				t.Errorf("left %q with mode %v", get(t, target), info.Mode())
			}
			if left, _ := os.ReadDir(filepath.Dir(target)); len(left) != 1 {
				t.Errorf("left %v", left)
			}
		})
	}
}

func TestWhatTheUserAddedToTheEntryStays(t *testing.T) {
	c := find(t, "claude-code")
	put(t, c.Path, `{"mcpServers": {"safefetch": {"command": "python", "args": ["server.py"], "env": {"A": "b"}}}}`)
	must(t, register(t, c))
	if got := get(t, c.Path); got != `{"mcpServers": {"safefetch": {"command": "/bin/sh", "args": [], "env": {"A": "b"}}}}` {
		t.Errorf("got %s", got)
	}

	c = find(t, "codex")
	put(t, c.Path, "[mcp_servers.safefetch]\ncommand = 'old'\ntool_timeout_sec = 50\n")
	expectError(t, register(t, c), "tool_timeout_sec", "nothing was changed", "command = '/bin/sh'")
}

func TestFilesThatCannotBeChangedAreLeftAlone(t *testing.T) {
	for _, name := range Names() {
		c := find(t, name)
		put(t, c.Path, "\n{ broken")
		expectError(t, register(t, c), c.Path, "left alone", "line 2")
		expectError(t, remove(t, c), "left alone")
		if get(t, c.Path) != "\n{ broken" || c.status().Problem == "" {
			t.Errorf("%s: %q, %+v", name, get(t, c.Path), c.status())
		}
	}
	c := find(t, "cursor")
	put(t, c.Path, `{"mcpServers": []}`)
	expectError(t, register(t, c), `"mcpServers" is not an object`)
	put(t, c.Path, `{}`)
	must(t, os.Chmod(c.Path, 0o444))
	expectError(t, register(t, c), "read-only")
	must(t, os.Remove(c.Path))
	must(t, os.Symlink("gone", c.Path))
	expectError(t, register(t, c), "leads nowhere")
	expectError(t, register(t, c, "--user-agent=${env:KEY}"), "as a variable")
}

func TestMissingCommandIsExplained(t *testing.T) {
	c := find(t, "claude-code")
	expectError(t, register(t, c, "--user-agent=a b"), "not on your PATH",
		"claude mcp add --scope user safefetch -- /bin/sh '--user-agent=a b'", c.Path)
	if left, _ := os.ReadDir(c.env.Home); len(left) > 0 {
		t.Errorf("wrote %v", left)
	}
}

func TestLoginStaysOutOfTheConfig(t *testing.T) {
	const proxy = "http://me:sesame@proxy.example:3128"
	c := find(t, "cursor")
	path := c.secretPath("--proxy")
	preview, err := c.Preview(server("--proxy=" + proxy))
	must(t, err)
	if left, _ := os.ReadDir(c.env.Home); len(left) > 0 || strings.Contains(preview.Config+strings.Join(preview.Notes, ""), "sesame") {
		t.Errorf("the preview is %v, and wrote %v", preview, left)
	}
	for _, value := range []string{proxy, "@" + path} {
		must(t, register(t, c, "--proxy="+value))
		info, err := os.Stat(path)
		must(t, err)
		if text := get(t, c.Path); strings.Contains(text, "sesame") || !strings.Contains(text, "--proxy=@"+path) ||
			get(t, path) != proxy+"\n" || info.Mode() != 0o600 {
			t.Errorf("config %s, secret %q with mode %v", text, get(t, path), info.Mode())
		}
	}
	must(t, remove(t, c))
	if _, err := os.Stat(path); err == nil {
		t.Error("the login outlived its entry")
	}
}

func TestTheUsersOwnSkillIsKept(t *testing.T) {
	c := find(t, "openclaw")
	put(t, c.Path, "{} // mine")
	put(t, c.skillPath(), "mine")
	must(t, remove(t, c))
	must(t, register(t, c))
	must(t, register(t, c, "--robots=true"))
	if skill := get(t, c.skillPath()); !strings.Contains(skill, "--stdio /bin/sh --stdio-arg --robots=true ") {
		t.Errorf("got %s", skill)
	}
	must(t, remove(t, c))
	if _, err := os.Stat(c.skillPath()); err == nil || get(t, c.skillPath()+".bak") != "mine" {
		t.Error("our skill stayed, or the user's went")
	}
}

func TestExamplesMatchWhatInstallWrites(t *testing.T) {
	e := entry{Command: "/absolute/path/to/safefetch"}
	if get(t, "../../../examples/SKILL.local.md") != skillText(e) {
		t.Errorf("examples/SKILL.local.md should be:\n%s", skillText(e))
	}
	c := find(t, "openclaw")
	c.Path = "../../../examples/openclaw.skills-entry.sample.json"
	if conf, err := c.read(); !conf.holds(e) || !json.Valid(conf.text) || conf.editable.Get("skills", "entries", skillName) == nil {
		t.Errorf("got %s, %v", conf.text, err)
	}
}

func TestStatus(t *testing.T) {
	for fields, problem := range map[string]string{
		`"command": "/bin/sh"`:                                  "",
		`"url": "https://fetch.example/mcp"`:                    "",
		`"command": "${userHome}/safefetch"`:                    "",
		`"command": "/gone/safefetch"`:                          "missing or not a program",
		`"command": "/bin/sh", "args": ["--ca-file=/gone.pem"]`: "/gone.pem",
		`"command": "/bin/sh", "args": ["--proxy=@/gone"]`:      "/gone",
		`"command": "/bin/sh", "disabled": true`:                "turned off",
	} {
		c := find(t, "cursor")
		put(t, c.Path, `{"mcpServers": {"safefetch": {`+fields+`}}}`)
		for _, s := range Registered(c.env) {
			want := map[string]string{"cursor": problem}[s.Client]
			if s.Registered != (s.Client == "cursor") || !strings.Contains(s.Problem, want) || (s.Problem == "") != (want == "") ||
				(s.Fix == "") != (want == "") {
				t.Errorf("%s: got %+v", fields, s)
			}
		}
	}
}

func TestShellReadsBackEveryWord(t *testing.T) {
	words := []string{"", "a b", `it's "x"`, "$HOME`x`$(y)", `\`, "a\nb", "~", "*", "#;&|<>!{a,b}", "中"}
	got, err := exec.Command(program, "-c", `printf '%s\0' `+shellLine("linux", words)).Output()
	if !slices.Equal(strings.Split(string(got), "\x00"), append(words, "")) {
		t.Errorf("got %q, %v", got, err)
	}
}
