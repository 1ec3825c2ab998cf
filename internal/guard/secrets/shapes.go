package secrets

import (
	"strings"
	"sync"

	"github.com/safefetch/safefetch/internal/ascii"
)

// shape is a kind of key that its issuer marks with a prefix. Keys that are meant
// to be published have none here: Stripe's pk_live_, or an AWS access key ID,
// which every signed link holds. Nor has a JWT, for the same reason.
type shape struct {
	kind     string
	prefixes []string
	// length is the fewest letters and digits that follow the prefix.
	length  int
	isHex   bool
	issuers []string
}

// A length is less than the key's where that may hold "-", "_" or "/", which count as separators. The
// test beside this file has each kind's whole form. Of two prefixes that start alike, the longer comes first.
func shapes() []shape {
	const (
		github = "github.com api.github.com uploads.github.com raw.githubusercontent.com"
		google = "*.googleapis.com www.google.com maps.google.com"
		// The last are how the base64 of OpenSSH, PKCS #8, PKCS #1 and SEC 1 keys starts, for one sent without its header.
		privateKeys = "PRIVATEKEY----- PRIVATEKEYBLOCK----- AGE-SECRET-KEY-1 b3BlbnNzaC1rZXktdjE " +
			"IBADANBgkqhkiG9w0BAQEFAAS MC4CAQAwBQYDK2VwBCIEI MIGHAgEAMBMGByqGSM49 IBAAKCAQEA IBAAKCAYEA IBAAKCAgEA MHcCAQEEI MIGkAgEBBD"
		slackHooks = "hooks.slack.com/services/T hooks.slack.com/workflows/T hooks.slack.com/triggers/T"
	)
	mixed := func(kind, prefixes string, length int, issuers string) shape {
		return shape{kind: kind, prefixes: strings.Fields(prefixes), length: length, issuers: strings.Fields(issuers)}
	}
	hex := func(kind, prefixes string, length int, issuers string) shape {
		s := mixed(kind, prefixes, length, issuers)
		s.isHex = true
		return s
	}
	return []shape{
		mixed("a private key", privateKeys, 40, ""),
		mixed("a GitHub token", "ghp_ gho_ ghu_ ghs_ ghr_ github_pat_", 36, github),
		// A feed token, glft-, is left out: it is made to stand in the URL of a feed, on any GitLab.
		mixed("a GitLab token", "glpat- gldt- glrt- glrtr- glcbt- glagent- glimt- glsoat- glwt-", 16, "gitlab.com"),
		hex("a GitLab token", "glptt- gloas-", 40, "gitlab.com"),
		mixed("an Anthropic key", "sk-ant-", 60, "api.anthropic.com"),
		mixed("an OpenAI key", "sk-proj- sk-svcacct- sk-admin- sk-None-", 40, "api.openai.com"),
		hex("an OpenRouter key", "sk-or-v1-", 64, "openrouter.ai"),
		mixed("a model provider's key", "sk-", 48, "api.openai.com"),
		hex("a model provider's key", "sk-", 32, "api.deepseek.com"),
		mixed("a Hugging Face token", "hf_", 34, "huggingface.co"),
		mixed("a Groq key", "gsk_", 48, "api.groq.com"),
		mixed("an xAI key", "xai-", 72, "api.x.ai"),
		mixed("a Perplexity key", "pplx-", 48, "api.perplexity.ai"),
		mixed("a Replicate token", "r8_", 37, "api.replicate.com"),
		mixed("a Google API key", "AIzaSy AQ.Ab8RN6", 26, google),
		mixed("a Google OAuth secret", "GOCSPX-", 21, google),
		mixed("a Google OAuth token", "ya29.", 60, google),
		mixed("an AWS secret key", "aws_secret_access_key AWS_SECRET_ACCESS_KEY SecretAccessKey", 32, ""),
		mixed("an Amazon Bedrock key", "ABSKQmVkcm9ja0FQSUtleS", 70, ""), // "BedrockAPIKey" in base64
		mixed("an Azure storage key", "AccountKey=", 76, ""),
		mixed("a Stripe secret key", "sk_live_ rk_live_ sk_test_ rk_test_ whsec_", 24, "api.stripe.com"),
		mixed("a Slack token", "xoxb- xoxp- xoxa- xoxr- xoxs- xoxe- xapp-1-", 40, "slack.com"),
		mixed("a Slack token", "xoxb-", 26, "slack.com"), // an older bot's
		mixed("a Slack webhook", slackHooks, 40, "hooks.slack.com"),
		mixed("an npm token", "npm_", 36, ""),
		mixed("a PyPI token", "pypi-AgE", 50, ""),
		hex("a RubyGems key", "rubygems_", 48, ""),
		mixed("a Docker token", "dckr_pat_ dckr_oat_", 22, ""),
		mixed("a SendGrid key", "SG.", 56, "api.sendgrid.com"),
		hex("a Shopify token", "shpat_ shpca_ shppa_ shpss_", 32, ""),
		hex("a DigitalOcean token", "dop_v1_ doo_v1_ dor_v1_", 64, "api.digitalocean.com"),
		hex("a Databricks token", "dapi", 32, ""),
		mixed("a Vault token", "hvs.CAES hvb.AAAA", 60, ""),
		mixed("a Vault token", "hvs. hvb.", 24, ""),
		mixed("a Terraform token", ".atlasv1.", 56, "app.terraform.io"),
		mixed("an Atlassian token", "ATATT3 ATCTT3", 100, "api.atlassian.com"),
		mixed("a Linear key", "lin_api_", 40, "api.linear.app"),
		mixed("a Notion token", "ntn_", 46, "api.notion.com"),
		hex("a Postman key", "PMAK-", 58, "api.getpostman.com"),
		mixed("a Grafana token", "glsa_ glc_eyJ glc_", 32, ""),
		mixed("a Sentry token", "sntrys_ sntryu_", 60, "sentry.io"),
		mixed("a Supabase secret", "sb_secret_", 23, "api.supabase.com"),
		hex("a Supabase secret", "sbp_oauth_ sbp_v0_ sbp_", 40, "api.supabase.com"),
		mixed("a Tailscale key", "tskey-", 40, "api.tailscale.com"),
		mixed("a 1Password token", "ops_eyJ", 100, ""),
	}
}

