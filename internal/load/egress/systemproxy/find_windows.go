package systemproxy

import (
	"context"

	"golang.org/x/sys/windows/registry"
)

const settingsKey = `Software\Microsoft\Windows\CurrentVersion\Internet Settings`

// Find returns the user's setting. What cannot be read counts as not set.
func Find(context.Context) (found Setting) {
	key, err := registry.OpenKey(registry.CURRENT_USER, settingsKey, registry.QUERY_VALUE)
	if err != nil {
		return found
	}
	defer key.Close()
	if enabled, _, _ := key.GetIntegerValue("ProxyEnable"); enabled != 0 {
		server, _, _ := key.GetStringValue("ProxyServer")
		found.URL = fromRegistry(server)
	}
	script, _, _ := key.GetStringValue("AutoConfigURL")
	found.HasScript = script != ""
	return found
}
