package install

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// secret is a setting that holds a login. It goes in a private file, and the
// entry says --flag=@FILE: configs get synced and pasted into bug reports, and
// any user of the machine can read a process's arguments.
type secret struct{ flag, value, path string }

// secretFlags are the settings whose URL can hold a login.
func secretFlags() []string { return []string{"--proxy", "--redis-url"} }

// secretPath is by client, so that removing one leaves the others working.
func (c Client) secretPath(flag string) string {
	return filepath.Join(c.env.appData(), "safefetch", c.Name+"."+strings.TrimPrefix(flag, "--"))
}

func (c Client) withoutSecrets(args []string) (safe []string, secrets []secret) {
	for _, arg := range args {
		flag, value, _ := strings.Cut(arg, "=")
		if slices.Contains(secretFlags(), flag) && strings.Index(value, "@") > 0 {
			secrets = append(secrets, secret{flag, value, c.secretPath(flag)})
			arg = flag + "=@" + c.secretPath(flag)
		}
		safe = append(safe, arg)
	}
	return safe, secrets
}

// saveSecrets first backs up each login that p replaces or drops.
func (c Client) saveSecrets(p plan, say func(string)) error {
	for _, flag := range secretFlags() {
		path := c.secretPath(flag)
		old, err := os.ReadFile(path)
		isReplaced := slices.ContainsFunc(p.secrets, func(s secret) bool { return s.flag == flag && s.value+"\n" != string(old) })
		if err == nil && (isReplaced || !slices.Contains(p.entry.Args, flag+"=@"+path)) {
			if err := c.backUp("value of "+flag, filepath.Ext(path), old, say); err != nil {
				return err
			}
		}
	}
	for _, s := range p.secrets {
		if err := errors.Join(writeFile(s.path, []byte(s.value+"\n")), os.Chmod(s.path, 0o600)); err != nil {
			return err
		}
		say(fmt.Sprintf("The value of %s holds a login, so it is kept in %s, not in the config.", s.flag, s.path))
	}
	return nil
}

// dropSecrets deletes the files that the arguments do not name.
func (c Client) dropSecrets(args []string) error {
	for _, flag := range secretFlags() {
		if path := c.secretPath(flag); !slices.Contains(args, flag+"=@"+path) {
			if err := os.Remove(path); err != nil && !errors.Is(err, fs.ErrNotExist) {
				return err
			}
		}
	}
	return nil
}
