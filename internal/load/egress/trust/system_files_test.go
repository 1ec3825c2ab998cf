//go:build !windows && !darwin

package trust

import (
	"crypto/x509"
	"testing"
)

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
