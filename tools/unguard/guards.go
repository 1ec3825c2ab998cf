package main

// guard is one protection, an edit that takes it out, and the test that must then fail.
type guard struct {
	file, code, without string
	pkg, test           string
}

var guards = []guard{
	{"internal/egress/route.go", "if len(route.Addrs) > 0 {", "if false {", "./internal/egress", "TestChangedDNSAnswerGainsNothing"},
	{"internal/egress/route.go", "route.Addrs, t.Network.IsOwn)", "route.Addrs[:1], t.Network.IsOwn)", "./internal/egress", "TestClosedAddressIsNeverDialed"},
	{"internal/policy/ranges.go", `named("100.64.0.0/10"`, `named("100.64.0.0/11"`, "./internal/policy", "TestEdgesOfEveryRange"},
	{"internal/policy/ranges.go", "case isISATAP(addr):", "case false:", "./internal/policy", "TestIPv4InsideIPv6"},
	{"internal/policy/ranges.go", "if nat64.Contains(addr) {", "if nat64.Contains(addr) {\nreturn \"\", false", "./internal/policy", "TestIPv4InsideIPv6"},
	{"internal/policy/names.go", `return strings.TrimRight(host, ".")`, "return host", "./internal/policy", "TestEverySpelling"},
	{"internal/policy/policy.go", "if addr, ok := literal(t.Host); ok {", "if addr, _ := literal(t.Host); false {", "./internal/policy", "TestEverySpelling"},
	{"internal/policy/policy.go", "slices.Contains(badPorts, t.Port)", "false", ".", "TestEveryHopIsGuarded"},
	{"internal/policy/policy.go", "if !p.Self.IsValid() ||", "if true ||", "./internal/policy", "TestNothingOpensTheServerItself"},
	{"internal/policy/policy.go", "!isLiteral && isLocalName(host)", "!isLiteral && false", "./internal/egress", "TestGuardHoldsThroughAProxy"},
	{"internal/policy/policy.go", `to.Scheme == "http"`, "false", "./internal/download", "TestHTTPSNeverLeadsToHTTP"},
	{"internal/download/chain.go", "case nth > MaxRedirects:", "case false:", "./internal/download", "TestRedirects"},
	{"internal/egress/egress.go", "DisableCompression: ", "Proxy: http.ProxyFromEnvironment,\nDisableCompression: ", "./internal/egress", "TestProxyVariablesAreNotRead"},
	{"internal/egress/egress.go", "RootCAs: t.roots(),", "InsecureSkipVerify: true,", "./internal/egress", "TestTLSErrorsNameTheirCause"},
	{"internal/browser/browser.go", "flags: networkFlags(), namespace: process.HasNamespaces", "flags: nil, namespace: !process.HasNamespaces", "./internal/browser", "TestContainment/headless/shipped"},
	{"internal/browser/flags.go", `"mailto:*", `, "", "./internal/browser", "TestPageStartsNoOtherProgram"},
	{"render.go", "r.sawPublic && !isRedirectLike", "false && !isRedirectLike", ".", "TestPublicPageCannotUseTheOperatorsExemptions"},
	{"render.go", "Anonymous: !isOwnSite(request, target)", "Anonymous: false", ".", "TestOnlyASiteItselfUsesItsCredentials"},
	{"internal/download/encodings.go", "b.limit(&response.DecompressedBytes, c.MaxDecompressedBytes,", "b.limit(&response.DecompressedBytes, 1<<40,", "./internal/download", "TestLimitsAreExactInEveryEncoding"},
	{"internal/download/encodings.go", "b.limit(&response.RawBytes, c.MaxRawBytes,", "b.limit(&response.RawBytes, 1<<40,", "./internal/download", "TestEndlessBodyStopsAtTheLimit"},
	{"internal/download/encodings.go", ", zstd.WithDecoderMaxWindow(maxZstdWindow)", "", "./internal/download", "TestOddEncodings"},
	{"internal/egress/egress.go", "MaxResponseHeaderBytes: maxHeaderBytes,", "", "./internal/egress", "TestHugeHeadersAreRefused"},
	{"internal/download/body.go", "return fault.New(fault.IncompleteBody).Because(stopped)", "return nil", "./internal/download", "TestCutOffBodyIsNeverASuccess"},
	{"internal/download/memory.go", "if size > smallBody &&", "if false &&", "./internal/download", "TestLargeBodiesWaitForRoom"},
	{"internal/page/tree/tree.go", "maxBytes = ", "maxBytes = 1<<40 + ", "./internal/page/tree", "TestRefusesWhatIsTooComplex"},
	{"internal/egress/failures.go", "return fault.New(fault.ConnectionFailed).Because(err)", `return fault.Hintf(fault.ConnectionFailed, "%v", err)`, "./internal/egress", "TestFailuresShowNoAddress"},
	{"internal/credentials/credentials.go", "	return t.Origin()", "	return t.Host", ".", "TestCredentials"},
	{"internal/audit/audit.go", "entry.URL = mask(hop)", "entry.URL = hop", "./internal/audit", "TestLine"},
	{"internal/store/redis.go", "if snapshot.Private {", "if false {", "./internal/store", "TestWhatRedisHolds"},
	{"internal/teamserver/origin.go", "err != nil && !c.isOurs(host)", "err != nil && false", "./test/e2e", "TestWhoMayAsk"},
}
