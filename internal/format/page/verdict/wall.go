package verdict

import (
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/safefetch/safefetch/internal/ascii"
	"github.com/safefetch/safefetch/internal/format/page/tree"
)

// MaxWallChars is the most visible text that a wall has. A longer page is never one.
const MaxWallChars = 2000

const (
	// A page with a vendor's challenge markup is a wall if it says under challengeBytes, and a refusal
	// with a wall's title is one if it says under blockPageBytes.
	challengeBytes, blockPageBytes = 250, 500
	// A script of appBytes or more is an app, which may well hold the code to show a challenge.
	appBytes        = 32 << 10
	maxHeadingBytes = 100
)

// IsWall reports whether a short page, pruned to what is visible, is a bot check
// or a block page. title is its title element. If refused is set, the server has
// already said that this is not the page, and less evidence will do.
//
// Words alone are weak evidence, because a page may be about such walls, and so
// are the scripts of bot detection, which guard ordinary pages too.
func IsWall(t *tree.Tree, title string, refused bool) bool {
	text := normal(tree.Text(t.Body, utf8.UTFMax*MaxWallChars))
	parts := readParts(t)
	switch {
	case parts.challenge && (refused || len(text) < challengeBytes || demands(text)):
		return true
	case parts.detector && text == "" && (refused || !parts.container):
		return true
	case normal(title) == "access denied" && ascii.ContainsAny(text, "reference #", "edgesuite.net"): // Akamai
		return true
	}
	headed := isWallHeading(title) || isWallHeading(parts.heading)
	widget := parts.captcha && !parts.fields
	if refused {
		return demands(text) || headed && len(text) < blockPageBytes || widget
	}
	if parts.article {
		return false
	}
	// An article may be called "Are you a robot?" in both its title and its heading. Only a wall has two
	// different such phrases: <title>Just a moment...</title> and <h1>Verify you are human</h1>.
	twice := isWallHeading(title) && isWallHeading(parts.heading) && !strings.HasPrefix(normal(title), normal(parts.heading))
	isBare := headed && text == "" // <title>Just a moment...</title>, and a script
	hasTwoSigns := headed && widget || demands(text) && (headed || widget)
	return twice || isBare || hasTwoSigns
}

// normal puts text in lower case, with one kind of apostrophe and no closing punctuation.
func normal(text string) string {
	return strings.TrimRight(strings.ReplaceAll(strings.ToLower(text), "’", "'"), ".…!? ")
}

// isWallHeading reports whether a title or heading, as a whole, is one that walls use.
func isWallHeading(heading string) bool {
	heading, _, _ = strings.Cut(normal(heading), " | ")
	if strings.HasPrefix(heading, "checking your browser before") {
		return true
	}
	switch normal(heading) {
	case "just a moment", "attention required", "checking your browser", "one more step", "one moment, please", "security check",
		"security checkpoint", "vercel security checkpoint", "security verification", "human verification", "bot verification",
		"verification required", "verify you are human", "please verify you are a human", "verifying you are human",
		"are you a robot", "are you a human", "are you human", "robot check", "robot or human", "captcha", "ddos-guard",
		"pardon our interruption", "access to this page has been denied", "sorry, you have been blocked", "you have been blocked",
		"making sure you're not a bot", "client challenge", "request rejected", "let's confirm you are human",
		"nur einen moment", "einen moment bitte", "un instant", "un momento", //nolint:misspell // Spanish
		"请稍候", "安全验证", "百度安全验证", "人机验证", "вы не робот":
		return true
	}
	return false
}

