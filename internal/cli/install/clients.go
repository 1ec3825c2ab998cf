package install

import (
	"cmp"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// Client is an MCP client, and where this user's copy keeps its servers.
type Client struct {
	// Name is what the user types, and Title what the client calls itself.
	Name, Title string
	// Path is its config file.
	Path string

	env Env
	// keys lead to the table of servers.
	keys []string
	// typed is whether an entry must say "type": "stdio".
	typed bool
	// variableMark starts a variable that the client would expand in an entry.
	variableMark string
	// own is nil if it has no command for registering servers.
	own *ownCommand
	// onlyModelReads is false where skills and scripts parse the JSON result.
	onlyModelReads bool
	// skills is its folder of skills, or "".
	skills string
}

// ownCommand is a client's way to change its config.
type ownCommand struct {
	add    func(entry) []string
	remove []string
	// addsOnly is whether add fails when the entry is there already.
	addsOnly bool
	// rewrites is whether it writes the whole file anew, from the parsed values.
	rewrites bool
	// savesExpanded is whether it replaces the variables in other entries with
	// their values, which are often secrets.
	savesExpanded bool
}

func clients(env Env) []Client {
	servers := []string{"mcpServers"}
	all := []Client{
		openClaw(env),
		{
			Name: "claude-code", Title: "Claude Code", keys: servers, typed: true, variableMark: "${",
			Path: filepath.Join(cmp.Or(env.path("CLAUDE_CONFIG_DIR"), env.Home), ".claude.json"),
			own: &ownCommand{
				add:      func(e entry) []string { return e.after("claude", "mcp", "add", "--scope", "user", serverName, "--") },
				remove:   []string{"claude", "mcp", "remove", "--scope", "user", serverName},
				addsOnly: true,
			},
		},
		{
			Name: "claude-desktop", Title: "Claude Desktop", keys: servers,
			Path: claudeDesktopPath(env),
		},
		{
			Name: "codex", Title: "Codex", keys: []string{"mcp_servers"},
			Path: filepath.Join(cmp.Or(env.path("CODEX_HOME"), filepath.Join(env.Home, ".codex")), "config.toml"),
			own: &ownCommand{
				add:    func(e entry) []string { return e.after("codex", "mcp", "add", serverName, "--") },
				remove: []string{"codex", "mcp", "remove", serverName},
			},
		},
		{
			Name: "gemini-cli", Title: "Gemini CLI", keys: servers, variableMark: "$",
			Path: filepath.Join(cmp.Or(env.path("GEMINI_CLI_HOME"), env.Home), ".gemini", "settings.json"),
			own: &ownCommand{
				add: func(e entry) []string {
					// Without "--", Gemini would take --timeout for its own.
					return append([]string{"gemini", "mcp", "add", "--scope", "user", serverName, e.Command, "--"}, e.Args...)
				},
				remove:   []string{"gemini", "mcp", "remove", "--scope", "user", serverName},
				rewrites: true, savesExpanded: true,
			},
		},
		{Name: "cursor", Title: "Cursor", keys: servers, variableMark: "${", Path: filepath.Join(env.Home, ".cursor", "mcp.json")},
		vsCode(env),
	}
	for i := range all {
		all[i].env, all[i].onlyModelReads = env, all[i].skills == ""
	}
	return all
}

func openClaw(env Env) Client {
	env.Home = cmp.Or(env.path("OPENCLAW_HOME"), env.Home)
	state, config := env.path("OPENCLAW_STATE_DIR"), env.path("OPENCLAW_CONFIG_PATH")
	if config == "" {
		config = filepath.Join(cmp.Or(state, filepath.Join(env.Home, ".openclaw")), "openclaw.json")
	}
	return Client{
		Name: "openclaw", Title: "OpenClaw", Path: config, keys: []string{"mcp", "servers"}, variableMark: "${",
		skills: filepath.Join(cmp.Or(state, filepath.Dir(config)), "skills"),
		own: &ownCommand{
			// Unlike "mcp add", "mcp set" can be run twice.
			add:      func(e entry) []string { return []string{"openclaw", "mcp", "set", serverName, string(toJSON(e))} },
			remove:   []string{"openclaw", "mcp", "unset", serverName},
			rewrites: true,
		},
	}
}

// claudeDesktopPath allows for Windows' MSIX build, which sees a private copy of
// AppData laid over the real one, and makes its new files in that copy.
func claudeDesktopPath(env Env) string {
	const file = "Claude/claude_desktop_config.json"
	usual := filepath.Join(env.appData(), file)
	if env.GOOS != "windows" {
		return usual
	}
	packages := filepath.Join(cmp.Or(env.path("LOCALAPPDATA"), filepath.Join(env.Home, "AppData", "Local")), "Packages")
	names, _ := fs.Glob(os.DirFS(packages), "Claude_*") // the pattern is valid
	var paths []string
	for _, name := range names {
		paths = append(paths, filepath.Join(packages, name, "LocalCache", "Roaming", file))
	}
	paths = append(paths, usual)
	for _, path := range paths {
		if _, err := os.Stat(path); err == nil {
			return path
		}
	}
	return paths[0]
}

func vsCode(env Env) Client {
	data := filepath.Join(cmp.Or(env.path("VSCODE_APPDATA"), env.appData()), "Code")
	if portable := env.path("VSCODE_PORTABLE"); portable != "" {
		data = filepath.Join(portable, "user-data")
	}
	return Client{
		Name: "vscode", Title: "VS Code", keys: []string{"servers"}, typed: true, variableMark: "${",
		Path: filepath.Join(data, "User", "mcp.json"),
	}
}

// Names returns the name of every client that SafeFetch can register with.
func Names() []string {
	var names []string
	for _, c := range clients(Env{Getenv: func(string) string { return "" }}) {
		names = append(names, c.Name)
	}
	return names
}

// Find returns a client by its name or title, in any case and spacing.
func Find(env Env, name string) (Client, error) {
	bare := strings.NewReplacer("-", "", "_", "", " ", "")
	typed := strings.TrimSuffix(bare.Replace(strings.ToLower(name)), "cli")
	for _, c := range clients(env) {
		if typed == strings.TrimSuffix(bare.Replace(c.Name), "cli") {
			return c, nil
		}
	}
	return Client{}, fmt.Errorf("%q is not one of the clients: %s", name, strings.Join(Names(), ", "))
}

// Env is what the paths of config files depend on.
type Env struct {
	Home   string
	GOOS   string
	Getenv func(name string) string
}

// path returns the path in a variable, or "".
func (e Env) path(variable string) string {
	value := strings.TrimSpace(e.Getenv(variable))
	if value == "~" || strings.HasPrefix(value, "~/") || strings.HasPrefix(value, `~\`) {
		return filepath.Join(e.Home, value[1:])
	}
	return value
}

// appData is where this system keeps the settings of desktop programs.
func (e Env) appData() string {
	switch e.GOOS {
	case "darwin":
		return filepath.Join(e.Home, "Library", "Application Support")
	case "windows":
		return cmp.Or(e.path("APPDATA"), filepath.Join(e.Home, "AppData", "Roaming"))
	}
	return cmp.Or(e.path("XDG_CONFIG_HOME"), filepath.Join(e.Home, ".config"))
}
