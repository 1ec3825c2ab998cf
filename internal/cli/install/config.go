package install

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"github.com/safefetch/safefetch/internal/cli/install/jsonedit"
)

const serverName = "safefetch"

// entry is how every client describes a server on stdio.
type entry struct {
	Type    string   `json:"type,omitempty" toml:"-"`
	Command string   `json:"command" toml:"command"`
	Args    []string `json:"args" toml:"args"`
}

// after returns a command line that ends with the entry's own.
func (e entry) after(words ...string) []string {
	return slices.Concat(words, []string{e.Command}, e.Args)
}

func toJSON[T entry | string | []string](value T) json.RawMessage {
	data, _ := json.Marshal(value) // strings always encode
	return data
}

// config is a client's file as it was read.
type config struct {
	text []byte
	// editable is nil for TOML, which only the client's own command changes.
	editable *jsonedit.File
	// fields are those of our entry, or nil if there is none.
	fields map[string]json.RawMessage
	entry  entry
}

func (c Client) isTOML() bool { return strings.HasSuffix(c.Path, ".toml") }

func (c Client) entryPath(more ...string) []string {
	return slices.Concat(c.keys, []string{serverName}, more)
}

func (c Client) read() (conf config, err error) {
	conf.text, err = os.ReadFile(c.Path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return conf, err
	}
	var found json.RawMessage
	if c.isTOML() {
		found, err = tomlEntry(conf.text, c.keys[0])
	} else {
		conf.editable, err = jsonedit.Parse(string(conf.text))
		if err == nil {
			found = conf.editable.Get(c.entryPath()...)
		}
	}
	if err == nil && found != nil && errors.Join(json.Unmarshal(found, &conf.fields), json.Unmarshal(found, &conf.entry)) != nil {
		err = errors.New("its safefetch entry is not a command with a list of arguments")
	}
	if err != nil {
		return conf, c.unparsable(err)
	}
	return conf, nil
}

func (c Client) unparsable(cause error) error {
	return fmt.Errorf("%s cannot be parsed, so it was left alone: %w", c.Path, cause)
}

func tomlEntry(text []byte, table string) (json.RawMessage, error) {
	var file map[string]any
	err := toml.Unmarshal(bytes.TrimPrefix(text, []byte("\ufeff")), &file)
	if syntax, isSyntax := errors.AsType[*toml.DecodeError](err); isSyntax {
		line, column := syntax.Position()
		return nil, fmt.Errorf("line %d, column %d: %w", line, column, err)
	}
	servers, _ := file[table].(map[string]any)
	if err != nil || servers[serverName] == nil {
		return nil, err
	}
	return json.Marshal(servers[serverName])
}

func (conf config) holds(e entry) bool {
	return conf.entry.Command == e.Command && slices.Equal(conf.entry.Args, e.Args)
}

// usersFields names what the user has added to our entry, such as env or a timeout.
func (conf config) usersFields() []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(conf.fields)), func(name string) bool {
		return name == "type" || name == "command" || name == "args" || string(conf.fields[name]) == "{}"
	})
}

// edit writes the entry into the file itself, or removes it if it is nil.
func (c Client) edit(conf config, e *entry) error {
	var err error
	switch file := conf.editable; {
	case e == nil:
		err = file.Delete(c.entryPath()...)
	case conf.entry.Command == "": // no entry, or one for a remote server
		err = file.Set(toJSON(*e), c.entryPath()...)
	default:
		err = errors.Join(file.Set(toJSON(e.Args), c.entryPath("args")...), file.Set(toJSON(e.Command), c.entryPath("command")...))
	}
	if err != nil {
		return c.unparsable(err)
	}
	return writeFile(c.Path, []byte(conf.editable.String()))
}

// snippet is a config file that holds only the entry.
func (c Client) snippet(e entry) string {
	if c.isTOML() {
		fields, _ := toml.Marshal(e) // strings always encode
		return "[" + strings.Join(c.entryPath(), ".") + "]\n" + string(fields)
	}
	// Neither can fail on an empty file.
	file, _ := jsonedit.Parse("")
	_ = file.Set(toJSON(e), c.entryPath()...)
	return file.String()
}
