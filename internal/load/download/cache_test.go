package download

import (
	"net/http"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

func headers(lines string) http.Header {
	header := http.Header{}
	for line := range strings.SplitSeq(lines, "\n") {
		name, value, _ := strings.Cut(line, ": ")
		header.Add(name, value)
	}
	return header
}

// Fake time starts at midnight on 1 January 2000.
func TestFreshness(t *testing.T) {
	for lines, want := range map[string]time.Duration{
		"Cache-Control: max-age=60":                                                   time.Minute,
		`Cache-Control: public, Max-Age="60"`:                                         time.Minute,
		"Cache-Control: max-age=99999999999999999999":                                 maxFreshness,
		"Cache-Control: max-age=60\nAge: 50":                                          10 * time.Second,
		"Cache-Control: max-age=60, s-maxage=5":                                       5 * time.Second,
		"Cache-Control: max-age=60\nDate: Fri, 31 Dec 1999 23:59:30 GMT":              30 * time.Second,
		"Expires: Sat, 01 Jan 2000 01:00:20 GMT\nDate: Sat, 01 Jan 2000 01:00:00 GMT": 20 * time.Second,
		"Cache-Control: max-age=0\nExpires: Sat, 01 Jan 2000 01:00:00 GMT":            0,
		"Cache-Control: max-age=60\nCache-Control: max-age=soon, no-store":            0,
		"Cache-Control: no-cache, max-age=60":                                         0,
		"Cache-Control: max-age=60\nVary: Accept, *":                                  0,
		"Cache-Control: max-age=-5":                                                   0,
		"Expires: 0":                                                                  0,
		"Last-Modified: Mon, 01 Jan 1990 00:00:00 GMT":                                0,
	} {
		synctest.Test(t, func(t *testing.T) {
			c := scriptedClient(t, func(*http.Request) *http.Response {
				response := respond("", strings.NewReader("page"))
				response.Header = headers(lines)
				return response
			})
			start := time.Now()
			_, _ = get(t, c, "http://site.test")
			for time.Since(start) < time.Hour {
				if response, _ := get(t, c, "http://site.test"); !response.FromCache {
					break
				}
				time.Sleep(time.Second)
			}
			if got := time.Since(start); got != want {
				t.Errorf("%q: fresh for %v, want %v", lines, got, want)
			}
		})
	}
}

func TestRevalidation(t *testing.T) {
	for validator, condition := range map[string]string{"Etag": "If-None-Match", "Last-Modified": "If-Modified-Since"} {
		version := "one"
		c := scriptedClient(t, func(r *http.Request) *http.Response {
			response := respond("", strings.NewReader(version))
			response.Header = http.Header{validator: {version}, "Content-Type": {"text/plain"}, "Set-Cookie": {"session=1"}}
			if r.Header.Get(condition) == version {
				response.StatusCode, response.Body, response.Header = http.StatusNotModified, http.NoBody,
					http.Header{"Content-Type": {"text/html"}}
			}
			return response
		})
		expect := func(fresh bool, body string, fromCache bool) {
			t.Helper()
			chain := chainTo(t, c, "http://site.test")
			chain.Fresh = fresh
			r, err := chain.Get(t.Context())
			if err != nil || r.Status != http.StatusOK || string(r.Body) != body || r.FromCache != fromCache ||
				r.Header.Get("Content-Type") != "text/plain" {
				t.Fatalf("%s: got %+v, %v", validator, r, err)
			}
			if fromCache && len(chain.Cookies(chain.Target())) > 0 {
				t.Error("one call got another's cookie")
			}
		}
		expect(false, "one", false)
		expect(false, "one", true)
		expect(true, "one", false)
		version = "two"
		expect(false, "two", false)
		expect(false, "two", true)
	}
}

func TestAnotherAcceptGetsAnotherRepresentation(t *testing.T) {
	for lines, want := range map[string]bool{"Vary: Accept-Encoding": true, "Vary: cookie, accept": false,
		"Content-Type: text/markdown": false} {
		c := scriptedClient(t, func(*http.Request) *http.Response {
			response := respond("", strings.NewReader("page"))
			response.Header = headers("Cache-Control: max-age=60\n" + lines)
			return response
		})
		_, _ = get(t, c, "http://site.test")
		chain := chainTo(t, c, "http://site.test")
		chain.Accept = "text/html"
		if response, err := chain.Get(t.Context()); err != nil || response.FromCache != want {
			t.Errorf("%s: got %+v, %v", lines, response, err)
		}
	}
}
