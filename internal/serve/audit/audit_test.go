package audit

import (
	"os"
	"path/filepath"
	"runtime"
	"testing"
)

func TestLine(t *testing.T) {
	path := filepath.Join(t.TempDir(), "audit.jsonl")
	if err := os.WriteFile(path, nil, 0o644); err != nil {
		t.Fatal(err)
	}
	log := New(path)
	if err := log.Ready(); err != nil {
		t.Fatal(err)
	}
	hops := []string{"https://site.test/a;jsessionid=SECRET/b?key=SECRET&SECRET&SECRET==&q=a=SECRET#SECRET", "https://site.test/c"}
	if err := log.Append(Entry{Time: "T", Caller: "a\n\"\x1b\u009b\u202e", OK: true, FetchStatus: "ok"}, hops); err != nil {
		t.Fatal(err)
	}
	const want = `{"v":1,"time":"T","caller":"a\n\"\u001b��","url":"https://site.test/a;jsessionid=***/b?key=***&***&***&q=***",` +
		`"redirects":["https://site.test/c"],` +
		`"ok":true,"fetch_status":"ok","blocked_reason":"","security_blocked":false,"status_code":0,"render_mode":"","from_cache":false,` +
		`"raw_bytes":0,"decompressed_bytes":0,"duration_ms":0}` + "\n"
	if got, _ := os.ReadFile(path); string(got) != want {
		t.Errorf("got %s", got)
	}
	if info, _ := os.Stat(path); runtime.GOOS != "windows" && info.Mode() != 0o600 {
		t.Errorf("the mode is %v", info.Mode())
	}
}

func TestRecoversOnceALineIsWritten(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "later")
	log := New(filepath.Join(dir, "audit.jsonl"))
	if log.Ready() == nil || log.Append(Entry{}, nil) == nil {
		t.Fatal("it writes to a folder that is not there")
	}
	if err := os.Mkdir(dir, 0o700); err != nil {
		t.Fatal(err)
	}
	if log.Ready() == nil || log.Append(Entry{}, nil) != nil || log.Ready() != nil {
		t.Error("it is not the first line that ends the failure")
	}
}
