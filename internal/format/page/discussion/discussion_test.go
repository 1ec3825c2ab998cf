package discussion_test

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/safefetch/safefetch/internal/document"
	"github.com/safefetch/safefetch/internal/format/page"
	"github.com/safefetch/safefetch/internal/format/page/discussion"
	"github.com/safefetch/safefetch/internal/format/page/meta"
	"github.com/safefetch/safefetch/internal/format/page/tree"
)

const (
	question = "The gate stalls at the same height on every frosty night, and the breaker trips before it has moved."
	answer   = "A heater strip along the guide rails keeps the ice from forming, and costs little to run."
	top      = `<title>Frozen gates | Harbour</title><nav><a href=/>Home</a> <a href=/help>Help</a></nav><h1>Frozen gates</h1>`
)

func convert(t testing.TB, src string, full bool) *document.Document {
	t.Helper()
	p, err := page.Convert(context.Background(), []byte(src), page.Options{URL: "https://harbour.example/t/7", Full: full, Links: false})
	if err != nil {
		t.Fatal(err)
	}
	return p.Document
}

// lines drops the blank lines.
func lines(markdown string) string {
	return strings.Join(strings.FieldsFunc(markdown, func(r rune) bool { return r == '\n' }), "\n")
}

func fill(template, name, date, text string) string {
	return strings.NewReplacer("NAME", name, "DATE", date, "TEXT", text).Replace(template)
}

func threePosts(template string) string {
	return fill(template, "marit", "4 March 2026", question) + fill(template, "osric", "5 March 2026", answer) +
		fill(template, "ulla", "6 March 2026", "Same.")
}

func TestEveryBuildGivesTheSameThread(t *testing.T) {
	want := "# Frozen gates\n## marit · 4 March 2026\n" + question + "\n## osric · 5 March 2026\n" + answer + "\n## ulla · 6 March 2026\nSame."
	for name, posts := range map[string]string{
		"statistics first": threePosts(`<div class="post has-profile"><dl class=postprofile><dt><a href="member.php?u=7">NAME</a>
			<dd class=rank>Senior Member<dd><b>Joined:</b> 9 May 2011</dl><div><h3><a href=#p>Re: Frozen gates</a></h3><p class=author>DATE
			<div class=content>TEXT</div><div class=signature>NAME has kept the east lock for thirty years, and is glad to show visitors round.</div>
			<ul class=post-buttons><li><a href=/q>Quote</a></ul></div></div>`),
		"two rows for a post": "<table>" + threePosts(`<tr><td><a class=user href=/NAME>NAME</a> <span>DATE</span><tr><td><div>TEXT</div>`) + "</table>",
		"name after the text": "<ol>" + threePosts(`<li class=reply><span>TEXT</span> – <a href=/users/NAME>NAME</a> <time>DATE</time>`) + "</ol>",
		"no class says anything": threePosts(`<div class="k3x"><div class="a9"><a href="/@NAME"><span>NAME</span></a><span>DATE</span></div>
			<div class="zq"><p>TEXT</p></div><div class="f1"><button>Reply</button></div></div>`),
		"a name that nothing points out": threePosts(`<div class=blockpost><h2><a href=#p>DATE</a></h2><dl><dt><strong>NAME</strong>
			<dd class=usertitle><strong>Member</strong></dl><div class=postmsg><p>TEXT</div></div>`),
		"text in a blockquote": threePosts(`<article class=message><b class=username>NAME</b><time>DATE</time>
			<div class=content><blockquote class=postcontent>TEXT</blockquote></div></article>`),
		"a hidden copy": threePosts(`<div class=comment><div><a class=author href=/NAME>NAME</a> commented <relative-time>DATE</relative-time></div>
			<div class=comment-body><div class=markup><p>TEXT</div><div class="raw-content tw-hidden">TEXT</div></div></div>`),
	} {
		doc := convert(t, `<meta name=author content=owner>`+top+posts, false)
		if got := lines(doc.Markdown); got != want || doc.Author != "marit" || doc.Published != "2026-03-04" {
			t.Errorf("%s: by %q on %q:\n%s", name, doc.Author, doc.Published, got)
		}
	}
}

func TestARemarkUnderCodeIsKeptOnce(t *testing.T) {
	const (
		head   = `<div class=comment-header><a class=author href=/NAME>NAME</a> commented <time>DATE</time></div>`
		remark = `<div class="text comment-content"><div class=markup>TEXT</div><div class="raw-content tw-hidden">TEXT</div></div>`
		code   = "if level > 3: check(rails, before=opening, every=10)"
	)
	posts := threePosts(`<div class=comment>` + head + `<div class=text>TEXT</div></div>`)
	review := fill(`<div class=comment><div class=text><pre>`+code+`</pre></div><div>`+head+remark+`</div></div>`, "bo", "7 March 2026", "Why ten?")
	got := lines(convert(t, top+posts+review, false).Markdown)
	if want := "Same.\n## bo · 7 March 2026\n```\n" + code + "\n```\nWhy ten?"; !strings.HasSuffix(got, want) {
		t.Errorf("got:\n%s", got)
	}
}

