package secrets

import (
	"bytes"
	"encoding/base64"
	"net/url"
	"slices"
	"strings"

	"github.com/safefetch/safefetch/internal/ascii"
)

// Own is one of the operator's secrets.
type Own struct {
	// Name says where it comes from, such as GITHUB_TOKEN. Callers are told it.
	Name, Value string
	// Host, unless empty, is the one that it is for.
	Host string
}

type ownSecret struct {
	Finding
	// needles are in lower case and without separators. Any one gives the secret away.
	needles [][]byte
}

const (
	// pieceLength is enough of a random key to tell it from any other.
	pieceLength = 12
	// randomPiece is the least [percentMixed] of a piece that is looked for alone. Words have less.
	randomPiece = 25
	// A password such as "postgres" or "20270102" would refuse ordinary pages. Plain
	// letters or digits count from this length on.
	shortestPlain = 12
	// longestPlainKey is past the keys that are random throughout. Longer values,
	// such as a JWT or a PEM file, start with what all of their kind share.
	longestPlainKey = 120
)

func prepare(own Own) (secret ownSecret, isUsable bool) {
	value := []byte(own.Value)
	letters := alphanumerics(nil, value)
	isCapitalised := len(letters) > 1 && ascii.IsUpper(letters[0]) && ascii.IsLower(letters[1]) && percentMixed(letters[1:]) == 0
	isPlain := percentMixed(letters) == 0 || isCapitalised
	if len(value) < shortestSecret || len(letters) < shortestSecret-2 || isPlain && len(letters) < shortestPlain {
		return secret, false
	}
	secret.Kind = "a secret of the operator's (" + own.Name + ")"
	findShapes(value, func(known Finding) { secret.issuers = append(secret.issuers, known.issuers...) })
	if own.Host != "" {
		secret.issuers = append(secret.issuers, own.Host)
	}
	secret.needles = [][]byte{bytes.ToLower(letters)}
	if len(letters) > longestPlainKey || strings.HasPrefix(own.Value, "eyJ") {
		letters = letters[len(letters)*3/4:]
	}
	for piece := range slices.Chunk(letters, pieceLength) {
		if len(piece) == pieceLength && percentMixed(piece) >= randomPiece && variety(piece) >= leastVariety && isRandomThroughout(value) {
			secret.needles = append(secret.needles, bytes.ToLower(piece))
		}
	}
	return secret, true
}

// isRandomThroughout is false for "Harbour-Report-2027", whose pieces a page may well use.
func isRandomThroughout(value []byte) bool {
	letters := alphanumerics(nil, value)
	return (len(value)-len(letters))*longestWord < len(value) || percentMixed(letters) >= mixedOtherwise
}

func alphanumerics(kept, text []byte) []byte {
	for _, c := range text {
		if ascii.IsAlphanumeric(c) {
			kept = append(kept, c)
		}
	}
	return kept
}

func (f *Finder) findOwn(text []byte, add func(Finding)) {
	if len(f.own) == 0 {
		return
	}
	letters := bytes.ToLower(alphanumerics(make([]byte, 0, len(text)), text))
	for _, secret := range f.own {
		if slices.ContainsFunc(secret.needles, func(needle []byte) bool { return bytes.Contains(letters, needle) }) {
			add(secret.Finding)
		}
	}
}

// InVariable returns the secret in an environment variable, or "": all of a
// value with a name such as API_TOKEN, or the password in any URL.
func InVariable(name, value string) string {
	value = strings.TrimSpace(value)
	if strings.Contains(value, "://") && !strings.ContainsAny(value, " \n{") {
		return PasswordIn(value)
	}
	isPath := strings.HasPrefix(value, "~") || strings.HasPrefix(value, "./") || strings.Contains(value, `:\`) ||
		strings.HasPrefix(value, "/") && percentMixed([]byte(value)) < mixedOtherwise
	if isPath || !isSecretName(name, value) {
		return ""
	}
	return value
}

// isSecretName is true of PGPASSWORD and SECRET_KEY_BASE, and false of
// TOKENIZERS_PARALLELISM, SSH_AUTH_SOCK and NEXT_PUBLIC_MAPS_KEY. A bare KEY may be a
// label, as in SONAR_PROJECT_KEY=billing-service, so there the value must not be plain words.
func isSecretName(name, value string) bool {
	words := strings.FieldsFunc(strings.ToUpper(name), func(r rune) bool { return r < 'A' || r > 'Z' })
	has := func(wanted ...string) bool {
		return slices.ContainsFunc(words, func(word string) bool { return slices.Contains(wanted, word) })
	}
	endsIn := func(suffixes ...string) bool {
		return slices.ContainsFunc(words, func(word string) bool {
			return slices.ContainsFunc(suffixes, func(suffix string) bool { return strings.HasSuffix(word, suffix) })
		})
	}
	describesOne := len(words) > 0 && slices.Contains([]string{
		"FILE", "PATH", "DIR", "SOCK", "ID", "NAME", "HOST", "HOSTS", "DOMAIN", "DOMAINS", "USER",
		"USERNAME", "TYPE", "METHOD", "PROVIDER", "REGION", "HEADER", "PREFIX",
	}, words[len(words)-1])
	if describesOne || has("PUBLIC", "PUBLISHABLE") {
		return false
	}
	isWords := !strings.ContainsAny(value, "0123456789") && percentMixed([]byte(value)) < mixedAfterTelltale
	isKey := has("KEY", "KEYS") && (!isWords || has("API", "ACCESS", "PRIVATE", "MASTER", "SIGNING", "ENCRYPTION", "APP"))
	return isKey || has("PASS", "PAT", "AUTH", "COOKIE", "CREDENTIAL", "CREDENTIALS", "SECRETS") || len(words) > 1 && has("PWD") ||
		endsIn("TOKEN", "SECRET", "PASSWORD", "PASSWD", "PASSPHRASE", "APIKEY", "SECRETKEY", "ACCESSKEY", "PRIVATEKEY")
}

// PasswordIn returns the password in a URL, whose scheme may be missing, or "".
func PasswordIn(address string) string {
	if !strings.Contains(address, "://") {
		address = "//" + address
	}
	parsed, err := url.Parse(address)
	if err != nil {
		return ""
	}
	password, _ := parsed.User.Password()
	return password
}

// BasicPassword returns the password in the credentials of HTTP's Basic scheme, or "".
func BasicPassword(credentials string) string {
	login, err := base64.StdEncoding.DecodeString(credentials)
	if _, password, found := bytes.Cut(login, []byte(":")); err == nil && found {
		return string(password)
	}
	return ""
}
