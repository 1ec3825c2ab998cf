package markup

import (
	"path"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/safefetch/safefetch/internal/ascii"
	"github.com/safefetch/safefetch/internal/format/page/tree"
)

// language returns the language of a listing, or "". Highlighters name it on the
// code element, on the pre, or on one of the wrappers around them.
func language(listing *html.Node) string {
	const closeWrappers = 3
	n := listing
	if code := find(listing, nearby, func(n *html.Node) bool { return n.DataAtom == atom.Code }); code != nil {
		n = code
	}
	for steps := 0; n != nil && n.DataAtom != atom.Body && steps < nearby; n, steps = n.Parent, steps+1 {
		own := n == listing || n.DataAtom == atom.Code || isPre(n)
		switch name := strings.ToLower(namedLanguage(n, own)); name {
		case "":
		case "none", "default", "auto", "text", "txt", "plain", "plaintext", "nohighlight", "undefined", "null", "fallback", "generic":
			return ""
		default:
			// Far from the code, "lang-en" is as likely as "lang-go".
			mayBeLocale := len(name) <= len("en") || strings.Contains(name, "-")
			if own || isLanguageName(name) || steps <= closeWrappers && !mayBeLocale && isCodeWrapper(n) {
				return name
			}
		}
	}
	return ""
}

// namedLanguage returns the language that an element names, or "". own says that it is the listing's pre or code element.
func namedLanguage(n *html.Node, own bool) string {
	keys := [...]string{"data-language", "data-lang", "data-code-language", "data-tagsearch-lang", "data-enlighter-language", "language"}
	for _, key := range keys {
		if name := attr(n, key); name != "" {
			return name
		}
	}
	class, bare, previous := attr(n, "class"), "", ""
	isPandoc := own && strings.HasPrefix(class, "sourceCode ") // "sourceCode numberSource elm"
	for name := range tree.Words(class) {
		if previous == "brush:" { // "brush: js;"
			return strings.TrimSuffix(name, ";")
		}
		if language := prefixedLanguage(name, class); language != "" {
			return language
		}
		if isLanguageName(name) && (own || isCodeWrapper(n)) {
			bare = name
		} else if isPandoc && bare == "" && !isOneOf(name, "sourceCode", "numberSource") {
			bare = name
		}
		previous = name
	}
	if name := attr(n, "lang"); bare == "" && own && isLanguageName(name) {
		return name
	}
	return bare
}

// prefixedLanguage returns the language in one name of a class, such as "language-go", or "".
func prefixedLanguage(name, class string) string {
	for _, prefix := range [...]string{
		"language-", "lang-", "lang:", "brush:", "highlight-source-", "highlight-text-", "mw-highlight-lang-", "highlight-", "src-",
	} {
		rest, ok := strings.CutPrefix(name, prefix)
		if !ok || rest == "" {
			continue
		}
		if isSphinx := strings.Contains(class, "notranslate"); prefix == "highlight-" && !isLanguageName(rest) && !isSphinx {
			continue // "highlight-box"
		}
		if strings.HasPrefix(prefix, "highlight-") { // GitHub's "html-basic"
			rest, _, _ = strings.Cut(rest, "-")
		}
		return strings.TrimSuffix(rest, ";")
	}
	return ""
}

func isCodeWrapper(n *html.Node) bool {
	return ascii.ContainsAny(attr(n, "class"), "highlight", "code", "Code", "language-")
}

// isLanguageName knows the common languages, for where a word may or may not name one.
func isLanguageName(word string) bool {
	switch word {
	case "bash", "c", "c#", "c++", "clojure", "cmake", "console", "cpp", "cs", "csharp", "css", "dart", "diff", "dockerfile",
		"elixir", "erlang", "fortran", "go", "golang", "graphql", "groovy", "haskell", "hcl", "html", "http", "ini", "java",
		"javascript", "js", "json", "jsx", "julia", "kotlin", "latex", "lisp", "lua", "makefile", "markdown", "matlab", "nginx",
		"nix", "objc", "ocaml", "perl", "php", "powershell", "py", "pycon", "python", "python3", "r", "rb", "ruby", "rust",
		"scala", "scheme", "scss", "sh", "shell", "sql", "swift", "toml", "ts", "tsx", "typescript", "vue", "xml", "yaml", "yml",
		"zig", "zsh", "vbnet", "objectivec", "fsharp", "protobuf", "gradle", "solidity", "terraform", "x86asm", "coffeescript":
		return true
	}
	return false
}

// fileLanguage returns the language of a source view, by the name of the file in its heading or its URL, or "".
func (c *converter) fileLanguage() string {
	if c.lastHeading != nil {
		name := tree.Text(c.lastHeading, maxToolbar)
		isProduct := strings.HasSuffix(name, ".js") && name[0] >= 'A' && name[0] <= 'Z' // Node.js
		if language := languageOfFile(name); language != "" && !isProduct && !strings.Contains(name, " ") {
			return language
		}
	}
	address, _, _ := strings.Cut(c.pageURL, "?")
	address, _, _ = strings.Cut(address, "#")
	if language := languageOfFile(strings.TrimSuffix(address, ".html")); language != "php" && strings.Count(address, "/") > len("//") {
		return language
	}
	return ""
}

func languageOfFile(name string) string {
	switch extension := strings.TrimPrefix(path.Ext(name), "."); extension {
	case "py":
		return "python"
	case "rs":
		return "rust"
	case "rb":
		return "ruby"
	case "kt":
		return "kotlin"
	case "md":
		return "markdown"
	case "h", "cc", "cxx", "hpp":
		return "cpp"
	default:
		if isLanguageName(extension) {
			return extension
		}
		return ""
	}
}
