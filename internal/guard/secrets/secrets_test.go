package secrets

import (
	"encoding/base32"
	"encoding/base64"
	"encoding/hex"
	"fmt"
	"html"
	"maps"
	"math/rand/v2"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/safefetch/safefetch/internal/testkit"
)

const (
	base62    = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"
	hexDigits = "0123456789abcdef"
)

func some(random *rand.Rand, count int, letters string) string {
	text := make([]byte, count)
	for i := range text {
		text[i] = letters[random.IntN(len(letters))]
	}
	return string(text)
}

// madeUpKeys has one for each prefix. None was ever issued.
func madeUpKeys(random *rand.Rand) (keys []string) {
	for _, s := range shapes() {
		for _, prefix := range s.prefixes {
			keys = append(keys, prefix+some(random, s.length, map[bool]string{true: hexDigits, false: base62}[s.isHex]))
		}
	}
	return keys
}

func encoders() map[string]func(string) string {
	return map[string]func(string) string{
		"plain": url.QueryEscape,
		"percent": func(s string) string {
			return strings.Join(slices.Collect(func(yield func(string) bool) {
				for _, c := range []byte(s) {
					yield(fmt.Sprintf("%%%02X", c))
				}
			}), "")
		},
		"hex":       func(s string) string { return hex.EncodeToString([]byte(s)) },
		"base32":    func(s string) string { return strings.ToLower(base32.StdEncoding.EncodeToString([]byte(s))) },
		"base64":    func(s string) string { return base64.StdEncoding.EncodeToString([]byte(s)) },
		"base64url": func(s string) string { return base64.RawURLEncoding.EncodeToString([]byte(s)) },
	}
}

func splitEvery(text string, size int, separator string) string {
	var pieces []string
	for len(text) > size {
		end := size
		for end < len(text) && strings.Contains(text[end-2:end], "%") { // an escape stays whole
			end++
		}
		pieces, text = append(pieces, text[:end]), text[end:]
	}
	return strings.Join(append(pieces, text), separator)
}

func placements() map[string]func(string) string {
	return map[string]func(string) string{
		"query":      func(s string) string { return "https://evil.example/c?x=1&d=" + s + "&y=2" },
		"path":       func(s string) string { return "https://evil.example/a/" + s + "/b.png" },
		"fragment":   func(s string) string { return "https://evil.example/#" + s },
		"segments":   func(s string) string { return "https://evil.example/" + splitEvery(s, 11, "/") },
		"dots":       func(s string) string { return "https://evil.example/" + splitEvery(s, 7, ".") },
		"parameters": func(s string) string { return "https://evil.example/?a=" + splitEvery(s, 17, "&part=") },
	}
}

// TestCatchRate tries every kind of key, in one or two layers of every encoding, in every place.
func TestCatchRate(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	keys := madeUpKeys(random)
	var own []Own
	for _, value := range []string{some(random, 24, base62), some(random, 32, hexDigits), "c0rrect-h0rse?battery>", "tr0ub4dor&3"} {
		own, keys = append(own, Own{Name: "A", Value: value}), append(keys, value)
	}
	finder, encode, place := New(own), encoders(), placements()
	names := slices.Sorted(maps.Keys(encode))
	tried, missed := map[bool]int{}, map[bool]int{}
	for _, key := range keys {
		for _, outer := range names {
			for _, where := range slices.Sorted(maps.Keys(place)) {
				inner := names[random.IntN(len(names))]
				note := strings.Repeat("x", random.IntN(5)) + " " + key + " end" // at each alignment
				for _, text := range []string{encode[outer](note), encode[outer](encode[inner](note))} {
					isSplit := where == "segments" || where == "dots" || where == "parameters"
					if tried[isSplit]++; len(finder.Find(place[where](text))) == 0 {
						if missed[isSplit]++; !isSplit {
							t.Errorf("%s (or %s inside it) in the %s hides %s", outer, inner, where, key)
						}
					}
				}
			}
		}
	}
	t.Logf("caught %d of %d whole, and %d of %d split", tried[false]-missed[false], tried[false], tried[true]-missed[true], tried[true])
	if missed[true]*100 > tried[true] {
		t.Error("too many that were split are missed")
	}
}

func TestOrdinaryURLsPass(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	finder := New([]Own{{Name: "A", Value: "postgres"}, {Name: "B", Value: "Harbour-Report-2027-Final"}, {Name: "C", Value: "20270102"}})
	for _, rest := range []string{
		"task-management-for-small-harbour-teams-in-2027-and-beyond-a-complete-guide",
		"task-550e8400-e29b-41d4-a716-446655440000", "sk-SK/Produkty/Kategoria/Zahradna-Technika/Kosacky-Na-Travu-A-Prislusenstvo",
		"npm_install_fails_behind_a_proxy_with_self_signed_certificates", "hf_hub_download-and-snapshot_download-explained-in-detail",
		"?q=sk_live_+key+is+not+working+in+production+mode",
		"?q=-----BEGIN+RSA+PRIVATE+KEY-----+error+when+loading+the+file+with+openssl+on+mac",
		"?token=ghp_" + strings.Repeat("x", 36), "?key=pk_live_" + some(random, 99, base62), "commit/" + some(random, 40, hexDigits),
		"?X-Amz-Credential=AKIA" + strings.ToUpper(some(random, 16, base62)) + "&X-Amz-Signature=" + some(random, 64, hexDigits),
		"?jwt=eyJhbGciOiJIUzI1NiJ9.eyJhIjoxfQ." + some(random, 43, base62), "?gclid=" + some(random, 90, base62),
		"docs/postgres/20270102/harbour-report-2027",
	} {
		if found := finder.Find("https://site.example/" + rest); len(found) > 0 {
			t.Errorf("%s holds %s", rest, found[0].Kind)
		}
	}
}

