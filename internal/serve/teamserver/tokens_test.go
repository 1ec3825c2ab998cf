package teamserver

import (
	"strings"
	"testing"
)

func TestTokensAsPeopleWriteThem(t *testing.T) {
	tokens, err := ParseTokens("# the team\r\nada\taaaaaaaaaaaaaaaa\r\n\r\n bo: \"bbbbbbbbbbbbbb==\" # laptop\rbo=cccccccccccccccc")
	if err != nil {
		t.Fatal(err)
	}
	for header, want := range map[string]string{
		"Bearer aaaaaaaaaaaaaaaa": "ada", "bearer bbbbbbbbbbbbbb==": "bo", "Bearer cccccccccccccccc": "bo",
		"": "", "Bearer ": "", "Bearer aaaaaaaaaaaaaaa": "", "Basic aaaaaaaaaaaaaaaa": "", "Bearer ada": "",
	} {
		if name, isKnown := tokens.identify(header); name != want || isKnown != (want != "") {
			t.Errorf("%q: got %q, %v", header, name, isKnown)
		}
	}
}

func TestBadTokensFiles(t *testing.T) {
	for text, want := range map[string]string{
		"# nobody": "no token", "SECRETSECRETSECRET": "line 1 is not", "\nada SECRET": "line 2 is shorter",
		"Ada King SECRETSECRETSECRET": "line 1 is not", "a SECRETSECRETSECRET\nb SECRETSECRETSECRET": "earlier line",
	} {
		if _, err := ParseTokens(text); err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "SECRET") {
			t.Errorf("%q: %v", text, err)
		}
	}
}