// demands reports whether text asks a visitor to prove to be human, or turns one away as a bot.
func demands(text string) bool {
	return ascii.ContainsAny(text,
		"verify you are human", "verify you are a human", "verify that you are human", "verify that you are a human",
		"verifying you are human",
		"verify you're human", "confirm you are human", "confirm you are a human", "confirm that you're human", "prove you are human",
		"you are not a robot", "you're not a robot", "you are not a bot", "you're not a bot", "think you were a bot",
		"checking your browser", "verifying your browser", "checking if the site connection is secure", "your request is being verified",
		"enable javascript and cookies to continue", "please enable js and disable any ad blocker",
		"unusual traffic from your computer network", "enter the characters you see below", "complete the security check",
		"complete the captcha", "solve the captcha", "press & hold to confirm", "incapsula incident id", "using automation tools",
		"security service to protect itself from online attacks", "the requested url was rejected. please consult with your administrator",
		"blocked by network security", "sucuri website firewall", "dass sie ein mensch sind", "kein roboter", "que vous êtes humain",
		"que eres un ser humano", "请完成安全验证", "请完成下方验证", "вы не робот")
}

// parts is what a short page is built from.
type parts struct {
	// challenge is markup that only a vendor's challenge page has, and detector
	// a script that the vendor also puts on the pages that it lets through.
	challenge, detector bool
	// captcha is a widget, and fields says that it guards a form for something else.
	captcha, fields    bool
	article, container bool
	heading            string
}

func readParts(t *tree.Tree) (p parts) {
	for _, n := range t.Notes {
		if n.DataAtom == atom.Script {
			p.readCode(tree.Attr(n, "id") + " " + tree.Attr(n, "src"))
			if code := tree.RawText(n); len(code) < appBytes {
				p.readCode(code)
			}
		}
	}
	for n := t.Body; n != nil; n = tree.Next(n, t.Body) {
		if n.Type != html.ElementNode {
			continue
		}
		id := tree.Attr(n, "id")
		p.captcha = p.captcha || ascii.ContainsAny(strings.ToLower(id+" "+tree.Attr(n, "class")), "captcha", "cf-turnstile", "geetest")
		p.challenge = p.challenge || id == "px-captcha" || id == "sec-if-cpt-container" || id == "cf-challenge-running"
		switch n.DataAtom {
		case atom.Iframe:
			source := tree.Attr(n, "src")
			p.challenge = p.challenge || ascii.ContainsAny(source, "captcha-delivery.com", "_Incapsula_Resource")
			p.captcha = p.captcha || strings.Contains(source, "captcha")
		case atom.Form:
			p.challenge = p.challenge || ascii.ContainsAny(tree.Attr(n, "action"), "/errors/validateCaptcha", "__cf_chl_", "/checkcaptcha")
		case atom.Textarea:
			p.fields = p.fields || !strings.Contains(tree.Attr(n, "name"), "captcha")
		case atom.Input:
			p.fields = p.fields || slices.Contains([]string{"email", "password", "tel"}, tree.Attr(n, "type"))
		case atom.Article, atom.Nav:
			p.article = true
		case atom.Div:
			p.container = true
		case atom.H1, atom.H2:
			if p.heading == "" {
				p.heading = tree.Text(n, maxHeadingBytes)
			}
		}
	}
	return p
}

func (p *parts) readCode(code string) {
	p.challenge = p.challenge || ascii.ContainsAny(code,
		"_cf_chl_opt", "/orchestrate/chl_page/", "/orchestrate/managed/", "/orchestrate/jsch/", // Cloudflare
		"captcha-delivery.com",                       // DataDome
		"captcha.px-cdn.net", "captcha.px-cloud.net", // PerimeterX
		"window.gokuProps", "AwsWafIntegration.checkForceRefresh", // AWS WAF
		"anubis_challenge", "/_sec/cp_challenge/", // Anubis, Akamai
		"/.well-known/ddos-guard/js-challenge", "sucuri_cloudproxy_js", // DDoS-Guard, Sucuri
	)
	p.detector = p.detector || ascii.ContainsAny(code, "_Incapsula_Resource", "KPSDK", "awswaf.com", "/_fs-ch-", `window["bobcmn"]`)
}
