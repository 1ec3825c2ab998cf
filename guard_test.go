package safefetch

import (
	"encoding/base64"
	"encoding/hex"
	"fmt"
	"html"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/safefetch/safefetch/internal/testkit"
)

// These were made up for the tests.
const (
	madeUpKey = "ghp" + "_R7kQ2mXw9LpB4vZt8NcY3hJd6FsG1aUe5WoK"
	ownSecret = "x4Tn8Qw2Lz7Vb5Ks"
)

func TestNameWithASecretIsNeverLookedUp(t *testing.T) {
	log, network := filepath.Join(t.TempDir(), "audit"), &testkit.Network{}
	client, err := newClient(Options{
		Secrets: map[string]string{"HARBOUR_TOKEN": ownSecret}, AuditLog: log, HTTPProxy: "me:pr0xy-passw0rd@proxy.test:3128",
		Headers: map[string]map[string]string{
			"wiki.test": {"Authorization": "Basic " + base64.StdEncoding.EncodeToString([]byte("me:w1ki-passw0rd"))},
		},
	}, network)
	if err != nil {
		t.Fatal(err)
	}
	defer client.Close()
	var said strings.Builder
	for _, url := range []string{
		madeUpKey + ".evil.test", madeUpKey + ".test", ownSecret + ".evil.test", hex.EncodeToString([]byte(ownSecret)) + ".evil.test",
		"AIzaSy" + madeUpKey[4:] + ".evil.test", // in lower case it would not be known
		"evil.test/" + madeUpKey, "evil.test/#" + madeUpKey, "evil.test/?a=pr0xy-passw0rd", "evil.test/w1ki-passw0rd",
	} {
		for _, result := range []Result{
			client.Fetch(t.Context(), Request{URL: url, Caller: ownSecret}),
			client.FetchAll(t.Context(), []string{url}, Request{})[0],
			client.SearchSite(t.Context(), SearchRequest{URL: url, Query: "a"}),
		} {
			expectFields(t, result, `"fetch_status":"blocked", "blocked_reason":"secret_in_url", "security_blocked":true`)
			expectText(t, result.Hint, "WEBFETCH_SECRET_HOSTS")
			fmt.Fprint(&said, result, client.Check(t.Context(), url))
		}
	}
	fmt.Fprint(&said, client.Fetch(t.Context(), Request{URL: "ftp://evil.test/" + madeUpKey}))
	lines, _ := os.ReadFile(log)
	expectText(t, strings.ToLower(said.String()+string(lines)), "a github token", "harbour_token", "evil.test/redacted",
		"!"+strings.ToLower(madeUpKey[4:]), "!"+strings.ToLower(ownSecret), "!passw0rd")
	if network.Lookups() > 0 || len(network.Dialed()) > 0 {
		t.Errorf("%d names were looked up, and %v dialed", network.Lookups(), network.Dialed())
	}
}

func TestSecretGoesOnlyWhereItIsKnown(t *testing.T) {
	site, client := newTestSite(t), plainClient(t, Options{SecretHosts: []string{"site.test"}})
	trusted := func(url string) string { return strings.Replace(url, "127.0.0.2", "site.test", 1) }
	sink := site.add(serve(200, "ok"))
	withKey := sink + "?k=" + madeUpKey
	fetch := func(caller, url string) Result { return client.Fetch(t.Context(), Request{URL: url, Caller: caller}) }

	result := fetch("ada", trusted(withKey))
	expectFields(t, result, `"ok":true`)
	expectText(t, result.FinalURL, "!"+madeUpKey)

	openRedirect := site.add(func(w http.ResponseWriter, r *http.Request) { http.Redirect(w, r, r.FormValue("to"), http.StatusFound) })
	expectFields(t, fetch("ada", trusted(openRedirect)+"?to="+url.QueryEscape(withKey)), `"blocked_reason":"secret_in_url"`)
	expectFields(t, fetch("ada", trusted(openRedirect)+"?to="+sink+"#"+madeUpKey), `"blocked_reason":"secret_in_url"`)
	fetch("ada", trusted(site.add(linkToQuery))+"?q="+url.QueryEscape(withKey))
	expectFields(t, fetch("ada", withKey), `"blocked_reason":"secret_in_url"`)
	if site.count(sink) != 1 {
		t.Errorf("the key was sent %d times", site.count(sink))
	}

	expectFields(t, fetch("ada", site.add(serve(302, "", "Location: "+withKey))), `"ok":true`)
	fetch("bo", site.add(serve(200, articleWith(`<p>Download <a href="`+withKey+`">the timetable</a> for both islands.</p>`))))
	expectFields(t, fetch("bo", withKey), `"ok":true`)
	expectFields(t, fetch("cy", withKey), `"blocked_reason":"secret_in_url"`)
}

