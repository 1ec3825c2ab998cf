// Package systemproxy reads the proxy that the desktop settings of Windows or
// macOS name. Fetches do not use it, so doctor tells the user of it.
package systemproxy

import (
	"cmp"
	"net"
	"strings"
)

// Setting is zero if the system names no proxy.
type Setting struct {
	// URL is the proxy for HTTPS, in the form that WEBFETCH_PROXY takes, or "".
	URL string
	// HasScript says that a PAC script chooses a proxy for each site.
	HasScript bool
}

// fromRegistry reads Windows' ProxyServer value: "host:3128" for every scheme,
// or a list such as "http=host:80;https=host:3128;socks=host:1080".
func fromRegistry(server string) (url string) {
	byScheme := map[string]string{}
	for entry := range strings.FieldsSeq(strings.ReplaceAll(server, ";", " ")) {
		scheme, address, isListed := strings.Cut(entry, "=")
		if !isListed {
			scheme, address = "", entry
		}
		scheme = strings.ToLower(scheme)
		if !strings.Contains(address, "://") {
			address = map[bool]string{false: "http://", true: "socks5://"}[scheme == "socks"] + address
		}
		byScheme[scheme] = address
	}
	return cmp.Or(byScheme["https"], byScheme[""], byScheme["http"], byScheme["socks"])
}

// fromScutil reads what "scutil --proxy" prints, in lines such as "  HTTPSEnable : 1".
func fromScutil(output string) Setting {
	values := map[string]string{}
	for line := range strings.Lines(output) {
		// Deeper lines are of one network interface alone.
		if key, value, ok := strings.Cut(strings.TrimPrefix(line, "  "), " : "); ok {
			values[key] = strings.TrimSpace(value)
		}
	}
	proxy := func(kind, scheme string) string {
		if values[kind+"Enable"] != "1" || values[kind+"Proxy"] == "" {
			return ""
		}
		return scheme + "://" + net.JoinHostPort(values[kind+"Proxy"], values[kind+"Port"])
	}
	return Setting{
		URL:       cmp.Or(proxy("HTTPS", "http"), proxy("HTTP", "http"), proxy("SOCKS", "socks5")),
		HasScript: values["ProxyAutoConfigEnable"] == "1",
	}
}
