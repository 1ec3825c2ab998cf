package capacity

import (
	"fmt"
	"os"
	"strings"
	"testing"
)

func TestSecurityPageStatesTheTotal(t *testing.T) {
	page, err := os.ReadFile("../../SECURITY.md")
	if want := fmt.Sprintf("%d,%03d MiB", Total/mebibyte/1000, Total/mebibyte%1000); err != nil || !strings.Contains(string(page), want) {
		t.Errorf("it does not say %s: %v", want, err)
	}
}