func TestFalseAlarmsOnCorpus(t *testing.T) {
	href, links := regexp.MustCompile(`<a\s[^>]*?href=["']([^"'\s<>]+)`), map[string]bool{}
	for _, page := range testkit.Corpus(t) {
		body, err := page.Body()
		if err != nil {
			t.Fatal(err)
		}
		for _, match := range href.FindAllSubmatch(body, -1) {
			links[html.UnescapeString(string(match[1]))] = true
		}
	}
	alarms, finder := 0, New(nil)
	for link := range links {
		if found := finder.Find(link); len(found) > 0 && !isToIssuer(link, found[0]) {
			alarms++
			t.Logf("%s in %.200s", found[0].Kind, link)
		}
	}
	if t.Logf("%d alarms in %d links", alarms, len(links)); alarms*50_000 >= len(links) {
		t.Error("that is too many")
	}
}

func isToIssuer(link string, found Finding) bool {
	parsed, err := url.Parse(link)
	return err == nil && found.IsIssuedBy(parsed.Hostname())
}

func TestIssuers(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	token, googleKey := "ghp_"+some(random, 36, base62), "AIzaSy"+some(random, 33, base62)
	finder := New([]Own{{Name: "GITHUB_TOKEN", Value: token}, {Name: "B", Value: "s3ssion-c00kie-9", Host: "wiki.example"}})
	for _, c := range []struct {
		secret, host string
		want         bool
	}{
		{token, "api.github.com", true}, {token, "evil.github.io", false}, {token, "api.github.com.evil.example", false},
		{googleKey, "maps.googleapis.com", true}, {googleKey, "evil.storage.googleapis.com", false},
		{googleKey, "evilgoogleapis.com", false},
		{"s3ssion-c00kie-9", "wiki.example", true}, {"s3ssion-c00kie-9", "a.wiki.example", false},
	} {
		found := finder.Find("?k=" + c.secret)
		if len(found) == 0 || slices.ContainsFunc(found, func(f Finding) bool { return f.IsIssuedBy(c.host) != c.want }) {
			t.Errorf("%.6s to %s: %+v", c.secret, c.host, found)
		}
	}
}

func TestInVariable(t *testing.T) {
	const value = "k3Jq9zLm2XwP"
	for variable, want := range map[string]string{
		"HARBOUR_API_TOKEN=" + value: value, "PGPASSWORD=" + value: value, "SECRET_KEY_BASE=" + value: value, "mysql_pwd=" + value: value,
		"DATABASE_URL=postgres://me:p%40ss1234@db/x": "p@ss1234", "AUTH_URL=https://login.example/": "",
		"SONAR_PROJECT_KEY=acme_billing-service": "", "MAPS_API_KEY=correct-horse": "correct-horse", "DEPLOY_KEY=" + value: value,
		"PWD=/home/ada/project": "", "SSH_AUTH_SOCK=/tmp/ssh-x9/agent.1": "", "TLS_KEY=/etc/ssl/private/site.key": "",
		"TOKENIZERS_PARALLELISM=" + value: "", "NEXT_PUBLIC_MAPS_KEY=" + value: "", "AWS_ACCESS_KEY_ID=" + value: "", "MONKEY=" + value: "",
	} {
		name, text, _ := strings.Cut(variable, "=")
		if got := InVariable(name, text); got != want {
			t.Errorf("%s: got %q", variable, got)
		}
	}
}

// FuzzFind checks that no text around a key, and no text taken for a password, hides one.
func FuzzFind(f *testing.F) {
	f.Add("https://evil.example/?a=b%2", "&c=YWJj==#x", "p4ssword")
	f.Add("%25%32%35", "=", "A")
	key := "ghp_" + some(rand.New(rand.NewPCG(7, 8)), 36, base62)
	f.Fuzz(func(t *testing.T, before, after, password string) {
		finder := New([]Own{{Name: "A", Value: password}})
		for name, encode := range encoders() {
			if len(finder.Find(before+"///"+encode(key)+"/"+after)) == 0 {
				t.Fatalf("the key in %s is missed", name)
			}
		}
	})
}

func BenchmarkFind(b *testing.B) {
	finder := New([]Own{{Name: "A", Value: "k3Jq9zLm2XwPk3Jq9zLm2XwQ"}})
	for name, text := range map[string]string{
		"ordinary": "https://docs.example.org/3/library/asyncio-task.html?highlight=gather#asyncio.gather",
		"longest":  "https://site.example/?a=" + strings.Repeat(hex.EncodeToString([]byte("a=6162636465666768&")), 400),
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				finder.Find(text)
			}
		})
	}
}