type prefixed struct {
	prefix string
	*shape
}

var shapesByFirstByte = sync.OnceValue(func() (table *[256][]prefixed) {
	table = new([256][]prefixed)
	for _, s := range shapes() {
		for _, prefix := range s.prefixes {
			table[prefix[0]] = append(table[prefix[0]], prefixed{prefix, &s})
		}
	}
	return table
})

func findShapes(text []byte, add func(Finding)) {
	table := shapesByFirstByte()
	for at, c := range text {
		for _, candidate := range table[c] {
			if candidate.isAt(text, at) {
				add(Finding{candidate.kind, candidate.issuers})
				break
			}
		}
	}
}

const (
	// A prefix shorter than shortPrefix counts only at the start of a word: "task-" is no "sk-".
	shortPrefix = 4
	// A prefix of telltalePrefix characters or more hardly comes about by chance.
	telltalePrefix = 5
	// Words are seldom longer than longestWord, so a body with fewer breaks is not made of them.
	longestWord = 10
	// leastVariety tells a key from a placeholder such as "ghp_xxxxxxxx".
	leastVariety = 8
	// longestGap bounds the separators between two characters of a key, and so the time to look.
	longestGap = 8
	// These are the least of [percentMixed] in a body. Random base62 has 62, and Title Case 33.
	mixedWhenWhole     = 15
	mixedAfterTelltale = 30
	mixedOtherwise     = 45
)

// isAt reports whether such a key starts at text[at]. Separators may stand between any of its characters.
func (p prefixed) isAt(text []byte, at int) bool {
	if len(p.prefix) < shortPrefix && at > 0 && ascii.IsAlphanumeric(text[at-1]) {
		return false
	}
	rest, isPrefixBroken, found := cutPrefix(text[at:], p.prefix)
	if !found {
		return false
	}
	body, breaks := p.bodyOf(rest)
	isWhole, isTelltale := breaks == 0 && !isPrefixBroken, len(p.prefix) >= telltalePrefix
	switch {
	case len(body) < p.length || variety(body) < leastVariety:
		return false
	case p.isHex: // any id looks like it, so "sk-<uuid>" is none
		return isTelltale || ascii.IsAlphanumeric(rest[0]) && (isWhole || len(p.prefix) >= shortPrefix)
	case isTelltale:
		return breaks*longestWord < len(body) || percentMixed(body) >= mixedAfterTelltale
	case isWhole:
		return percentMixed(body) >= mixedWhenWhole
	}
	return percentMixed(body) >= mixedOtherwise
}

func cutPrefix(text []byte, prefix string) (rest []byte, isBroken, found bool) {
	for gap := 0; prefix != ""; text = text[1:] {
		switch {
		case len(text) == 0:
			return nil, false, false
		case text[0] == prefix[0]:
			prefix, gap = prefix[1:], 0
		case ascii.IsAlphanumeric(text[0]) || gap == longestGap:
			return nil, false, false
		default:
			isBroken, gap = true, gap+1
		}
	}
	return text, isBroken, true
}

// bodyOf returns up to s.length of the letters and digits that text starts with,
// and how many times separators break them up.
func (s *shape) bodyOf(text []byte) (body []byte, breaks int) {
	gap := 0
	for _, c := range text {
		switch {
		case len(body) == s.length, gap > longestGap, s.isHex && ascii.IsAlphanumeric(c) && hexDigit(c) < 0:
			return body, breaks
		case !ascii.IsAlphanumeric(c):
			gap++
		default:
			if gap > 0 && len(body) > 0 {
				breaks++
			}
			body, gap = append(body, c), 0
		}
	}
	return body, breaks
}

func variety(text []byte) (distinct int) {
	var seen [256]bool
	for _, c := range text {
		if !seen[c] {
			seen[c], distinct = true, distinct+1
		}
	}
	return distinct
}

// percentMixed is how often a character is of another class than the one before:
// digit, lower case or upper case. It is 100 for "a1B2" and 0 for "harbour".
func percentMixed(text []byte) int {
	changes := 0
	for i := 1; i < len(text); i++ {
		if ascii.IsDigit(text[i]) != ascii.IsDigit(text[i-1]) || ascii.IsUpper(text[i]) != ascii.IsUpper(text[i-1]) {
			changes++
		}
	}
	return changes * 100 / max(len(text)-1, 1)
}