func TestShapes(t *testing.T) {
	const (
		comment = `<li class=comment><span class=comment-text>TEXT</span> <a href=/users/NAME>NAME</a> <time>DATE</time>`
		voted   = `<div class=vote-count>%d</div><div class="accepted-mark d-none"></div><div class=post-text><p>TEXT</div>%s
			<div class=user-info><span>edited <time>1 May 2026</time></span><a href=/users/ed>ed</a></div>
			<div class=user-info><time>DATE</time><a href=/users/NAME>NAME</a><span class=reputation-score>2,310</span></div>`
		reply = `<div class=comment><div><a href=/u/NAME>NAME</a> <time datetime=DATE>2 days ago</time></div><div class=md>TEXT</div>`
		row   = `<tr class=comment><td indent=%d><td><div><a href="user?id=NAME">NAME</a> <span>DATE</span></div><div class=text>TEXT</div>`
		issue = `<div class=issue-state>Closed</div><div class=timeline><div class="timeline-item comment"><a class=author href=/marit>marit</a>
			<time>2026-03-04</time><div class=comment-body><h1>Steps</h1><p>` + question + `</div></div>
			<div class="timeline-item event"><a class=author href=/ulla>ulla</a> closed this <time>2026-03-05</time></div></div>
			<aside><div class=menu><a href="/issues?labels=2">wontfix</a></div><div><a href="/issues?labels=1">bug</a></div></aside>`
	)
	for name, c := range map[string]struct{ src, want string }{
		"question": {
			`<div class=question>` + fill(fmt.Sprintf(voted, 1, `<a href=/questions/tagged/ice>ice</a>`), "marit", "4 March 2026", question) +
				`</div><div class="answer accepted-answer">` + fill(fmt.Sprintf(voted, 417, ""), "osric", "5 March 2026", answer) +
				"<ul>" + fill(comment, "ulla", "7 March 2026", "Not since version 3.") + `</ul></div><div class=answer>` +
				fill(fmt.Sprintf(voted, -23, ""), "bo", "6 March 2026", "Hit it.") + "</div>",
			"Labels: ice\n## marit · 4 March 2026 · 1 vote\n" + question + "\n## osric · 5 March 2026 · 417 votes · accepted\n" + answer +
				"\n### ulla · 7 March 2026 · reply to osric\nNot since version 3.\n## bo · 6 March 2026 · -23 votes\nHit it.",
		},
		"nested replies": {
			fill(reply, "marit", "2026-03-04", question) + fill(reply, "osric", "2026-03-05", answer) + "</div></div>" +
				fill(reply, "ulla · accepted", "2026-03-06", "No.") + "</div>",
			"## marit · 2026-03-04\n" + question + "\n### osric · 2026-03-05 · reply to marit\n" + answer + "\n## ulla accepted · 2026-03-06\nNo.",
		},
		"indented replies to a link": {
			`<div><span class=score>212 points</span> by <a href="user?id=bo">bo</a> <span>5 hours ago</span></div><table>` +
				fill(fmt.Sprintf(row, 0), "marit", "2 hours ago", question) + fill(fmt.Sprintf(row, 1), "osric", "1 hour ago", answer) + "</table>",
			"## bo · 5 hours ago · 212 points\n## marit · 2 hours ago\n" + question + "\n### osric · 1 hour ago · reply to marit\n" + answer,
		},
		"paragraphs with no box, and a date among them": {
			strings.Repeat(`<div><a href=/u/bo>bo</a><p>Born:<p>9 May 1990<p>`+question+`<p>Thanks.</p><small class=date>4 March 2026</small></div>`, 2),
			strings.TrimSpace(strings.Repeat("## bo · 4 March 2026\nBorn:\n9 May 1990\n"+question+"\nThanks.\n", 2)),
		},
		"unanswered issue": {issue, "State: Closed · Labels: bug\n## marit · 2026-03-04\n### Steps\n" + question + "\nulla closed this 2026-03-05"},
	} {
		if got := lines(convert(t, top+c.src, false).Markdown); !strings.HasPrefix(got+"\n", "# Frozen gates\n"+c.want+"\n") {
			t.Errorf("%s:\n%s", name, got)
		}
	}
}

