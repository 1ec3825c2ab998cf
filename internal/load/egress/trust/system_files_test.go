//go:build !windows && !darwin

package trust

import (
	"crypto/x509"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/safefetch/safefetch/internal/testkit"
)

func TestShortCutTrustsWhatTheWholeBundleDoes(t *testing.T) {
	certificate := testkit.Certificate(t, time.Hour)
	root := string(testkit.PEM(certificate))
	for name, bundle := range map[string]string{
		"plain":             "# A root\n" + root,
		"Windows lines":     strings.ReplaceAll(root, "\n", "\r\n"),
		"no last line end":  strings.TrimSpace(root),
		"after a key":       "-----BEGIN KEY-----\nAAAA\n-----END KEY-----\n" + root,
		"commented out":     "#" + root,
		"of another type":   strings.ReplaceAll(root, "CERTIFICATE", "TRUSTED CERTIFICATE"),
		"with a header":     strings.Replace(root, "-----\n", "-----\nTrust: no\n\n", 1),
		"with a broken end": strings.TrimSpace(root) + "-\n",
	} {
		path := filepath.Join(t.TempDir(), "bundle.pem")
		if err := os.WriteFile(path, []byte(bundle), 0o600); err != nil {
			t.Fatal(err)
		}
		t.Setenv("SSL_CERT_FILE", path)
		whole := x509.NewCertPool()
		whole.AppendCertsFromPEM([]byte(bundle))
		if !new(system).namedBy([]*x509.Certificate{certificate.Leaf}).Equal(whole) {
			t.Errorf("%s: the two differ", name)
		}
	}
}

func TestShortCutFindsNearlyEveryRootOfThisSystem(t *testing.T) {
	roots, missed := ParsePEM(readBundle()), 0
	if len(roots) == 0 {
		t.Skip("skipped: this system has no bundle of roots")
	}
	var s system
	for _, root := range roots {
		if s.namedBy([]*x509.Certificate{root}).Equal(x509.NewCertPool()) {
			t.Log("missed", root.Subject)
			missed++
		}
	}
	if missed > len(roots)/50 {
		t.Errorf("%d of %d roots need the whole bundle parsed", missed, len(roots))
	}
}

// BenchmarkFirstUse compares finding one root with parsing the whole bundle,
// which x509.SystemCertPool does, and then again for its folder.
func BenchmarkFirstUse(b *testing.B) {
	roots := ParsePEM(readBundle())
	if len(roots) == 0 {
		b.Skip("skipped: this system has no bundle of roots")
	}
	b.Run("named", func(b *testing.B) {
		for b.Loop() {
			new(system).namedBy(roots[:1])
		}
	})
	b.Run("all", func(b *testing.B) {
		for b.Loop() {
			x509.NewCertPool().AppendCertsFromPEM(readBundle())
		}
	})
}
