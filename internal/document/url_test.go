package document

import (
	"math/rand/v2"
	"net/url"
	"testing"

	whatwg "github.com/nlnwa/whatwg-url/url"
)

func TestTargetsFollowTheURLStandard(t *testing.T) {
	parts := []string{
		"/", "/", "//", `\`, ".", "..", "%2e", "%2E.", "a", "B", "b.example", "?é", "?", "#", "=", "&", ":", "@", " ", "\t", "(", ")",
		"|", "'",
		"http:", "HTTPS:", "https://c.example", ":443", ":0443", ":81", ":99999",
	}
	// same allows for each side encoding more than it must.
	same := func(a, b string) bool {
		a, errA := url.PathUnescape(a)
		b, errB := url.PathUnescape(b)
		return errA == nil && errB == nil && a == b
	}
	const page = "https://a.example/d/e/p?q"
	w := NewWriter()
	w.SetBase(page, "")
	random := rand.New(rand.NewPCG(1, 2))
	for range 5000 {
		reference := ""
		for range 1 + random.IntN(6) {
			reference += parts[random.IntN(len(parts))]
		}
		got, ok := w.base.resolve(nil, reference)
		want, err := whatwg.ParseRef(page, reference)
		if err != nil || defaultPort(want.Scheme()) == "" {
			if ok {
				t.Errorf("%q became %q, but is no web URL", reference, got)
			}
			continue
		}
		want.SetUsername("")
		want.SetPassword("")
		const percent = "https://a.example/100%/p"
		if exact, _ := whatwg.ParseRef(percent, reference); exact.Scheme() != "ftp" {
			exact.SetUsername("")
			exact.SetPassword("")
			if again, err := whatwg.Parse(ResolveURL(percent, reference)); err != nil || again.Href(false) != exact.Href(false) {
				t.Errorf("ResolveURL made %q of %q, want %q", ResolveURL(percent, reference), reference, exact.Href(false))
			}
		}
		// Reading it back puts a host in its ASCII form.
		if again, err := whatwg.Parse(string(got)); !ok || err != nil || !same(again.Href(false), want.Href(false)) {
			t.Errorf("%q became %q, want %q", reference, got, want.Href(false))
		}
	}
}
