package cli

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestInvisibleCharactersInCredentialsAreNamed(t *testing.T) {
	path := filepath.Join(t.TempDir(), "headers.json")
	for gap, refused := range map[string]bool{" ": false, "\u00a0": true, " \u200b": true, "\u3000": true} {
		if err := os.WriteFile(path, []byte("// a\u00a0note\n"+`{"a.example": {"Authorization": "Bearer`+gap+`s3cret"}}`),
			0o600); err != nil {
			t.Fatal(err)
		}
		_, err := readHeaders(path)
		if (err != nil) != refused ||
			refused && (!strings.Contains(err.Error(), "invisible character at line 2") || strings.Contains(err.Error(), "s3cret")) {
			t.Errorf("%q: %v", gap, err)
		}
	}
}