func TestCommentsUnderAnArticleAreNamedAndLeftOut(t *testing.T) {
	src := `<meta property=og:type content=article>` + top + "<article>" + strings.Repeat("<p>"+strings.Repeat("The pumps were rebuilt last spring. ", 9), 6) +
		"</article><div id=comments><h2>Readers say</h2><ol>" +
		threePosts(`<li class=comment><cite class=fn>NAME</cite> <time>DATE</time><div class=comment-content><p>TEXT</div>`) + "</ol></div>"
	if doc := convert(t, src, false); strings.Contains(doc.Markdown, answer) || len(doc.OmittedParts) != 1 || doc.Author != "" {
		t.Errorf("by %q, without %v:\n%s", doc.Author, doc.OmittedParts, doc.Markdown)
	}
	if full := convert(t, src, true).Markdown; !strings.Contains(full, "## osric · 5 March 2026") {
		t.Error(full)
	}
}

func rewrite(ctx context.Context, t testing.TB, src string) (found discussion.Found, before, after string, err error) {
	parsed, err := tree.ParseWithin(t.Context(), new(tree.Budget), []byte(src))
	if err != nil {
		t.Skip(err)
	}
	defer parsed.Release()
	before = tree.Text(parsed.Body, 1<<24)
	found, err = discussion.Rewrite(ctx, parsed.Body, meta.Read(parsed))
	return found, before, tree.Text(parsed.Body, 1<<24), err
}

func TestOtherRecordsAreNoPosts(t *testing.T) {
	for name, records := range map[string]string{
		"teasers": threePosts(`<article class=post><h2><a href=/NAME/1>What NAME learnt about ice</a></h2>
			<a class=author href=/author/NAME>NAME</a> <time>DATE</time><p>TEXT</article>`),
		"list of threads": threePosts(`<div class=topic><a href=/t/1>A thread by NAME</a> <a href=/u/NAME>NAME</a> <time>DATE</time></div>`),
		"reviews":         threePosts(`<div class=review><b class=author>NAME</b><time>DATE</time><p>TEXT</div>`),
		"changes":         threePosts(`<section><h2>DATE</h2><p>TEXT</section>`),
	} {
		if found, _, _, err := rewrite(t.Context(), t, top+records); err != nil || found.Kept != nil {
			t.Errorf("%s: %d kept, %v", name, len(found.Kept), err)
		}
	}
}

const simplePost = `<div class=post><a href=/u/NAME>NAME</a><time>DATE</time><div class=content>TEXT</div></div>`

func TestStopsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, _, _, err := rewrite(ctx, t, top+threePosts(simplePost)); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

// checkLosesNothing reports whether posts were found, and fails unless all the text is still there in its order.
func checkLosesNothing(t *testing.T, src string) bool {
	found, before, after, err := rewrite(t.Context(), t, src)
	if err != nil {
		t.Fatal(err)
	}
	for _, r := range strings.ReplaceAll(before, " ", "") {
		var kept bool
		if _, after, kept = strings.Cut(after, string(r)); !kept {
			t.Fatalf("text was lost from %s", src)
		}
	}
	return found.Kept != nil
}

func TestTangledMarkupLosesNothing(t *testing.T) {
	pieces := []string{"<div class=post>", "<div class=comment>", "<li class=reply>", "<div class=comment-body>", "</div>", "</div>", "<p>", "<tr><td>",
		"<table>", "<h1>Frozen gates</h1>", "<b class=title>", "<a href=/u/bo>bo</a>", "<time>4 March 2026</time>", answer, "<div class=signature>",
		"<div class=event>", "<i class=state>Open</i>", "<blockquote>", fill(simplePost, "ulla", "5 May 2026", question)}
	random, threads := rand.New(rand.NewPCG(1, 2)), 0
	for range 1500 {
		src := "<title>Frozen gates</title>"
		for range random.IntN(40) {
			src += pieces[random.IntN(len(pieces))]
		}
		if checkLosesNothing(t, src) {
			threads++
		}
	}
	if threads < 100 {
		t.Errorf("only %d pages had posts", threads)
	}
}

func FuzzRewrite(f *testing.F) {
	f.Add(top + threePosts(simplePost))
	f.Fuzz(func(t *testing.T, src string) {
		if utf8.ValidString(src) {
			checkLosesNothing(t, src)
		}
	})
}

// BenchmarkRewrite should show the same speed at each size.
func BenchmarkRewrite(b *testing.B) {
	for _, posts := range []int{300, 30_000} {
		src := top + strings.Repeat(threePosts(simplePost), posts/3)
		b.Run(fmt.Sprint(posts), func(b *testing.B) {
			b.SetBytes(int64(len(src)))
			for b.Loop() {
				convert(b, src, false)
			}
		})
	}
}
