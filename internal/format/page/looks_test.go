package page

import "testing"

// look is a page whose facts are in how it is drawn, and its full view.
type look struct{ name, html, want string }

func checkLooks(t *testing.T, looks []look) {
	t.Helper()
	for _, l := range looks {
		if got := convert(t, l.html, Options{Full: true}).Document.Markdown; got != l.want {
			t.Errorf("%s: got %q, want %q", l.name, got, l.want)
		}
	}
}

func TestStruckText(t *testing.T) {
	const line = "{text-decoration:line-through}"
	checkLooks(t, []look{
		{"rule", `<style>.plan .na` + line + `</style><ul class=plan><li>A<li class=na>B</ul><p class=na>C`, "- A\n- ~~B~~\n\nC"},
		{"longhand", `<style>b{text-decoration-line:underline LINE-THROUGH}</style><p><b>$40</b> $30`, "~~$40~~ $30"},
		{"overruled", `<style>p` + line + `.b{text-decoration:none}</style><p>A<p class=b>B<p style="text-decoration:none">C`, "~~A~~\n\nB\n\nC"},
		{"state now", `<style>.t.checked,.t:hover` + line + `</style><p class="t checked">A<p class=t>B`, "~~A~~\n\nB"},
		{"not for this screen", `<style>@media print{p` + line + `}p::before` + line + `</style><p>A`, "A"},
		{"utility classes", `<ul><li class="line-through x">A<li class="hover:line-through">B</ul>` +
			`<p><a class=text-decoration-line-through>C</a>`, "- ~~A~~\n- B\n\n~~C~~"},
		{"blocks", `<div style="text-decoration:line-through"><h2>A</h2><p>B</div><p>C`, "## ~~A~~\n\n~~B~~\n\nC"},
		{"rows and cells", `<table><tr><th>A<th>B<tr class=line-through><td>1<td>2<tr><td class=line-through>3<td>4</table>`,
			"| A | B |\n| --- | --- |\n| ~~1~~ | ~~2~~ |\n| ~~3~~ | 4 |"},
		{"Word", `<p><span style="text-decoration:none;text-line-through:none">A</span>`, "A"},
	})
}
