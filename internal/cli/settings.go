package cli

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/spf13/pflag"

	"github.com/safefetch/safefetch"
	"github.com/safefetch/safefetch/internal/guard/secrets"
	"github.com/safefetch/safefetch/internal/serve/mcpserver"
	"github.com/safefetch/safefetch/internal/serve/teamserver"
)

const defaultRateLimit = "120"

// setting declares a flag and its variable at once, because some MCP clients
// start a server without the user's environment.
type setting struct {
	flag  string
	usage string
	// fields are those of safefetch.Options that it fills, to name it in their errors.
	fields []string
	// fallback is the value when none is given. It is shown in the help.
	fallback string
	kind     settingKind
	apply    func(s *settings, value string) error
}

type settingKind int

const (
	textSetting settingKind = iota
	listSetting             // a repeated flag adds to it
	pathSetting
	switchSetting
	loginSetting // it may hold a password, so "@FILE" reads it from a file
)

func (d setting) variable() string {
	return "WEBFETCH_" + strings.ToUpper(strings.ReplaceAll(d.flag, "-", "_"))
}

// into returns an apply function that parses a value into a field.
func into[T any](field func(*settings) *T, parse func(string) (T, error)) func(*settings, string) error {
	return func(s *settings, value string) (err error) {
		*field(s), err = parse(value)
		return err
	}
}

