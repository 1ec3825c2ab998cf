package systemproxy

import (
	"errors"
	"os"
	"testing"

	"golang.org/x/sys/windows/registry"
)

func TestFindReadsTheRegistry(t *testing.T) {
	if os.Getenv("WINEPREFIX") == "" {
		t.Skip("skipped: it changes the user's proxy, so it runs only under Wine (.ci/wine)")
	}
	key, _, err := registry.CreateKey(registry.CURRENT_USER, settingsKey, registry.SET_VALUE)
	if err != nil {
		t.Fatal(err)
	}
	defer key.Close()
	// It ends turned off, as it began.
	for i, want := range []string{"http://127.0.0.2:3128", ""} {
		if err := errors.Join(key.SetStringValue("ProxyServer", "127.0.0.2:3128"),
			key.SetDWordValue("ProxyEnable", uint32(1-i))); err != nil {
			t.Fatal(err)
		}
		if got := Find(t.Context()); got != (Setting{URL: want}) {
			t.Errorf("got %+v, want %q", got, want)
		}
	}
}
