package main

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"time"

	"github.com/safefetch/safefetch"
	"github.com/safefetch/safefetch/internal/serve/mcpserver"
	"github.com/safefetch/safefetch/internal/testkit"
	"github.com/safefetch/safefetch/internal/testkit/drive"
)

// route is one of the product's interfaces, ready for calls.
type route struct {
	name string
	// call ends the run unless the call succeeds.
	call func(drive.Arguments)
	// cpu is what the product has used so far, and peakMiB its most memory. Both
	// are nil for the Go package, which shares this process with the site.
	cpu     func() time.Duration
	peakMiB func() float64
	close   func()
}

func (b *bench) routes() []func() route {
	return []func() route{b.stdio, b.http, b.commandLine, b.goPackage}
}

func (b *bench) cacheDir() string { return filepath.Join(b.dir, "cache") }

func (b *bench) command(args ...string) *exec.Cmd {
	cmd := drive.Command(b.binary, args...)
	cmd.Env = append(cmd.Env, "WEBFETCH_CA_FILE="+b.site.caFile, "XDG_CACHE_HOME="+b.cacheDir(), "WEBFETCH_BROWSER="+b.browser)
	return cmd
}

func overMCP(name string, caller drive.Caller, process *drive.Process) route {
	return route{name: name, cpu: process.CPU, peakMiB: process.PeakMiB, close: process.Stop, call: func(args drive.Arguments) {
		reply := must(caller.Call(context.Background(), args))
		if !bytes.Contains(reply[:min(len(reply), 200)], []byte(`{\"ok\":true`)) {
			check(fmt.Errorf("%+v: %.500s", args, reply))
		}
	}}
}

func (b *bench) stdio() route {
	server := must(drive.StartStdio(b.command()))
	return overMCP("MCP stdio", server, &server.Process)
}

func (b *bench) http() route {
	server := must(drive.StartHTTP(b.command()))
	return overMCP("MCP HTTP", server, server.Process)
}

func budget(args drive.Arguments) int {
	if args.MaxTokens == nil {
		return mcpserver.DefaultMaxTokens
	}
	return *args.MaxTokens
}

func (b *bench) commandLine() route {
	var used time.Duration
	return route{name: "CLI", cpu: func() time.Duration { return used }, close: func() {}, call: func(args drive.Arguments) {
		cmd := b.command("fetch", "--max-tokens", strconv.Itoa(budget(args)), "--offset", strconv.Itoa(args.Offset), "--view", args.View,
			"--selector", args.Selector, "--query", args.Query, "--output", filepath.Join(b.dir, "picture"),
			"--use-playwright="+strconv.FormatBool(args.UsePlaywright))
		if args.SearchesSite {
			cmd = b.command("search", args.URL, args.Query)
		}
		cmd.Args = append(cmd.Args, args.URLs...)
		if args.URL != "" && !args.SearchesSite {
			cmd.Args = append(cmd.Args, args.URL)
		}
		must(cmd.Output())
		used += cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()
	}}
}

func (b *bench) newClient() *safefetch.Client {
	return must(safefetch.New(safefetch.Options{
		AllowCIDRs: []string{testkit.WebCIDR}, ExtraRoots: must(os.ReadFile(b.site.caFile)), Browser: b.browser,
		CacheDir: filepath.Join(b.cacheDir(), "safefetch", "pdfium"),
	}))
}

func (b *bench) goPackage() route {
	client := b.newClient()
	return route{name: "Go package", close: func() { check(client.Close()) }, call: func(args drive.Arguments) {
		request := safefetch.Request{
			URL: args.URL, MaxTokens: budget(args), Offset: args.Offset, View: safefetch.View(args.View),
			Selector: args.Selector, Query: args.Query, Render: mcpserver.RenderFor(args.UsePlaywright, true),
		}
		var result safefetch.Result
		if args.SearchesSite {
			request := safefetch.SearchRequest{URL: args.URL, Query: args.Query, MaxTokens: budget(args)}
			result = client.SearchSite(context.Background(), request)
		} else if args.URLs == nil {
			result = client.Fetch(context.Background(), request)
		} else {
			result = client.FetchAll(context.Background(), args.URLs, request)[0]
		}
		if !result.OK {
			check(fmt.Errorf("%+v: %+v", args, result))
		}
	}}
}
