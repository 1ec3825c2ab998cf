package fault

import (
	"maps"
	"slices"
)

// Reason is a result's blocked_reason.
type Reason string

// Status is a result's fetch_status.
type Status string

// The statuses.
const (
	StatusOK        Status = "ok"
	StatusBlocked   Status = "blocked"
	StatusHTTPError Status = "http_error"
	StatusTimeout   Status = "timeout"
	StatusError     Status = "error"
)

// The reasons, apart from those of [HTTP] and [Error.OnRedirect].
const (
	InvalidScheme    Reason = "invalid_scheme"
	Userinfo         Reason = "userinfo_not_allowed"
	MissingHostname  Reason = "missing_hostname"
	LocalhostBlocked Reason = "localhost_blocked"
	IPBlocked        Reason = "ip_blocked"
	DNSIPBlocked     Reason = "dns_ip_blocked"
	PortBlocked      Reason = "port_blocked"
	DomainBlocked    Reason = "domain_blocked"

	HTTPSDowngrade      Reason = "https_downgrade_blocked"
	RedirectLoop        Reason = "redirect_loop_detected"
	MIMENotAllowed      Reason = "mime_not_allowed"
	UnsupportedEncoding Reason = "unsupported_content_encoding"
	RawSize             Reason = "raw_size_exceeded"
	DecompressedSize    Reason = "decompressed_size_exceeded"
	TooComplex          Reason = "document_too_complex"
	SecretInURL         Reason = "secret_in_url"
	URLNotSeen          Reason = "url_not_seen"

	TooManyRedirects Reason = "too_many_redirects"
	BotChallenge     Reason = "bot_challenge"
	RobotsDisallowed Reason = "robots_disallowed"
	RateLimited      Reason = "rate_limited"

	RequestTimeout Reason = "request_timeout"
	BrowserTimeout Reason = "playwright_timeout"

	ConnectionFailed Reason = "connection_failed"
	IncompleteBody   Reason = "incomplete_body"
	ProxyFailed      Reason = "proxy_failed"
	DNSFailed        Reason = "dns_resolution_failed"

	InvalidArgument  Reason = "invalid_argument"
	InvalidURL       Reason = "invalid_url"
	InvalidRedirect  Reason = "invalid_redirect_location"
	TLS              Reason = "tls_error"
	SelectorNotFound Reason = "selector_not_found"
	Unreadable       Reason = "document_unreadable"
	NoBrowser        Reason = "playwright_not_installed"
	BrowserFailed    Reason = "browser_failed"
	Internal         Reason = "internal_error"
)

const redirectPrefix = "redirect_"

type row struct {
	status    Status
	security  bool
	retryable bool
	perHop    bool // takes redirectPrefix on a later hop
	hint      string
}

func hopGuard(hint string) row {
	return row{status: StatusBlocked, security: true, perHop: true, hint: hint}
}
func guard(hint string) row                { return row{status: StatusBlocked, security: true, hint: hint} }
func final(status Status, hint string) row { return row{status: status, hint: hint} }
func transient(status Status, hint string) row {
	return row{status: status, retryable: true, hint: hint}
}

var table = map[Reason]row{
	InvalidScheme: hopGuard("Only http and https URLs can be fetched."),
	Userinfo: hopGuard("Remove the user name and password from the URL; " +
		"the operator can give credentials in WEBFETCH_HEADERS_FILE."),
	MissingHostname:  hopGuard("The URL names no host; give a whole URL such as https://example.com/page."),
	LocalhostBlocked: hopGuard("This machine is closed to fetches; only the operator can open a service on it, with WEBFETCH_ALLOW_HOSTS."),
	IPBlocked: hopGuard("The address is not on the public internet; only the operator can open it, " +
		"with WEBFETCH_ALLOW_CIDRS or WEBFETCH_ALLOW_HOSTS."),
	DNSIPBlocked: hopGuard("The name leads to an address that is not on the public internet; " +
		"only the operator can open it, with WEBFETCH_ALLOW_HOSTS."),
	PortBlocked: hopGuard("The port belongs to another protocol; only the operator can open it, " +
		"with a host:port entry in WEBFETCH_ALLOW_HOSTS."),
	DomainBlocked: hopGuard("The operator's domain lists exclude this site; use another source."),

	HTTPSDowngrade:      guard("The site redirects from HTTPS to unencrypted HTTP; use another source."),
	RedirectLoop:        guard("The site redirects in a circle; use another source."),
	MIMENotAllowed:      guard("The response is not text, a PDF, an Office file, a book or an image; look for a page that describes it."),
	UnsupportedEncoding: guard("The response is packed in an encoding other than gzip, deflate, br or zstd; use another source."),
	RawSize:             guard("The response is larger than WEBFETCH_MAX_RAW_BYTES allows; look for a smaller version."),
	DecompressedSize:    guard("The response unpacks to more than WEBFETCH_MAX_DECOMPRESSED_BYTES allows; look for a smaller version."),
	TooComplex:          guard("The document has too many parts to convert safely; read its source with view=raw."),
	SecretInURL: guard("The URL carries a secret, so it was not sent; only the operator can allow that for a host, " +
		"with WEBFETCH_SECRET_HOSTS."),
	URLNotSeen: guard("Only URLs that an earlier result showed, exactly as it showed them, can be fetched; " +
		"the operator can trust others with WEBFETCH_TRUSTED_URLS."),

	TooManyRedirects: final(StatusBlocked, "The site redirects more than 10 times; use another source."),
	BotChallenge:     final(StatusBlocked, "The site answers with a bot check, which SafeFetch does not get around; use another source."),
	RobotsDisallowed: final(StatusBlocked, "The site's robots.txt excludes this page; use another source."),
	RateLimited:      transient(StatusBlocked, "Too many calls; wait retry_after_seconds and ask again."),

	RequestTimeout: transient(StatusTimeout, "The page was not read within the time limit; try again later."),
	BrowserTimeout: transient(StatusTimeout,
		"The page did not finish rendering within the time limit; try again, or without use_playwright."),

	ConnectionFailed: transient(StatusError, "The connection to the site failed; try again later."),
	IncompleteBody:   transient(StatusError, "The response was cut off or damaged; try again."),
	ProxyFailed: transient(StatusError,
		"The proxy did not open a connection; the operator should check WEBFETCH_PROXY or the proxy variables."),
	DNSFailed: transient(StatusError, "The name could not be looked up; try again later."),

	InvalidArgument:  final(StatusError, "An argument is wrong; see the tool's schema."),
	InvalidURL:       final(StatusError, "The URL cannot be parsed; give a whole URL such as https://example.com/page."),
	InvalidRedirect:  final(StatusError, "The site redirects without a usable address; use another source."),
	TLS:              final(StatusError, "A secure connection to the site could not be set up; use another source."),
	SelectorNotFound: final(StatusError, "Nothing visible matches the selector; drop it, or look at the markup with view=raw."),
	Unreadable:       final(StatusError, "The document is damaged; use another source."),
	NoBrowser: final(StatusError,
		"No browser is available; install chromium-headless-shell, Chromium, Chrome or Edge, or set WEBFETCH_BROWSER to one."),
	BrowserFailed: final(StatusError, "The browser could not render the page; try without use_playwright."),
	Internal:      final(StatusError, "SafeFetch failed on this call; use another source and report the URL to the operator."),
}

// Reasons lists the table's reasons in alphabetical order.
func Reasons() []Reason { return slices.Sorted(maps.Keys(table)) }
