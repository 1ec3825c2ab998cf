package excerpt

import (
	"strings"

	"github.com/safefetch/safefetch/internal/ascii"
)

// identifierIn returns, in lower case, the name from a program that a field of a
// query holds, or "". "`max_wal_size`?" holds max_wal_size, "os.getcwd()" holds
// os.getcwd and "--force" itself, while "well-known" and "e.g." are ordinary words.
func identifierIn(field string) string {
	name := strings.TrimLeft(field, "\"'`([{<*")
	endsName := func(r rune) bool { return r > 'z' || !isNameByte(byte(r)) && !strings.ContainsRune(".:-", r) }
	if end := strings.IndexFunc(name, endsName); end >= 0 {
		name = name[:end]
	}
	name = strings.ToLower(strings.TrimRight(name, ".:-"))
	const shortest = 4
	isName := strings.ContainsAny(name, "_.") || strings.Contains(name, "::") ||
		strings.HasPrefix(name, "--") || strings.Count(name, "-") > 1
	if !isName || len(name) < shortest {
		return ""
	}
	return name
}

// countIdentifier counts where name stands whole in text, whatever its case and
// Markdown's escapes: max_wal_size is not in max_wal_size_mb, nor --force in --force-all.
func countIdentifier(text, name string) (count int) {
	text = strings.ToLower(strings.ReplaceAll(text, `\`, ""))
	for at := 0; ; {
		i := strings.Index(text[at:], name)
		if i < 0 {
			return count
		}
		before, after := text[:at+i], text[at+i+len(name):]
		if strings.Contains(name, "-") {
			after = strings.TrimPrefix(after, "-")
		}
		startsName, endsName := before == "" || !isNameByte(before[len(before)-1]), after == "" || !isNameByte(after[0])
		if startsName && endsName {
			count++
		}
		at += i + len(name)
	}
}

func isNameByte(c byte) bool { return ascii.IsAlphanumeric(c) || c == '_' }
