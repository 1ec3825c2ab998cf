package teamserver

import (
	"crypto/sha256"
	"crypto/subtle"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"
)

const (
	minTokenBytes = 16
	maxNameBytes  = 128
)

// Tokens are the bearer tokens that a server accepts.
type Tokens []token

// token is compared by its digest, which gives every comparison the same length.
type token struct {
	name, secret string
	digest       [sha256.Size]byte
}

// ParseTokens reads lines of a name and its token, with white space, ":" or "="
// between them. No error quotes a line.
func ParseTokens(text string) (Tokens, error) {
	var tokens Tokens
	for i, line := range strings.Split(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text), "\n") {
		line = strings.TrimSpace(line)
		if line == "" || line[0] == '#' {
			continue
		}
		isSeparator := func(r rune) bool { return r == ':' || r == '=' || unicode.IsSpace(r) }
		end := max(strings.IndexFunc(line, isSeparator), 0)
		secret, _, _ := strings.Cut(strings.TrimLeftFunc(line[end:], isSeparator), " #")
		secret = strings.Trim(secret, "\"' \t")
		next := token{line[:end], secret, sha256.Sum256([]byte(secret))}
		switch {
		case end == 0 || end > maxNameBytes || strings.ContainsFunc(secret, func(r rune) bool { return r <= ' ' || r > '~' }):
			return nil, fmt.Errorf("line %d is not a name and a token, such as: ada 0f3c9d41be7a52e8", i+1)
		case len(secret) < minTokenBytes:
			return nil, fmt.Errorf("the token on line %d is shorter than %d characters; make one with: openssl rand -hex 32",
				i+1, minTokenBytes)
		case slices.ContainsFunc(tokens, func(t token) bool { return t.digest == next.digest }):
			return nil, fmt.Errorf("the token on line %d is on an earlier line too", i+1)
		}
		tokens = append(tokens, next)
	}
	if len(tokens) == 0 {
		return nil, errors.New("it holds no token")
	}
	return tokens, nil
}

// Secrets lists the tokens themselves, so that none can leave in a URL.
func (tokens Tokens) Secrets() (secrets []string) {
	for _, t := range tokens {
		secrets = append(secrets, t.secret)
	}
	return secrets
}

// identify returns the name of the token in an Authorization header. With no
// tokens, everyone is known and has no name.
func (tokens Tokens) identify(authorization string) (name string, isKnown bool) {
	scheme, secret, _ := strings.Cut(authorization, " ")
	digest, match := sha256.Sum256([]byte(strings.TrimSpace(secret))), -1
	for i, t := range tokens {
		match = subtle.ConstantTimeSelect(subtle.ConstantTimeCompare(digest[:], t.digest[:]), i, match)
	}
	if match < 0 || !strings.EqualFold(scheme, "Bearer") {
		return "", len(tokens) == 0
	}
	return tokens[match].name, true
}
