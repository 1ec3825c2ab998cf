package teamserver

import (
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"
)

// sameSite refuses what a web page could make a browser send: a request under a
// name that the page's owner has pointed at us, or from the page's own origin.
func (c Config) sameSite(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		host := &url.URL{Host: r.Host}
		if _, err := netip.ParseAddr(host.Hostname()); err != nil && !c.isOurs(host) {
			http.Error(w, "unknown Host; the operator can add it to WEBFETCH_HTTP_HOSTS", http.StatusForbidden)
			return
		}
		for _, header := range r.Header.Values("Origin") {
			if origin, err := url.Parse(header); err != nil || origin.Host != r.Host && !c.isOurs(origin) {
				http.Error(w, "requests from other origins are refused", http.StatusForbidden)
				return
			}
		}
		next.ServeHTTP(w, r)
	})
}

func (c Config) isOurs(u *url.URL) bool {
	name := strings.TrimSuffix(strings.ToLower(u.Hostname()), ".")
	addr, _ := netip.ParseAddr(name)
	return name == "localhost" || addr.IsLoopback() || slices.Contains(c.Names, name)
}
