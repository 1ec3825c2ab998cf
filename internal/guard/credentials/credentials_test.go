package credentials

import (
	"strings"
	"testing"
)

func TestMistakesAreNamedWithoutTheSecret(t *testing.T) {
	for want, byHost := range map[string]map[string]map[string]string{
		"not one host":     {"*.site.test": {"X-Key": "SECRET"}},
		`*@site.test" is`:  {"https://me:SECRET@site.test": {"X-Key": "a"}},
		`site.test/v1" is`: {"site.test/v1": {"X-Key": "SECRET"}},
		"listed twice":     {"site.test": {"X-Key": "SECRET"}, "https://SITE.test.:443": {"X-Key": "SECRET"}},
		"header's name":    {"site.test": {"X-Key: SECRET": "a"}},
		"line break":       {"site.test": {"X-Key": "SECRET\r\nHost: other.test"}},
		"cannot be set":    {"site.test": {"host": "SECRET"}},
	} {
		if _, err := New(byHost); err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "SECRET") {
			t.Errorf("want %q, got %v", want, err)
		}
	}
}
