package meta

import "testing"

func TestNext(t *testing.T) {
	const article = `<meta property=og:type content=article>`
	for src, want := range map[string]string{
		`<link rel=next href="install.html">`:                                                     "install.html",
		article + `<link rel=next href="/tides/2/">`:                                              "/tides/2/",
		article + `<link rel=next href="/2026/03/neaps/"><a rel=next href="/neaps/">Neaps`:        "",
		`<nav class=post-navigation><a rel=next href="/neaps/">Neaps</a></nav>`:                   "",
		`<link rel=next href="/why-the-neaps-came-late-this-year/">`:                              "",
		article + `<link rel=next href="/d/7/frozen-gates/p2">`:                                   "/d/7/frozen-gates/p2",
		`<a rel="nofollow next" href="?after=x1">›</a>`:                                           "?after=x1",
		`<a href="/t?start=20">Next &raquo;</a>`:                                                  "/t?start=20",
		`<a href="/b" aria-label="Next page"><svg></svg></a>`:                                     "/b",
		`<a href="t-7-2.html">下一页</a>`:                                                            "t-7-2.html",
		`<a href="/neaps">Next</a> <a href="#slide">Next page</a>`:                                "",
		`<a href="?page=1">1</a>, <b>2</b>, <a href="?page=3">3</a> <a href="?page=9">»</a>`:      "?page=3",
		`<ul class=pagination><li class=active><a href=a>1</a><li><a href=b>2</a><li><a href=c>3`: "b",
		`<a href="/t/1">Other thread</a> <a href="/t/1">1</a> <a href="/t/1?page=2">2</a>`:        "",
		`<table id=calendar><tr><td>3<td><a href="/2026/03/04/">4</a></table>`:                    "",
	} {
		if got := read(t, src).Next; got != want {
			t.Errorf("%s: got %q, want %q", src, got, want)
		}
	}
}
