package meta

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	lexer "github.com/tdewolff/parse/v2/json"
)

// linkedData is what a page's JSON-LD says. Apart from types and published, its
// strings are still JSON, because few of them are ever used.
type linkedData struct {
	types               []string
	headline, published ranked
	site, articleBody   string
	// credited are the authors' names, or the ids under which names has them.
	credited   []string
	authorRank int
	names      map[string]string
	// recipe has the ingredients and steps.
	recipe []string
}

// thing is an open JSON object or array.
type thing struct {
	// role is the key under which it, or the array that it is in, stands.
	role                                      string
	kind, id, name, headline, published, body string
	authors                                   []string
}

// Limits on what is remembered of one page's JSON-LD.
const maxThingDepth, maxTypes, maxAuthors, maxNames = 32, 64, 10, 256

const maxRecipeLines, maxRecipeLine = 200, 4 << 10

// maxScript is how much of one script is read.
const maxScript = 2 << 20

// read takes what it can from a script, and stops at the first fault in it.
func (d *linkedData) read(script string) {
	parser := newLinkedParser(script)
	open := make([]thing, 1, 8)
	var key string
	for len(open) < maxThingDepth {
		top, state := &open[len(open)-1], parser.State()
		if state == lexer.ArrayState {
			key = top.role
		}
		switch grammar, token := parser.Next(); grammar {
		case lexer.StartObjectGrammar, lexer.StartArrayGrammar:
			open = append(open, thing{role: key})
		case lexer.EndObjectGrammar, lexer.EndArrayGrammar:
			open = d.close(open)
			if len(open) == 1 {
				return
			}
		case lexer.StringGrammar:
			if state == lexer.ObjectKeyState {
				key = knownKey(token)
			} else if isInRecipe(open, key) {
				if len(d.recipe) < maxRecipeLines {
					d.recipe = append(d.recipe, string(token[:min(len(token)-1, maxRecipeLine)])+`"`)
				}
			} else if key != "other" && key != "text" {
				d.set(top, key, string(token))
			}
		case lexer.ErrorGrammar:
			for len(open) > 1 {
				open = d.close(open)
			}
			return
		}
	}
}

func knownKey(quoted []byte) string {
	for _, key := range [...]string{"@type", "@id", "name", "headline", "datePublished", "dateCreated", "uploadDate", "datePosted",
		"articleBody", "author", "@graph", "mainEntity", "recipeIngredient", "recipeInstructions", "text"} {
		if len(quoted) == len(key)+2 && string(quoted[1:len(quoted)-1]) == key {
			return key
		}
	}
	return "other"
}

func isInRecipe(open []thing, key string) bool {
	return key == "recipeIngredient" || key == "recipeInstructions" ||
		key == "text" && slices.ContainsFunc(open, func(o thing) bool { return o.role == "recipeInstructions" })
}

func (d *linkedData) set(t *thing, key, value string) {
	switch key {
	case "@type":
		kind := strings.Trim(value[strings.LastIndexAny(value, "/:")+1:], `"`)
		if len(d.types) < maxTypes && !slices.Contains(d.types, kind) {
			d.types = append(d.types, kind)
		}
		if t.kind == "" || kindRank(kind) < kindRank(t.kind) {
			t.kind = kind
		}
	case "@id":
		t.id = value
	case "name":
		t.name = value
	case "headline":
		t.headline = value
	case "datePublished":
		t.published = value
	case "dateCreated", "uploadDate", "datePosted":
		t.published = cmp.Or(t.published, value)
	case "articleBody":
		t.body = value
	case "author":
		t.credit(value)
	}
}

func (t *thing) credit(authors ...string) {
	for _, author := range authors {
		if author != "" && len(t.authors) < maxAuthors {
			t.authors = append(t.authors, author)
		}
	}
}

// close ends the innermost thing and hands what it held to its parent or to d.
func (d *linkedData) close(open []thing) []thing {
	t, outer := &open[len(open)-1], open[:len(open)-1]
	parent := &outer[len(outer)-1]
	if t.id != "" && t.name != "" && len(d.names) < maxNames {
		if d.names == nil {
			d.names = map[string]string{}
		}
		d.names[t.id] = t.name
	}
	switch t.role {
	case "@type":
		parent.kind = t.kind
	case "author":
		parent.credit(cmp.Or(t.name, t.id))
		parent.credit(t.authors...)
	}
	// A comment, a review or a teaser has an author and a date too, but not the page's.
	if slices.ContainsFunc(open, func(o thing) bool { return o.role != "" && o.role != "@graph" && o.role != "mainEntity" }) {
		return outer
	}
	if t.kind == "WebSite" {
		d.site = t.name
	}
	rank := kindRank(t.kind)
	if rank == notThePage {
		return outer
	}
	d.headline.offer(t.headline, rank)
	d.published.offer(FindDate(unquote(t.published)), rank)
	if len(t.authors) > 0 && (d.credited == nil || rank < d.authorRank) {
		d.credited, d.authorRank = t.authors, rank
	}
	if len(t.body) > len(d.articleBody) {
		d.articleBody = t.body
	}
	return outer
}

const notThePage = 3

// kindRank says how surely a thing of this type is the page's own content: 0 is best.
func kindRank(kind string) int {
	switch {
	case strings.HasSuffix(kind, "Article"), strings.HasSuffix(kind, "Posting"), kind == "Report", kind == "Recipe", kind == "Question":
		return 0
	case strings.HasSuffix(kind, "Page"), kind == "HowTo", kind == "CreativeWork", kind == "Blog", kind == "":
		return 1
	case kind == "Review", kind == "VideoObject", kind == "PodcastEpisode", kind == "Book", kind == "Dataset":
		return 2
	}
	return notThePage
}

func (d *linkedData) author() string {
	var names []string
	for _, credited := range d.credited {
		name := personName(plain(unquote(cmp.Or(d.names[credited], credited))))
		if name != "" && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return strings.Join(names, ", ")
}

// unquote decodes a JSON string. Sites often leave raw line breaks and tabs in one.
func unquote(quoted string) (text string) {
	if len(quoted) >= len(`""`) && !strings.ContainsAny(quoted, "\\\n\t") {
		return quoted[1 : len(quoted)-1]
	}
	quoted = strings.ReplaceAll(strings.ReplaceAll(quoted, "\n", `\n`), "\t", " ")
	if quoted == "" || json.Unmarshal([]byte(quoted), &text) != nil {
		return ""
	}
	return text
}