func declarations() []setting {
	return []setting{
		{flag: "allow-cidrs", kind: listSetting, usage: "`ranges` exempt from the address guard, such as 10.1.0.0/16",
			fields: []string{"AllowCIDRs"},
			apply:  into(func(s *settings) *[]string { return &s.options.AllowCIDRs }, parseList)},
		{flag: "allow-hosts", kind: listSetting, usage: "`hosts` exempt from the address guard, as host or host:port",
			fields: []string{"AllowHosts"},
			apply:  into(func(s *settings) *[]string { return &s.options.AllowHosts }, parseList)},
		{flag: "only-domains", kind: listSetting, usage: "the only `domains` to fetch from, with their subdomains",
			fields: []string{"OnlyDomains"},
			apply:  into(func(s *settings) *[]string { return &s.options.OnlyDomains }, parseList)},
		{flag: "block-domains", kind: listSetting, usage: "`domains` never to fetch from, with their subdomains",
			fields: []string{"BlockDomains"},
			apply:  into(func(s *settings) *[]string { return &s.options.BlockDomains }, parseList)},
		{flag: "secret-hosts", kind: listSetting, usage: "`hosts` that may be sent a URL with a secret in it",
			fields: []string{"SecretHosts"},
			apply:  into(func(s *settings) *[]string { return &s.options.SecretHosts }, parseList)},
		{flag: "seen-urls-only", kind: switchSetting,
			usage: "fetch only URLs that are trusted, that a result showed, or that the user approves",
			apply: into(func(s *settings) *bool { return &s.options.SeenURLsOnly }, parseSwitch)},
		{flag: "trusted-urls", kind: listSetting, usage: "domains and URL `prefixes` that need not have been seen",
			fields: []string{"TrustedURLs"},
			apply:  into(func(s *settings) *[]string { return &s.options.TrustedURLs }, parseList)},
		{flag: "max-raw-bytes", usage: "largest `size` of a body on the wire", fields: []string{"MaxRawBytes"},
			fallback: mebibytes(safefetch.DefaultMaxRawBytes),
			apply:    into(func(s *settings) *int64 { return &s.options.MaxRawBytes }, parseSize)},
		{flag: "max-decompressed-bytes", usage: "largest `size` of a body once decompressed",
			fields: []string{"MaxDecompressedBytes"}, fallback: mebibytes(safefetch.DefaultMaxDecompressedBytes),
			apply: into(func(s *settings) *int64 { return &s.options.MaxDecompressedBytes }, parseSize)},
		{flag: "timeout", usage: "`time` allowed for a whole call", fallback: safefetch.DefaultTimeout.String(),
			apply: into(func(s *settings) *time.Duration { return &s.options.Timeout }, parseTime)},
		{flag: "rate-limit", usage: "`calls` a minute for each caller, and ten times that for all; 0 for no limit",
			fields: []string{"RateLimit"}, fallback: defaultRateLimit,
			apply: into(func(s *settings) *int { return &s.options.RateLimit }, parseCount)},
		{flag: "browser", usage: "`path` of Chromium, Chrome or Edge, or off",
			apply: into(func(s *settings) *string { return &s.options.Browser }, parseBrowser)},
		{flag: "proxy", kind: loginSetting,
			usage:  "`URL` of an http, https or socks5 proxy, or off; replaces HTTPS_PROXY, HTTP_PROXY and ALL_PROXY",
			fields: []string{"HTTPProxy", "HTTPSProxy"},
			apply:  applyProxy},
		{flag: "no-proxy", kind: listSetting, usage: "`hosts` to reach without the proxy; replaces NO_PROXY",
			apply: into(func(s *settings) *[]string { return &s.options.NoProxy }, parseList)},
		{flag: "proxy-dns", kind: switchSetting, usage: "let a trusted proxy look up names",
			apply: into(func(s *settings) *bool { return &s.options.ProxyDNS }, parseSwitch)},
		{flag: "ca-file", kind: pathSetting, usage: "PEM `file` of extra root certificates", fields: []string{"ExtraRoots"},
			apply: into(func(s *settings) *[]byte { return &s.options.ExtraRoots }, readText)},
		{flag: "user-agent", usage: "`text` of the User-Agent header", fields: []string{"UserAgent"},
			apply: into(func(s *settings) *string { return &s.options.UserAgent }, asIs)},
		{flag: "headers-file", kind: pathSetting, usage: "JSON `file` of credentials by host", fields: []string{"Headers"},
			apply: into(func(s *settings) *map[string]map[string]string { return &s.options.Headers }, readHeaders)},
		{flag: "robots", kind: switchSetting, usage: "obey robots.txt",
			apply: into(func(s *settings) *bool { return &s.options.Robots }, parseSwitch)},
		{flag: "result", usage: "`form` of a result over MCP: json, or text, which costs fewer tokens", fallback: "json",
			apply: into(func(s *settings) *bool { return &s.tools.Text }, parseIsText)},
		{flag: "structured-output", kind: switchSetting, usage: "over MCP, also send outputSchema and structuredContent",
			apply: into(func(s *settings) *bool { return &s.tools.Structured }, parseSwitch)},
		{flag: "audit-log", kind: pathSetting, usage: "JSON Lines `file` that gets a line for each call",
			apply: into(func(s *settings) *string { return &s.options.AuditLog }, asIs)},
		{flag: "redis-url", kind: loginSetting, usage: "`URL` of a Redis or Valkey server, to share limits and snapshots",
			fields: []string{"RedisURL"},
			apply:  into(func(s *settings) *string { return &s.options.RedisURL }, asIs)},
		{flag: "http-tokens-file", kind: pathSetting, usage: "for serve, a `file` with a name and a bearer token on each line",
			apply: into(func(s *settings) *teamserver.Tokens { return &s.server.tokens }, readTokens)},
		{flag: "http-hosts", kind: listSetting, usage: "for serve, the host `names` that clients reach it by",
			apply: into(func(s *settings) *[]string { return &s.server.names }, parseNames)},
		{flag: "http-cert-file", kind: pathSetting, usage: "for serve, the PEM `file` of its TLS certificate chain",
			apply: into(func(s *settings) *[]byte { return &s.server.certificate }, readText)},
		{flag: "http-key-file", kind: pathSetting, usage: "for serve, the PEM `file` of its TLS key",
			apply: into(func(s *settings) *[]byte { return &s.server.key }, readText)},
	}
}

// settings are the operator's choices, from flags, then variables, then defaults.
type settings struct {
	values []*settingValue

	// These hold after load.
	options safefetch.Options
	tools   mcpserver.Config
	server  serverSettings
	// proxyVariables names the standard variable behind each proxy field of options.
	proxyVariables map[string]string
}

// settingValue is a pflag.Value that only records: values are checked in load,
// where pflag cannot quote a secret in its error.
type settingValue struct {
	setting
	// text is "" if the setting was not given, and source the flag or variable that gave it.
	text, source string
}

func (v *settingValue) Set(text string) error {
	if v.kind == listSetting && v.text != "" {
		text = v.text + "," + text
	}
	v.text, v.source = text, "--"+v.flag
	return nil
}

func (v *settingValue) String() string { return v.fallback }

func (v *settingValue) Type() string {
	if v.kind == switchSetting {
		return "bool"
	}
	return "value"
}

func (s *settings) declare(flags *pflag.FlagSet) {
	for _, d := range declarations() {
		value := &settingValue{setting: d}
		s.values = append(s.values, value)
		flag := flags.VarPF(value, d.flag, "", d.usage+" ["+d.variable()+"]")
		if d.kind == switchSetting {
			flag.NoOptDefVal = "true"
		}
	}
}