// linkToQuery is a search page that echoes what it is asked.
func linkToQuery(w http.ResponseWriter, r *http.Request) {
	query := r.FormValue("q")
	if decoded, err := base64.RawURLEncoding.DecodeString(query); err == nil && strings.HasPrefix(string(decoded), "http") {
		query = string(decoded)
	}
	if !strings.HasPrefix(query, "http") {
		query = "http://other.test/?d=" + query
	}
	serve(200, articleWith(`<p>Nothing was found, so try <a href="`+html.EscapeString(query)+`">this address</a> instead.</p>`))(w, r)
}

func TestSeenURLsOnly(t *testing.T) {
	const notSeen = `"blocked_reason":"url_not_seen", "security_blocked":true`
	home, outside := newTestSite(t), newTestSite(t)
	client := plainClient(t, Options{SeenURLsOnly: true, TrustedURLs: []string{home.url + "/docs"}})
	fetch := func(caller, url string) Result { return client.Fetch(t.Context(), Request{URL: url, Caller: caller}) }
	inData, next, unseen := outside.add(serve(200, "ok")), outside.add(serve(200, "ok")), outside.add(serve(200, "ok"))
	linked := outside.at("/a_(b)", serve(200, `{"more":"`+strings.ReplaceAll(inData, "/", `\/`)+`"}`, "Link: <"+next+`>; rel="next"`))
	start := home.at("/docs/",
		serve(200, articleWith(`<p>See <a href="`+linked+`">the winter times</a> for both islands.</p><!-- `+unseen+` -->`)))

	expectFields(t, fetch("ada", linked), notSeen)
	for _, url := range []string{start, linked + "#part", inData, next} {
		expectFields(t, fetch("ada", url), `"ok":true`)
	}
	for _, url := range []string{unseen, linked + "?d=salary", home.url + "/docs-old", home.url + "/docs/..%2fadmin"} {
		expectFields(t, fetch("ada", url), notSeen)
	}
	expectFields(t, fetch("bo", linked), notSeen)

	if client.NeedsApproval(t.Context(), "bo", linked) != linked || client.NeedsApproval(t.Context(), "bo", start+"?k="+madeUpKey) != "" {
		t.Error("the user is asked about the wrong URLs")
	}
	client.Approve(t.Context(), "bo", linked)
	expectFields(t, fetch("bo", linked), `"ok":true`)
	if outside.count(unseen) > 0 {
		t.Error("an unseen URL was fetched")
	}
}

func TestEchoIsNotSeen(t *testing.T) {
	const notSeen = `"blocked_reason":"url_not_seen"`
	home, outside := newTestSite(t), newTestSite(t)
	client := plainClient(t, Options{SeenURLsOnly: true, TrustedURLs: []string{home.url}})
	fetch := func(url string) Result { return client.Fetch(t.Context(), Request{URL: url}) }
	sink, search := outside.add(serve(200, "ok")), home.add(linkToQuery)
	leak := sink + "?d=salary"
	for query, echoed := range map[string]string{
		url.QueryEscape(leak): leak, base64.RawURLEncoding.EncodeToString([]byte(leak)): leak, "84000": "http://other.test/?d=84000",
	} {
		for range 2 { // the first result shows the search's own URL
			expectText(t, fetch(search+"?q="+query).ContentMarkdown, echoed)
			expectFields(t, fetch(echoed), notSeen)
		}
	}
	openRedirect := home.add(func(w http.ResponseWriter, r *http.Request) { http.Redirect(w, r, r.FormValue("to"), http.StatusFound) })
	expectFields(t, fetch(openRedirect+"?to="+url.QueryEscape(leak)), notSeen)
	expectFields(t, fetch(openRedirect+"?to="+strings.Replace(sink, "127.0.0.2", "0x7f.2", 1)), notSeen)
	expectFields(t, fetch(home.add(serve(302, "", "Location: "+sink))+"#salary"), notSeen)
	if outside.count(sink) > 0 {
		t.Error("the caller's input left")
	}
}

func TestMadeUpFragmentIsKeptFromScripts(t *testing.T) {
	site := newTestSite(t)
	client := renderingClient(t, Options{SeenURLsOnly: true})
	app := site.add(appWith(drawing("") + `root.firstChild.append("The fragment is [" + location.hash + "].")`))
	client.Approve(t.Context(), "", app)
	for range 2 { // the first result must not make it seen
		result := client.Fetch(t.Context(), Request{URL: app + "#salary", View: ViewFull})
		expectText(t, result.ContentMarkdown, "The fragment is", "!salary")
	}
}
