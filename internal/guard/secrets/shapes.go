package secrets

import "sync"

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

func shapes() []shape {
	github := []string{"github.com", "api.github.com", "uploads.github.com", "raw.githubusercontent.com"}
	google := []string{"*.googleapis.com", "www.google.com", "maps.google.com"}
	return []shape{
		{kind: "a private key", length: 40, prefixes: []string{
			"PRIVATEKEY-----", "PRIVATEKEYBLOCK-----", "AGE-SECRET-KEY-1",
			// How the base64 of OpenSSH, PKCS #8, PKCS #1 and SEC 1 keys starts, for one sent without its header.
			"b3BlbnNzaC1rZXktdjE", "IBADANBgkqhkiG9w0BAQEFAAS", "MC4CAQAwBQYDK2VwBCIEI", "MIGHAgEAMBMGByqGSM49", "IBAAKCAQEA", "IBAAKCAgEA", "MHcCAQEEI",
		}},
		{kind: "a GitHub token", prefixes: []string{"ghp_", "gho_", "ghu_", "ghs_", "ghr_", "github_pat_"}, length: 36, issuers: github},
		{kind: "a GitLab token", prefixes: []string{"glpat-", "gldt-", "glrt-", "glptt-", "gloas-"}, length: 16, issuers: []string{"gitlab.com"}},
		{kind: "an Anthropic key", prefixes: []string{"sk-ant-"}, length: 60, issuers: []string{"api.anthropic.com"}},
		{kind: "an OpenAI key", prefixes: []string{"sk-proj-", "sk-svcacct-", "sk-admin-"}, length: 40, issuers: []string{"api.openai.com"}},
		{kind: "an OpenRouter key", prefixes: []string{"sk-or-v1-"}, length: 64, isHex: true, issuers: []string{"openrouter.ai"}},
		{kind: "a model provider's key", prefixes: []string{"sk-"}, length: 48, issuers: []string{"api.openai.com"}},
		{kind: "a model provider's key", prefixes: []string{"sk-"}, length: 32, isHex: true, issuers: []string{"api.deepseek.com"}},
		{kind: "a Hugging Face token", prefixes: []string{"hf_"}, length: 34, issuers: []string{"huggingface.co"}},
		{kind: "a Groq key", prefixes: []string{"gsk_"}, length: 48, issuers: []string{"api.groq.com"}},
		{kind: "an xAI key", prefixes: []string{"xai-"}, length: 72, issuers: []string{"api.x.ai"}},
		{kind: "a Perplexity key", prefixes: []string{"pplx-"}, length: 48, issuers: []string{"api.perplexity.ai"}},
		{kind: "a Replicate token", prefixes: []string{"r8_"}, length: 37, issuers: []string{"api.replicate.com"}},
		{kind: "a Google API key", prefixes: []string{"AIzaSy"}, length: 28, issuers: google},
		{kind: "a Google OAuth secret", prefixes: []string{"GOCSPX-"}, length: 24, issuers: google},
		{kind: "a Google OAuth token", prefixes: []string{"ya29."}, length: 60, issuers: google},
		{kind: "an AWS secret key", length: 34, prefixes: []string{"aws_secret_access_key", "AWS_SECRET_ACCESS_KEY", "SecretAccessKey"}},
		{kind: "an Azure storage key", prefixes: []string{"AccountKey="}, length: 76},
		{kind: "a Stripe secret key", length: 24, issuers: []string{"api.stripe.com"},
			prefixes: []string{"sk_live_", "rk_live_", "sk_test_", "rk_test_", "whsec_"}},
		{kind: "a Slack token", prefixes: []string{"xoxb-", "xoxp-", "xoxa-", "xoxr-", "xoxe-", "xapp-1-"}, length: 40, issuers: []string{"slack.com"}},
		{kind: "a Slack webhook", prefixes: []string{"hooks.slack.com/services/T"}, length: 40, issuers: []string{"hooks.slack.com"}},
		{kind: "an npm token", prefixes: []string{"npm_"}, length: 36},
		{kind: "a PyPI token", prefixes: []string{"pypi-AgE"}, length: 50},
		{kind: "a RubyGems key", prefixes: []string{"rubygems_"}, length: 48, isHex: true},
		{kind: "a Docker token", prefixes: []string{"dckr_pat_", "dckr_oat_"}, length: 22},
		{kind: "a SendGrid key", prefixes: []string{"SG."}, length: 56, issuers: []string{"api.sendgrid.com"}},
		{kind: "a Shopify token", prefixes: []string{"shpat_", "shpca_", "shppa_", "shpss_"}, length: 32, isHex: true},
		{kind: "a DigitalOcean token", length: 64, isHex: true, issuers: []string{"api.digitalocean.com"},
			prefixes: []string{"dop_v1_", "doo_v1_", "dor_v1_"}},
		{kind: "a Databricks token", prefixes: []string{"dapi"}, length: 32, isHex: true},
		{kind: "a Vault token", prefixes: []string{"hvs.", "hvb."}, length: 24},
		{kind: "a Terraform token", prefixes: []string{".atlasv1."}, length: 56, issuers: []string{"app.terraform.io"}},
		{kind: "an Atlassian token", prefixes: []string{"ATATT3"}, length: 100, issuers: []string{"api.atlassian.com"}},
		{kind: "a Linear key", prefixes: []string{"lin_api_"}, length: 40, issuers: []string{"api.linear.app"}},
		{kind: "a Notion token", prefixes: []string{"ntn_"}, length: 46, issuers: []string{"api.notion.com"}},
		{kind: "a Postman key", prefixes: []string{"PMAK-"}, length: 58, isHex: true, issuers: []string{"api.getpostman.com"}},
		{kind: "a Grafana token", prefixes: []string{"glsa_", "glc_"}, length: 32},
		{kind: "a Sentry token", prefixes: []string{"sntrys_", "sntryu_"}, length: 60, issuers: []string{"sentry.io"}},
		{kind: "a Supabase secret", prefixes: []string{"sb_secret_", "sbp_"}, length: 26, issuers: []string{"api.supabase.com"}},
		{kind: "a Tailscale key", prefixes: []string{"tskey-"}, length: 40, issuers: []string{"api.tailscale.com"}},
		{kind: "a 1Password token", prefixes: []string{"ops_eyJ"}, length: 100},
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
				break // the more exact prefixes come first: "sk-ant-" before "sk-"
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
	if len(p.prefix) < shortPrefix && at > 0 && isAlphanumeric(text[at-1]) {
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
		return isTelltale || isAlphanumeric(rest[0]) && (isWhole || len(p.prefix) >= shortPrefix)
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
		case isAlphanumeric(text[0]) || gap == longestGap:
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
		case len(body) == s.length, gap > longestGap, s.isHex && isAlphanumeric(c) && hexDigit(c) < 0:
			return body, breaks
		case !isAlphanumeric(c):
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
		if isDigit(text[i]) != isDigit(text[i-1]) || isUpper(text[i]) != isUpper(text[i-1]) {
			changes++
		}
	}
	return changes * 100 / max(len(text)-1, 1)
}