// load reads and checks every setting. Its error names the one that is wrong.
func (s *settings) load() error {
	s.options = safefetch.Options{}
	s.useStandardProxies()
	if dir, err := os.UserCacheDir(); err == nil {
		s.options.CacheDir = filepath.Join(dir, "safefetch", "pdfium")
	}
	for _, v := range s.values {
		if v.source == "" {
			v.text, v.source = os.Getenv(v.variable()), v.variable()
		}
		text, err := v.resolve()
		if err == nil && text != "" {
			err = v.apply(s, text)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", v.source, err)
		}
	}
	s.options.Secrets, s.tools.AsksUser = s.ownSecrets(), s.options.SeenURLsOnly
	return nil
}

// ownSecrets finds those in this process's variables and in the tokens file.
func (s *settings) ownSecrets() map[string]string {
	own := map[string]string{}
	for _, variable := range os.Environ() {
		name, value, _ := strings.Cut(variable, "=")
		if secret := secrets.InVariable(name, unquote(value)); secret != "" {
			own[name] = secret
		}
	}
	for i, token := range s.server.tokens.Secrets() {
		own[fmt.Sprintf("token %d of WEBFETCH_HTTP_TOKENS_FILE", i+1)] = token
	}
	return own
}

// resolve makes any path in v's text absolute, and returns the value to apply.
func (v *settingValue) resolve() (string, error) {
	v.text = unquote(strings.TrimSpace(v.text))
	switch path, isFile := strings.CutPrefix(v.text, "@"); {
	case v.kind == pathSetting && v.text != "":
		v.text = absolute(v.text)
	case v.kind == loginSetting && isFile:
		v.text = "@" + absolute(path)
		content, err := readText(absolute(path))
		value := strings.TrimSpace(string(content))
		if err == nil && value == "" {
			err = errors.New("the file is empty")
		}
		return value, err
	}
	return cmp.Or(v.text, v.fallback), nil
}

// withClient runs work with a client made from the settings.
func (s *settings) withClient(work func(*safefetch.Client) error) error {
	if err := s.load(); err != nil {
		return err
	}
	client, err := s.newClient()
	if err != nil {
		return err
	}
	defer client.Close()
	return work(client)
}

func (s *settings) newClient() (*safefetch.Client, error) {
	client, err := safefetch.New(s.options)
	bad, isBad := errors.AsType[*safefetch.OptionError](err)
	if !isBad {
		return client, err
	}
	name := s.proxyVariables[bad.Field]
	for _, v := range s.values {
		if v.text != "" && slices.Contains(v.fields, bad.Field) {
			name = v.source
		}
	}
	return nil, fmt.Errorf("%s: %w", cmp.Or(name, bad.Field), bad.Err)
}

// args returns the settings that load found, as flags that give the same from
// any folder and in an empty environment.
func (s *settings) args() []string {
	var args []string
	for _, v := range s.values {
		text := v.text
		switch proxy := cmp.Or(s.options.HTTPSProxy, s.options.HTTPProxy); {
		case strings.HasPrefix(v.flag, "http-"): // only serve reads these
			continue
		case v.flag == "proxy":
			text = cmp.Or(text, proxy)
		case v.flag == "no-proxy" && proxy != "":
			text = strings.Join(s.options.NoProxy, ",")
		case v.flag == "browser":
			text = s.options.Browser
		}
		if text != "" {
			args = append(args, "--"+v.flag+"="+text)
		}
	}
	return args
}

func (s *settings) useStandardProxies() {
	s.proxyVariables = map[string]string{}
	s.proxyVariables["HTTPProxy"], s.options.HTTPProxy = firstVariable("http_proxy", "HTTP_PROXY", "all_proxy", "ALL_PROXY")
	s.proxyVariables["HTTPSProxy"], s.options.HTTPSProxy = firstVariable("https_proxy", "HTTPS_PROXY", "all_proxy", "ALL_PROXY")
	_, bypass := firstVariable("no_proxy", "NO_PROXY")
	s.options.NoProxy = splitList(bypass)
}

func firstVariable(names ...string) (name, value string) {
	for _, name := range names {
		if value := strings.TrimSpace(os.Getenv(name)); value != "" {
			return name, value
		}
	}
	return "", ""
}

func applyProxy(s *settings, value string) error {
	if strings.EqualFold(value, "off") {
		value = ""
	}
	s.options.HTTPProxy, s.options.HTTPSProxy = value, value
	return nil
}
