package egress

import (
	"crypto/tls"
	"encoding/pem"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"

	"github.com/safefetch/safefetch/internal/testkit"
)

// crypto/x509 reads the system's roots once, so each site is tried by a child process.
func TestInstalledRootsAreTrusted(t *testing.T) {
	if site := os.Getenv("TRUSTED_SITE"); site != "" {
		wantBody(t, newTransport(t, resolving(), Proxies{}), site, echoed)
		return
	}
	bundled, loose, mistyped, absent := authority(t, nil), authority(t, nil), authority(t, nil), authority(t, nil)
	dir, bundle := t.TempDir(), filepath.Join(t.TempDir(), "bundle")
	for path, text := range map[string][]byte{
		bundle: slices.Concat(pem.EncodeToMemory(&pem.Block{Type: "X509 CERTIFICATE",
			Bytes: mistyped.Leaf.Raw}), testkit.PEM(bundled)),
		filepath.Join(dir, "loose"): testkit.PEM(loose),
	} {
		if err := os.WriteFile(path, text, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	for root, want := range map[*tls.Certificate]bool{&bundled: true, &loose: true, &mistyped: false, &absent: false} {
		child := exec.Command(os.Args[0], "-test.run=^TestInstalledRootsAreTrusted$")
		child.Env = append(os.Environ(), "SSL_CERT_FILE="+bundle, "SSL_CERT_DIR="+dir, "TRUSTED_SITE="+siteUnder(t, *root))
		if output, err := child.CombinedOutput(); (err == nil) != want {
			t.Errorf("trusted = %v\n%s", !want, output)
		}
	}
}
