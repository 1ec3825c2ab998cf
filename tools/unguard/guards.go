package main

// guard is one protection, an edit that takes it out, and the test that must then fail.
type guard struct {
	file, code, without string
	pkg, test           string
}

var guards = []guard{
	{
		"internal/load/egress/route.go", "if len(route.Addrs) > 0 {", "if false {",
		"./internal/load/egress", "TestChangedDNSAnswerGainsNothing",
	},
	{
		"internal/load/egress/route.go", "route.Addrs, t.Network.IsOwn)", "route.Addrs[:1], t.Network.IsOwn)",
		"./internal/load/egress", "TestClosedAddressIsNeverDialed",
	},
	{
		"internal/guard/policy/ranges.go", `named("100.64.0.0/10"`, `named("100.64.0.0/11"`,
		"./internal/guard/policy", "TestEdgesOfEveryRange",
	},
	{"internal/guard/policy/ranges.go", "case isISATAP(addr):", "case false:", "./internal/guard/policy", "TestIPv4InsideIPv6"},
	{
		"internal/guard/policy/ranges.go", "if nat64.Contains(addr) {", "if nat64.Contains(addr) {\nreturn \"\", false",
		"./internal/guard/policy", "TestIPv4InsideIPv6",
	},
	{
		"internal/guard/policy/names.go", `return strings.TrimRight(host, ".")`, "return host",
		"./internal/guard/policy", "TestEverySpelling",
	},
	{
		"internal/guard/policy/policy.go", "if addr, ok := literal(t.Host); ok {", "if addr, _ := literal(t.Host); false {",
		"./internal/guard/policy", "TestEverySpelling",
	},
	{"internal/guard/policy/policy.go", "slices.Contains(badPorts, t.Port)", "false", ".", "TestEveryHopIsGuarded"},
	{
		"internal/guard/policy/policy.go", "if !p.Self.IsValid() ||", "if true ||",
		"./internal/guard/policy", "TestNothingOpensTheServerItself",
	},
	{
		"internal/guard/policy/policy.go", "!isLiteral && isLocalName(host)", "!isLiteral && false",
		"./internal/load/egress", "TestGuardHoldsThroughAProxy",
	},
	{"internal/guard/policy/policy.go", `to.Scheme == "http"`, "false", "./internal/load/download", "TestHTTPSNeverLeadsToHTTP"},
	{"internal/load/download/chain.go", "case nth > MaxRedirects:", "case false:", "./internal/load/download", "TestRedirects"},
	{
		"internal/load/egress/egress.go", "DisableCompression: ", "Proxy: http.ProxyFromEnvironment,\nDisableCompression: ",
		"./internal/load/egress", "TestProxyVariablesAreNotRead",
	},
	{
		"internal/load/browser/browser.go",
		"flags: networkFlags(), namespace: process.HasNamespaces", "flags: nil, namespace: !process.HasNamespaces",
		"./internal/load/browser", "TestContainment/headless/shipped",
	},
	{
		"internal/load/requests.go", "p.sawPublic && !isRedirectLike", "false && !isRedirectLike",
		".", "TestPublicPageCannotUseTheOperatorsExemptions",
	},
	{
		"internal/load/requests.go", "Anonymous: !isOwnSite(request, target)", "Anonymous: false",
		".", "TestOnlyASiteItselfUsesItsCredentials",
	},
	{
		"internal/load/download/encodings.go",
		"b.limit(&response.DecompressedBytes, in.maxDecompressed,", "b.limit(&response.DecompressedBytes, 1<<40,",
		"./internal/load/download", "TestLimitsAreExactInEveryEncoding",
	},
	{
		"internal/load/download/encodings.go", "b.limit(&response.RawBytes, in.maxRaw,", "b.limit(&response.RawBytes, 1<<40,",
		"./internal/load/download", "TestEndlessBodyStopsAtTheLimit",
	},
	{
		"internal/load/download/encodings.go", ", zstd.WithDecoderMaxWindow(maxZstdWindow)", "",
		"./internal/load/download", "TestOddEncodings",
	},
	{
		"internal/load/egress/egress.go", "MaxResponseHeaderBytes: maxHeaderBytes,", "",
		"./internal/load/egress", "TestHugeHeadersAreRefused",
	},
	{
		"internal/load/download/body.go", "return fault.New(fault.IncompleteBody).Because(stopped)", "return nil",
		"./internal/load/download", "TestCutOffBodyIsNeverASuccess",
	},
	{
		"internal/load/download/incoming.go", "size > capacity.SmallBody &&", "false &&",
		"./internal/load/download", "TestLargeBodiesWaitForRoom",
	},
	{
		"internal/load/egress/failures.go",
		"return fault.New(fault.ConnectionFailed).Because(err)", `return fault.Hintf(fault.ConnectionFailed, "%v", err)`,
		"./internal/load/egress", "TestFailuresShowNoAddress",
	},
	{"internal/guard/credentials/credentials.go", "	return t.Origin()", "	return t.Host", ".", "TestCredentials"},
	{"internal/serve/audit/audit.go", "entry.URL = mask(hop)", "entry.URL = hop", "./internal/serve/audit", "TestLine"},
	{"internal/serve/store/redis.go", "if snapshot.Private {", "if false {", "./internal/serve/store", "TestWhatRedisHolds"},
	{"internal/serve/teamserver/origin.go", "err != nil && !c.isOurs(host)", "err != nil && false", "./test/e2e", "TestWhoMayAsk"},
	{
		"internal/format/feed/feed.go", "w.opts.HTML(ctx, ", "w.opts.HTML(context.Background(), ",
		"./internal/format/feed", "TestEntriesGetTheCallsContext",
	},
	{"internal/flight/flight.go", "defer fault.Recover(&f.err)", "_ = fault.Recover", "./internal/flight", "TestPanicFailsOnlyItsCallers"},
	{
		"internal/capacity/queue.go", "if a.held < q.waiting[turn].held {", "if a.held > q.waiting[turn].held {",
		"./internal/capacity", "TestACallDoesNotWaitBehindAnotherCallersQueue",
	},
	{"internal/lru/lru.go", "o.size > largest.size", "o.size < largest.size", "./internal/lru", "TestOneOwnerCannotPushOutAnother"},
	{
		"internal/serve/teamserver/connections.go", "		c.of.strangers.Remove(c.place)\n	}\n}", "	}\n}",
		"./internal/serve/teamserver", "TestStrangersCannotLockOutThoseWithAToken",
	},
	{
		"internal/serve/teamserver/paced.go", "&& w.isCrowded()", "&& false",
		"./internal/serve/teamserver", "TestSlowReaderIsDroppedOnlyWhileOthersWait",
	},
	{
		"internal/serve/store/redis.go", "reserve(copiesWhileLoading * int(size))", "reserve(0 * int(size))",
		"./internal/serve/store", "TestSnapshotWaitsForRoom",
	},
	{"internal/load/download/cache.go", "held.response.isPrivate() && ", "false && ", ".", "TestPrivateResponseStaysWithItsCaller"},
	{"internal/serve/reuse/snapshots.go", ", !held.Private}", ", true}", ".", "TestPrivateResponseStaysWithItsCaller"},
	{"internal/guard/guard.go", "if len(found) > 0 &&", "if false &&", ".", "TestNameWithASecretIsNeverLookedUp"},
	{"internal/guard/guard.go", "if attempt.Typed != target.String() {", "if false {", ".", "TestNameWithASecretIsNeverLookedUp"},
	{"internal/guard/guard.go", "len(g.Secrets.Find(url)) == 0 {", "true {", ".", "TestNameWithASecretIsNeverLookedUp"},
	{"internal/guard/guard.go", "if len(p.carried) == 0 {", "if true {", ".", "TestSecretGoesOnlyWhereItIsKnown"},
	{"internal/guard/secrets/readings.go", "mostLayers = 2", "mostLayers = 1", "./internal/guard/secrets", "TestCatchRate"},
	{"internal/guard/guard.go", "if g.SeenOnly {", "if false {", ".", "TestSeenURLsOnly"},
	{"internal/guard/guard.go", "p.input.isEchoedIn(target) &&", "false &&", ".", "TestEchoIsNotSeen"},
	{"internal/guard/shown.go", "|| p.isEcho(target)", "", ".", "TestEchoIsNotSeen"},
	{"internal/guard/seen.go", "p.HidesFragment = true", "p.HidesFragment = false", ".", "TestMadeUpFragmentIsKeptFromScripts"},
	{
		"internal/serve/mcpserver/approval.go", `answer.Action == "accept" &&`, `answer.Action != "" &&`,
		"./internal/serve/mcpserver", "TestUserIsAskedAboutAnUnseenURL",
	},
	{
		"internal/format/page/tree/budget.go", "maxNodeBytes = ", "maxNodeBytes = 1<<40 + ",
		"./internal/format/page/tree", "TestRefusesWhatIsTooComplex",
	},
	{"internal/format/page/page.go", "&f.budget", "new(tree.Budget)", "./internal/format/page", "TestFragmentsShareOneBudget"},
	{
		"internal/load/egress/tls.go",
		"if err := verify(state.PeerCertificates); err != nil {", "if err := verify(state.PeerCertificates); false {",
		"./internal/load/egress", "TestTLSErrorsNameTheirCause",
	},
	{
		"internal/load/egress/issuers.go", "i.transport.Policy.CheckTarget(target) != nil", "false",
		"./internal/load/egress", "TestIssuerURLMeetsTheOperatorsRules",
	},
	{
		"internal/load/egress/issuers.go", "if !t.IsExempt(host) {", "if false {",
		"./internal/load/egress", "TestIssuerURLMeetsTheOperatorsRules",
	},
	{
		"internal/load/egress/issuers.go", "for range maxIssuerRequests {", "for range 100 {",
		"./internal/load/egress", "TestIssuerFetchesAreBounded",
	},
	{"internal/load/browser/flags.go", "[\"*\", ", "[", "./internal/load/browser", "TestPageStartsNoOtherProgram"},
	{
		"internal/load/browser/process/system_linux.go", "cmp.Or(os.Geteuid(), nobody)", "cmp.Or(os.Geteuid())",
		"./internal/load/browser", "TestPagesRunInTheSandboxEvenUnderRoot",
	},
	{
		"internal/load/browser/launch.go", "err == nil && !isShell", "false && !isShell",
		"./internal/load/browser", "TestBrowserWithAPrivateTemporaryFolder",
	},
	{
		"internal/cli/install/merge.go", "isKept := len(now) == 0 && len(was) > 0", "isKept := false",
		"./internal/cli/install", "TestWhatIsNotNamedIsKept",
	},
	{"internal/stages/sitereader.go", "if !follow(hop) {", "if false {", ".", "TestSearchIsGuardedAndAudited"},
	{"internal/stages/sitereader.go", "!o.Private && (", "(", ".", "TestSecondQuestionReusesPublicPages"},
	{"internal/stages/sitereader.go", "err := c.stages.Gate.Count(ctx)", "err := error(nil)", ".", "TestSearchCountsTowardTheRateLimit"},
	{
		"internal/format/pdf/pdfium/pool.go", "clear(memory[copy(memory, p.image):])", "copy(memory, p.image)",
		"./internal/format/pdf/pdfium", "TestNothingOfADocumentIsLeftForTheNext",
	},
	{"internal/format/office/archive/archive.go", "charge > uint64(a.left)", "false", "./internal/format/office", "TestBombs"},
	{"internal/format/office/xmltree/parse.go", "len(p.open) > MaxDepth", "false", "./internal/format/office", "TestBombs"},
	{"internal/format/picture/picture.go", "max(h.size.X, h.size.Y) > maxSourceSide", "false", "./internal/format/picture", "TestRefusals"},
}
