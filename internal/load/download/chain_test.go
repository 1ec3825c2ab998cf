package download

import (
	"fmt"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"testing"

	"github.com/safefetch/safefetch/internal/fault"
	"github.com/safefetch/safefetch/internal/testkit"
)

func redirecting(w http.ResponseWriter, r *http.Request) {
	left, _ := strconv.Atoi(r.FormValue("left"))
	hasCookie := r.Header.Get("Cookie") == `seen={"a":"ä, b"}`
	switch {
	case r.URL.Path == "/to":
		w.Header().Set("Location", r.FormValue("url"))
	case r.URL.Path == "/loop":
		w.Header().Set("Location", "/to?url=/loop")
	case r.URL.Path == "/gate" && !hasCookie:
		w.Header().Set("Set-Cookie", `seen={"a":"ä, b"}; Path=/`)
		w.Header().Set("Location", "/gate")
	case left > 0:
		w.Header().Set("Location", "?left="+strconv.Itoa(left-1))
	default:
		fmt.Fprint(w, r.RequestURI)
		return
	}
	w.WriteHeader(http.StatusFound)
}

func TestRedirects(t *testing.T) {
	site, canary := testkit.Web(t, http.HandlerFunc(redirecting)), testkit.NewCanary(t)
	to := func(location string) string { return "/to?url=" + url.QueryEscape(location) }
	c := newTestClient(t, 1000, 1000)
	for path, want := range map[string]string{
		"/?left=10":          "/?left=0",
		"/gate":              "/gate",
		to("a b/../caf\xe9"): "/caf%E9",
		to("/café"):          "/caf%C3%A9",

		"/?left=11":                  string(fault.TooManyRedirects),
		"/loop":                      string(fault.RedirectLoop),
		to(""):                       string(fault.InvalidRedirect),
		to("http://[x"):              string(fault.InvalidRedirect),
		to(canary.URL):               "redirect_ip_blocked",
		to("file:///etc/passwd"):     "redirect_invalid_scheme",
		to("http://me:pw@site.test"): "redirect_userinfo_not_allowed",
		to("http://:" + "9001"):      "redirect_missing_hostname",
		to("http://unknown.test"):    string(fault.DNSFailed),
	} {
		response, err := get(t, c, site.URL+path)
		if got := string(response.Body) + string(testkit.Reason(err)); got != want {
			t.Errorf("%s: got %q, want %q", path, got, want)
		}
	}
	if canary.Touches() > 0 {
		t.Error("the forbidden service was reached")
	}
}

func TestCookiesLastOneCall(t *testing.T) {
	site, c := testkit.Web(t, http.HandlerFunc(redirecting)), newTestClient(t, 1000, 1000)
	for range 2 {
		chain := chainTo(t, c, site.URL+"/gate")
		if _, err := chain.Get(t.Context()); err != nil || len(chain.Hops) != 2 {
			t.Errorf("%d hops, %v", len(chain.Hops), err)
		}
	}
}

func TestHTTPSNeverLeadsToHTTP(t *testing.T) {
	c := scriptedClient(t, func(r *http.Request) *http.Response {
		response := respond("", strings.NewReader("in the clear"))
		if r.URL.Scheme == "https" {
			response.StatusCode, response.Header = http.StatusMovedPermanently, http.Header{"Location": {"http://site.test/"}}
		}
		return response
	})
	if _, err := get(t, c, "https://site.test"); testkit.Reason(err) != fault.HTTPSDowngrade {
		t.Error(err)
	}
}
