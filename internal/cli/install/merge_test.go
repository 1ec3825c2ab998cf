//go:build unix

package install

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func entryFile(fields string) string { return `{"mcpServers": {"safefetch": {` + fields + `}}}` }

func argsOf(t *testing.T, c Client) string {
	t.Helper()
	conf, err := c.read()
	must(t, err)
	return strings.Join(conf.entry.Args, " ")
}

// backups returns all that has been backed up, having checked that it is private.
func backups(t *testing.T, c Client) (all string) {
	t.Helper()
	paths, _ := filepath.Glob(filepath.Join(c.env.appData(), "safefetch", "backups", "*"))
	for _, path := range paths {
		if info, err := os.Stat(path); err != nil || info.Mode() != 0o600 {
			t.Errorf("%s: %v, %v", path, info, err)
		}
		all += get(t, path)
	}
	return all
}

func TestWhatIsNotNamedIsKept(t *testing.T) {
	for _, each := range []struct{ old, named, want, says string }{
		{`"--only-domains=a.test", "--timeout=9s"`, "--robots=true", "--only-domains=a.test --timeout=9s --robots=true",
			"Kept --only-domains=a.test"},
		{`"--timeout=9s"`, "--timeout=8s", "--timeout=8s", "Changed --timeout=9s to --timeout=8s"},
		{`"--only-domains=a.test", "--timeout=9s"`, "--timeout=", "--only-domains=a.test", "Dropped --timeout=9s"},
		{`"--robots", "--only-domains", "a.test", "--only-domains=b.test"`, "",
			"--only-domains=a.test --only-domains=b.test --robots=true", "Kept"},
		{`"WEBFETCH_ONLY_DOMAINS=a.test", "server.py", "--token=sesame"`, "", "--only-domains=a.test", "Dropped 2 of"},
		{`"--proxy=http://me:${env:KEY}@proxy.test"`, "", "--proxy=http://me:${env:KEY}@proxy.test", "Kept"},
		{`"--proxy=http://me:sesame@proxy.test"`, "--proxy=off", "--proxy=off", "Changed --proxy=@"},
		{`"--ca-file=/gone.pem"`, "", "--ca-file=/gone.pem", "/gone.pem, which is missing"},
	} {
		c := find(t, "cursor")
		put(t, c.Path, entryFile(`"command": "/old/safefetch", "args": [`+each.old+`]`))
		said, err := install(t, c, server(strings.Fields(each.named)...))
		if got := argsOf(t, c); err != nil || got != each.want || !strings.Contains(said, each.says) ||
			!strings.Contains(said, "from /old/safefetch") {
			t.Errorf("%+v: got %s, %v\n%s", each, got, err, said)
		}
		if !strings.Contains(backups(t, c), "/old/safefetch") {
			t.Errorf("%+v: no backup", each)
		}
	}
}

func TestAnythingReplacedIsBackedUp(t *testing.T) {
	const remote = `"url": "https://fetch.test/mcp", "headers": {"Authorization": "Bearer sesame1"}`
	c := find(t, "cursor")
	put(t, c.Path, entryFile(remote))
	said, err := install(t, c, server("--proxy=http://me:sesame2@proxy.test"))
	if err != nil || !strings.Contains(said, "Replaced the entry for a remote server (headers, url)") {
		t.Errorf("%v\n%s", err, said)
	}
	must(t, register(t, c))
	if get(t, c.secretPath("--proxy")) != "http://me:sesame2@proxy.test\n" || strings.Contains(backups(t, c), "sesame2") {
		t.Error("a run that named nothing touched the login")
	}
	must(t, register(t, c, "--proxy=http://me:sesame3@proxy.test"))
	must(t, register(t, c, "--proxy="))
	put(t, c.Path, entryFile(strings.Replace(remote, "1", "4", 1)))
	must(t, remove(t, c))
	for _, secret := range []string{"sesame1", "sesame2", "sesame3", "sesame4"} {
		if !strings.Contains(backups(t, c), secret) {
			t.Errorf("%s is gone", secret)
		}
	}

	c = find(t, "cursor")
	put(t, c.Path, entryFile(remote))
	put(t, filepath.Join(c.env.appData(), "safefetch", "backups"), "not a folder")
	expectError(t, register(t, c), "could not be backed up")
	if get(t, c.Path) != entryFile(remote) {
		t.Error("the entry was replaced with no backup")
	}
}

func TestTextResultIsForModelsAndGivesWay(t *testing.T) {
	for _, each := range []struct{ client, config, named, want string }{
		{"cursor", "{}", "", textResult},
		{"cursor", "{}", "--result=json", "--result=json"},
		{"cursor", entryFile(`"command": "x", "args": ["--result=json"]`), "", "--result=json"},
		{"cursor", entryFile(`"command": "x", "env": {"WEBFETCH_RESULT": "json"}`), "", ""},
		{"openclaw", "{} // mine", "", ""},
	} {
		c, s := find(t, each.client), server(strings.Fields(each.named)...)
		s.Settings = append(s.Settings, Setting{Flag: "--result", Variable: "WEBFETCH_RESULT"})
		put(t, c.Path, each.config)
		said, err := install(t, c, s)
		if got := argsOf(t, c); err != nil || got != each.want || strings.Contains(said, "come as text") != (got == textResult) {
			t.Errorf("%+v: got %q, %v\n%s", each, got, err, said)
		}
	}
}
