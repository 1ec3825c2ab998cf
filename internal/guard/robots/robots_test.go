package robots

import (
	"regexp"
	"strings"
	"testing"
)

const anyone = "User-agent: *\n"

func TestRules(t *testing.T) {
	filler := func(size int) string { return "#" + strings.Repeat("x", size-2) + "\n" }
	for _, c := range []struct{ name, file, allowed, refused string }{
		{"empty file", "", "/ /a", ""},
		{"prefix", anyone + "Disallow: /a", "/ /A /b/a", "/a /ab /a/b /a?x"},
		{"empty rule", anyone + "Disallow:", "/ /a", ""},
		{"rules before any group", "Disallow: /\n" + anyone + "Disallow: /a", "/b", "/a"},
		{"our group replaces the general one", anyone + "Disallow: /a\nuser-agent: SAFEFETCH\ndisallow: /b", "/a", "/b"},
		{"our group has no rules", anyone + "Disallow: /\nUser-agent: SafeFetch", "/a", ""},
		{"groups merge", "User-agent: safefetch\nDisallow: /a\nUser-agent: other\nDisallow: /b\nUser-agent: SafeFetch/1.0\nDisallow: /c",
			"/b", "/a /c"},
		{"general groups merge", anyone + "Disallow: /a\n" + anyone + "Disallow: /b", "/c", "/a /b"},
		{"several agents", "User-agent: SafeFetch\n\nUser-agent: other\n\nDisallow: /a", "/b", "/a"},
		{"other records end no group", "User-agent: SafeFetch\nSitemap: /s\nUser-agent: other\nCrawl-delay: 1\nDisallow: /a", "/s", "/a"},
		{"an empty rule ends a group", "User-agent: SafeFetch\nDisallow:\nUser-agent: other\nDisallow: /", "/a", ""},
		{"similar names", "User-agent: Safe\nUser-agent: SafeFetcher\nUser-agent: SafeFetch-News\nUser-agent:\nDisallow: /", "/a", ""},
		{"longest match", anyone + "Allow: /a/\nDisallow: /a/b\nDisallow: /\nAllow: /a/b/c", "/a/ /a/b/c", "/ /a/b"},
		{"allow wins a tie", anyone + "Disallow: /a\nAllow: /a\nAllow: /b\nDisallow: /%62", "/a /b", ""},
		{"wildcards", anyone + "Disallow: /a*b*c\nDisallow: *.gif$", "/acb /x.gif?1 /x.gifs", "/abc /a/b/c/d /x.gif /x.gif.gif"},
		{"anchor", anyone + "Disallow: /\nAllow: /$\nAllow: /a*ab$", "/ /aab", "/a /? /ab"},
		{"literal specials", anyone + "Disallow: /a-%2A.html\nDisallow: /b-%24\nDisallow: /c$d",
			"/a-x.html /b- /c", "/a-*.html /a-%2a.html /b-$ /b-$x /c$d"},
		{"non-ASCII", anyone + "Disallow: /ツ\nDisallow: /%e4%b8%ad\nDisallow: /\xe9", "/x", "/%E3%83%84 /%e3%83%84 /ツ /中 /%E9"},
		{"unreserved escapes", anyone + "Disallow: /%62%61%7A\nDisallow: /~a", "/%2562az", "/baz /b%61z /%7Ea"},
		{"escaped delimiters", anyone + "Disallow: /a/b\nDisallow: /c%2fd\nDisallow: /e?x&y",
			"/a%2Fb /c/d /e?x%26y /e%3Fx&y", "/c%2Fd /e?x&y"},
		{"URL in a query", anyone + "Disallow: /a?u=https://x\nDisallow: /b?u=https%3A%2F%2Fx",
			"/a?u=y", "/a?u=https%3A%2F%2Fx /a?u=https://x /b?u=https://x"},
		{"wildcard into a query", anyone + "Disallow: /*%2Fa\nDisallow: /*/b", "/?/a", "/?%2Fa /?/b"},
		{"stray percent and space", anyone + "Disallow: /100%\nDisallow: /a b", "/100 /a", "/100% /100%25 /a%20b"},
		{"comments and spacing", " user-agent\t: * # all\n\tDISALLOW :/a# why\n#Disallow: /b\nnonsense", "/b", "/a"},
		{"byte order mark and line ends", "\ufeffUser-agent: *\rDisallow: /a\r\nDisallow: /b\r", "/c", "/a /b"},
		{"robots.txt itself", anyone + "Disallow: /", "/robots.txt /robots%2Etxt", "/robots.txt2"},
		{"rule ending at the limit", anyone + filler(maxBytes-len(anyone+"Disallow: /a")) + "Disallow: /a\nDisallow: /b", "/b", "/a"},
		{"rule cut by the limit", anyone + filler(maxBytes-len(anyone+"Disallow: /")) + "Disallow: /a", "/ /b", ""},
		{"pattern that defeats backtracking", anyone + "Disallow: /" + strings.Repeat("*a", 2000) +
			"b", "/" + strings.Repeat("a", 8000), "/" + strings.Repeat("a", 8000) + "b"},
	} {
		t.Run(c.name, func(t *testing.T) {
			rules := Parse([]byte(c.file), "SafeFetch")
			for want, paths := range map[bool]string{true: c.allowed, false: c.refused} {
				for path := range strings.FieldsSeq(paths) {
					if rules.Allows(path) != want {
						t.Errorf("Allows(%.40q) = %v", path, !want)
					}
				}
			}
		})
	}
}

func FuzzRules(f *testing.F) {
	f.Add(anyone+"Disallow: /a*b$\nAllow: /a", "/a*b$", "/axb")
	f.Add("user-agent: safefetch\r\ndisallow: /%e3?u=/", "*?u=%2f", "/ツ?u=/%")
	f.Fuzz(func(t *testing.T, file, value, path string) {
		if len(file) > maxBytes/4 || len(value) > 200 {
			t.Skip()
		}
		rules, target := Parse([]byte(file), "SafeFetch"), newTarget(path)
		allowed := rules.Allows(path)
		if rules.Allows(target.exact) != allowed {
			t.Errorf("the verdict changes when the path is spelt %q", target.exact)
		}
		if Parse([]byte(strings.ReplaceAll(file, "\n", "\r\n")), "safefetch").Allows(path) != allowed {
			t.Error("the verdict changes with the line ends or the token's case")
		}

		p, subject := newPattern(value), target.exact
		if p.hasQuery {
			subject = target.folded
		}
		oracle := regexp.MustCompile("^" + strings.NewReplacer(`\*`, ".*", `\$`, "$").Replace(regexp.QuoteMeta(p.text)))
		if got := p.matches(target); got != oracle.MatchString(subject) {
			t.Errorf("%q matches %q: %v, unlike %v", p.text, subject, got, oracle)
		}
	})
}
