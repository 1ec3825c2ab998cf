package cli

import (
	"cmp"
	"context"
	"fmt"
	"net/netip"
	"runtime"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/safefetch/safefetch"
	"github.com/safefetch/safefetch/internal/cli/install"
	"github.com/safefetch/safefetch/internal/cli/selftest"
	"github.com/safefetch/safefetch/internal/fault"
	"github.com/safefetch/safefetch/internal/guard/policy"
	"github.com/safefetch/safefetch/internal/load/browser"
	"github.com/safefetch/safefetch/internal/load/egress"
	"github.com/safefetch/safefetch/internal/load/egress/systemproxy"
	"github.com/safefetch/safefetch/internal/serve/audit"
	"github.com/safefetch/safefetch/internal/version"
)

func newDoctor(s *settings) *cobra.Command {
	return &cobra.Command{
		Use:   "doctor [URL]",
		Short: "Diagnose the set-up",
		Long: "Doctor checks the settings, the fetch path, the proxy, the browser and the clients.\n" +
			"Given a URL, it also looks it up and fetches it. Otherwise it contacts no site.",
		Example: "  safefetch doctor\n  safefetch doctor example.com",
		Args:    needs("at most one URL", cobra.MaximumNArgs(1)),
		RunE: func(cmd *cobra.Command, args []string) error {
			ctx, r := cmd.Context(), newReport(cmd)
			r.ok("version", fmt.Sprintf("safefetch %s on %s/%s", version.Version, runtime.GOOS, runtime.GOARCH))
			err := s.withClient(func(client *safefetch.Client) error {
				reportSettings(r, s)
				reportServices(ctx, r, client, s.options)
				reportFetchPath(ctx, r)
				reportProxies(ctx, r, s.options)
				reportDNS(ctx, r, client, s.options, args)
				reportBrowser(ctx, r, s.options.Browser)
				return nil
			})
			if err != nil {
				r.problem("settings", err.Error(), "Correct or unset it; nothing starts until then.")
			}
			reportClients(r)
			return r.end("No problems found.")
		},
	}
}

func reportSettings(r *report, s *settings) {
	given := slices.DeleteFunc(slices.Clone(s.values), func(v *settingValue) bool { return v.text == "" })
	if len(given) == 0 {
		r.ok("settings", "all at their defaults")
	}
	for _, v := range given {
		r.ok("settings", v.source+"="+withoutLogin(v.text))
	}
}

// withoutLogin hides the user and password of a value that is a URL.
func withoutLogin(value string) string {
	at := strings.LastIndexByte(value, '@')
	if at < 0 || !strings.Contains(value[:at], ":") {
		return value
	}
	return policy.MaskLogin(value)
}

func reportServices(ctx context.Context, r *report, client *safefetch.Client, options safefetch.Options) {
	if options.AuditLog != "" {
		if err := audit.New(options.AuditLog).Ready(); err != nil {
			r.problem("audit", err.Error(), "Make WEBFETCH_AUDIT_LOG a file that this user owns and can write; "+
				"every call fails until then.")
		}
	}
	if client.Degraded(ctx) {
		r.problem("redis", "it does not answer, so limits and snapshots are not shared", "Start it, or correct WEBFETCH_REDIS_URL.")
	}
}

func reportFetchPath(ctx context.Context, r *report) {
	checks, before := selftest.Run(ctx), r.problems
	for _, check := range checks {
		if check.Err != nil {
			r.problem("fetching", check.Name+": "+check.Err.Error(), "Let safefetch connect to loopback in any firewall or sandbox.")
		}
	}
	if r.problems == before {
		r.ok("fetching", fmt.Sprintf("%d offline checks of the fetch path and its guards pass", len(checks)))
	}
}

