package safefetch_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	"github.com/safefetch/safefetch"
)

// This reads a long page 2,000 tokens at a time.
func Example() {
	client, err := safefetch.New(safefetch.Options{})
	if err != nil {
		log.Fatal(err)
	}
	defer client.Close()

	request := safefetch.Request{URL: "https://example.com/manual", MaxTokens: 2000}
	for {
		result := client.Fetch(context.Background(), request)
		if !result.OK {
			log.Print(result.BlockedReason, ": ", result.Hint)
			return
		}
		fmt.Print(result.ContentMarkdown)
		if !result.Truncated {
			return
		}
		request.Offset = result.NextOffset
	}
}

func ExampleClient_Fetch_refused() {
	client, _ := safefetch.New(safefetch.Options{})
	defer client.Close()

	result := client.Fetch(context.Background(), safefetch.Request{URL: "file:///etc/passwd"})
	fmt.Println(result.OK, result.SecurityBlocked, result.BlockedReason)
	fmt.Println(result.Hint)
	// Output:
	// false true invalid_scheme
	// Only http and https URLs can be fetched.
}

func ExampleClient_Convert() {
	client, _ := safefetch.New(safefetch.Options{})
	defer client.Close()

	page := strings.NewReader(`<h1>Ferry times</h1><p>See <a href="winter">the winter table</a>.</p>`)
	result := client.Convert(context.Background(), page, "text/html", safefetch.Request{URL: "https://example.com/times/"})
	fmt.Println(result.ContentMarkdown)
	// Output:
	// # Ferry times
	//
	// See [the winter table](https://example.com/times/winter).
}

func ExampleClient_Check() {
	client, _ := safefetch.New(safefetch.Options{AllowHosts: []string{"127.0.0.2:8080"}})
	defer client.Close()

	for _, url := range []string{"http://127.0.0.2:8080/wiki", "http://0x7f.1:8080/"} {
		verdict := client.Check(context.Background(), url)
		fmt.Println(verdict.URL, verdict.Allowed)
	}
	// Output:
	// http://127.0.0.2:8080/wiki true
	// http://127.0.0.1:8080/ false
}
