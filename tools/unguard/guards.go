package main

// guard is one protection, an edit that takes it out, and the test that must then fail.
type guard struct {
	file, code, without string
	pkg, test           string
}

var guards = []guard{
	{"internal/load/egress/route.go", "if len(route.Addrs) > 0 {", "if false {", "./internal/load/egress", "TestChangedDNSAnswerGainsNothing"},
	{"internal/load/egress/route.go", "route.Addrs, t.Network.IsOwn)", "route.Addrs[:1], t.Network.IsOwn)", "./internal/load/egress", "TestClosedAddressIsNeverDialed"},
	{"internal/guard/policy/ranges.go", `named("100.64.0.0/10"`, `named("100.64.0.0/11"`, "./internal/guard/policy", "TestEdgesOfEveryRange"},
	{"internal/guard/policy/ranges.go", "case isISATAP(addr):", "case false:", "./internal/guard/policy", "TestIPv4InsideIPv6"},
	{"internal/guard/policy/ranges.go", "if nat64.Contains(addr) {", "if nat64.Contains(addr) {\nreturn \"\", false", "./internal/guard/policy", "TestIPv4InsideIPv6"},
	{"internal/guard/policy/names.go", `return strings.TrimRight(host, ".")`, "return host", "./internal/guard/policy", "TestEverySpelling"},
	{"internal/guard/policy/policy.go", "if addr, ok := literal(t.Host); ok {", "if addr, _ := literal(t.Host); false {", "./internal/guard/policy", "TestEverySpelling"},
	{"internal/guard/policy/policy.go", "slices.Contains(badPorts, t.Port)", "false", ".", "TestEveryHopIsGuarded"},
	{"internal/guard/policy/policy.go", "if !p.Self.IsValid() ||", "if true ||", "./internal/guard/policy", "TestNothingOpensTheServerItself"},
	{"internal/guard/policy/policy.go", "!isLiteral && isLocalName(host)", "!isLiteral && false", "./internal/load/egress", "TestGuardHoldsThroughAProxy"},
	{"internal/guard/policy/policy.go", `to.Scheme == "http"`, "false", "./internal/load/download", "TestHTTPSNeverLeadsToHTTP"},
	{"internal/load/download/chain.go", "case nth > MaxRedirects:", "case false:", "./internal/load/download", "TestRedirects"},
	{"internal/load/egress/egress.go", "DisableCompression: ", "Proxy: http.ProxyFromEnvironment,\nDisableCompression: ", "./internal/load/egress", "TestProxyVariablesAreNotRead"},
	{"internal/load/egress/egress.go", "RootCAs: t.roots(),", "InsecureSkipVerify: true,", "./internal/load/egress", "TestTLSErrorsNameTheirCause"},
	{"internal/load/browser/browser.go", "flags: networkFlags(), namespace: process.HasNamespaces", "flags: nil, namespace: !process.HasNamespaces", "./internal/load/browser", "TestContainment/headless/shipped"},
	{"internal/load/browser/flags.go", `"mailto:*", `, "", "./internal/load/browser", "TestPageStartsNoOtherProgram"},
	{"render.go", "r.sawPublic && !isRedirectLike", "false && !isRedirectLike", ".", "TestPublicPageCannotUseTheOperatorsExemptions"},
	{"render.go", "Anonymous: !isOwnSite(request, target)", "Anonymous: false", ".", "TestOnlyASiteItselfUsesItsCredentials"},
	{"internal/load/download/encodings.go", "b.limit(&response.DecompressedBytes, c.MaxDecompressedBytes,", "b.limit(&response.DecompressedBytes, 1<<40,", "./internal/load/download", "TestLimitsAreExactInEveryEncoding"},
	{"internal/load/download/encodings.go", "b.limit(&response.RawBytes, c.MaxRawBytes,", "b.limit(&response.RawBytes, 1<<40,", "./internal/load/download", "TestEndlessBodyStopsAtTheLimit"},
	{"internal/load/download/encodings.go", ", zstd.WithDecoderMaxWindow(maxZstdWindow)", "", "./internal/load/download", "TestOddEncodings"},
	{"internal/load/egress/egress.go", "MaxResponseHeaderBytes: maxHeaderBytes,", "", "./internal/load/egress", "TestHugeHeadersAreRefused"},
	{"internal/load/download/body.go", "return fault.New(fault.IncompleteBody).Because(stopped)", "return nil", "./internal/load/download", "TestCutOffBodyIsNeverASuccess"},
	{"internal/load/download/memory.go", "if size > smallBody &&", "if false &&", "./internal/load/download", "TestLargeBodiesWaitForRoom"},
	{"internal/format/page/tree/tree.go", "maxBytes = ", "maxBytes = 1<<40 + ", "./internal/format/page/tree", "TestRefusesWhatIsTooComplex"},
	{"internal/load/egress/failures.go", "return fault.New(fault.ConnectionFailed).Because(err)", `return fault.Hintf(fault.ConnectionFailed, "%v", err)`, "./internal/load/egress", "TestFailuresShowNoAddress"},
	{"internal/guard/credentials/credentials.go", "	return t.Origin()", "	return t.Host", ".", "TestCredentials"},
	{"internal/serve/audit/audit.go", "entry.URL = mask(hop)", "entry.URL = hop", "./internal/serve/audit", "TestLine"},
	{"internal/serve/store/redis.go", "if snapshot.Private {", "if false {", "./internal/serve/store", "TestWhatRedisHolds"},
	{"internal/serve/teamserver/origin.go", "err != nil && !c.isOurs(host)", "err != nil && false", "./test/e2e", "TestWhoMayAsk"},
}
