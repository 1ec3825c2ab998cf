package browser

// barriers are the two means of denying the browser a network. Either is enough
// alone. Intercepting requests is not one: it misses WebSocket, WebTransport,
// WebRTC, preconnect and prefetch.
type barriers struct {
	flags     []string
	namespace bool
}

func networkFlags() []string {
	return []string{
		// Every connection goes to a proxy whose name, like all others, does not resolve.
		"--proxy-server=http://proxy.invalid:1",
		"--proxy-bypass-list=<-loopback>",
		"--host-resolver-rules=MAP * ~NOTFOUND",
		// The headless shell obeys one of these, and the full browser the other.
		"--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
		"--webrtc-ip-handling-policy=disable_non_proxied_udp",
	}
}

// blockedHost shows whether preferences are in force. No such name can exist.
const blockedHost = "blocked.invalid"

// preferences block every scheme but the web's own. Even when headless, the full
// browser opens the mail program for mailto:, and on Linux runs xdg-settings for the rest.
const preferences = `{"policy": {
	"url_blocklist": ["*", "http://` + blockedHost + `"],
	"url_allowlist": ["http://*", "https://*", "about:*", "blob:*", "data:*"]
}}`

func commonFlags() []string {
	return []string{
		"--headless",
		"--no-startup-window",
		"--no-first-run",
		"--window-size=1280,1024",

		// Nothing runs but the page.
		"--disable-background-networking",
		"--disable-component-update",
		"--disable-component-extensions-with-background-pages",
		"--disable-default-apps",
		"--disable-extensions",
		"--disable-sync",
		"--disable-breakpad",
		// It also opens the very URL that it is given, and no HTTPS guess at it. With
		// MacAppCodeSignClone, each browser that is killed would leave a copy of its app.
		"--disable-features=BackForwardCache,MediaRouter,OptimizationHints,Translate,WebRtcHideLocalIpsWithMdns," +
			"HttpsUpgrades,HttpsFirstBalancedModeAutoEnable,HttpsFirstModeIncognito,MacAppCodeSignClone",

		// On Windows, Chrome under an administrator and Edge under a compatibility
		// layer would start a second copy of themselves, without our pipe, and exit.
		"--do-not-de-elevate",
		"--edge-skip-compat-layer-relaunch",

		// A page gets no hold on the desktop.
		"--block-new-web-contents",
		"--deny-permission-prompts",
		"--disable-gpu",
		"--mute-audio",
		"--password-store=basic",
		"--use-mock-keychain",

		// Tabs that render at once all run at full speed.
		"--disable-background-timer-throttling",
		"--disable-backgrounding-occluded-windows",
		"--disable-renderer-backgrounding",

		// Containers give /dev/shm too little room.
		"--disable-dev-shm-usage",
	}
}