func reportProxies(ctx context.Context, r *report, options safefetch.Options) {
	proxies := slices.DeleteFunc(slices.Compact([]string{options.HTTPSProxy, options.HTTPProxy}), func(p string) bool { return p == "" })
	roots, _ := egress.ParseRoots(options.ExtraRoots) // the client has accepted them
	if len(proxies) == 0 {
		reportNoProxy(r, systemproxy.Find(ctx))
	}
	for _, proxy := range proxies {
		parsed, _ := egress.ParseProxy(proxy) // the client has accepted it
		if err := egress.New(egress.Config{ExtraRoots: roots}).ProbeProxy(ctx, parsed); err != nil {
			r.problem("proxy", withoutLogin(proxy)+" does not work", fault.From(err).Hint)
		} else {
			r.ok("proxy", withoutLogin(proxy)+" answers, and wants no other login")
		}
	}
	if len(proxies) > 0 && options.ProxyDNS {
		r.note("proxy", "it looks up names, so it alone keeps them from leading into its network")
	}
}

func reportNoProxy(r *report, system systemproxy.Setting) {
	switch {
	case system.URL != "":
		r.note("proxy", "the system's proxy is set and unused, so sites are reached directly; to use it, "+
			"set WEBFETCH_PROXY="+withoutLogin(system.URL))
	case system.HasScript:
		r.note("proxy", "the system's proxy script is set and unused, so sites are reached directly; "+
			"set WEBFETCH_PROXY to the proxy that it names")
	default:
		r.ok("proxy", "none; sites are reached directly")
	}
}

func reportDNS(ctx context.Context, r *report, client *safefetch.Client, options safefetch.Options, urls []string) {
	if len(urls) > 0 {
		if verdict := client.Check(ctx, urls[0]); verdict.Allowed {
			r.ok("dns", describeVerdict(verdict))
			reportFetch(ctx, r, client, urls[0])
		} else {
			r.problem("dns", describeVerdict(verdict), verdict.Hint)
		}
		return
	}
	// A fake-IP proxy gives its own network interface an address in its range.
	ranges := policy.FakeIPSetting(slices.DeleteFunc(egress.OwnAddresses(), netip.Addr.Is6))
	if ranges != "" && !slices.Contains(options.AllowCIDRs, ranges) {
		r.note("dns", "this machine seems to use fake-IP DNS; if every site is refused, set WEBFETCH_ALLOW_CIDRS="+ranges)
	}
	r.note("dns", "not tried; run 'safefetch doctor URL' to look up and fetch a site")
}

func reportBrowser(ctx context.Context, r *report, path string) {
	if path == safefetch.BrowserOff {
		r.note("browser", "turned off, so pages that need JavaScript come back as shells")
		return
	}
	b := browser.New(browser.Options{Path: path})
	info, err := b.Probe(ctx)
	b.Close()
	for _, failure := range info.PassedOver {
		r.note("browser", "passed over "+failure.Error())
	}
	if err == nil {
		err = selftest.Render(ctx, info.Path)
	} else if cause := fault.From(err).Cause; cause != nil {
		err = fmt.Errorf("it did not start: %w", cause)
	}
	switch {
	case fault.Is(err, fault.NoBrowser):
		r.note("browser", fault.From(err).Hint)
		return
	case err != nil:
		r.problem("browser", err.Error(), "Update it, install chromium-headless-shell, "+
			"or set WEBFETCH_BROWSER to another browser or to off.")
		return
	}
	r.ok("browser", info.Path+" ("+info.Version+") renders a test page")
	if info.Namespace {
		r.ok("browser", "it runs in a network namespace with no way out")
	} else {
		r.note("browser", "only its flags keep it off the network; the second barrier needs Linux with user namespaces")
	}
	if !info.Sandbox {
		r.note("browser", "its own sandbox is off, because this is root with no user namespaces; run as another user")
	}
}

func reportClients(r *report) {
	env, registered := installEnv(), false
	if env.Home == "" {
		r.note("clients", "not checked, because your home folder is not known")
		return
	}
	for _, s := range install.Registered(env) {
		registered = registered || s.Registered
		switch {
		case s.Problem != "":
			r.problem("clients", s.Client+": "+s.Problem, s.Fix)
		case s.Registered:
			r.ok("clients", fmt.Sprintf("%s uses %s (%s)", s.Client, cmp.Or(s.Command, "a remote server"), s.Path))
		}
	}
	if !registered {
		r.note("clients", "none is registered; run 'safefetch install CLIENT'")
	}
}
