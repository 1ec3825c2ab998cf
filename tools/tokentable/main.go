// Tokentable writes the cl100k table that package tokens embeds. The vocabulary
// is OpenAI's (MIT licence), as packaged in pkoukk/tiktoken-go-loader.
//
//	go generate ./internal/excerpt/tokens
package main

import (
	"log"
	"os"

	loader "github.com/pkoukk/tiktoken-go-loader"

	"github.com/safefetch/safefetch/internal/excerpt/tokens/vocabulary"
)

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: tokentable FILE")
	}
	ranks, err := loader.NewOfflineLoader().LoadTiktokenBpe("cl100k_base.tiktoken")
	if err != nil {
		log.Fatal(err)
	}
	tokens := make([]string, len(ranks))
	for token, rank := range ranks {
		tokens[rank] = token
	}
	if err := os.WriteFile(os.Args[1], []byte(vocabulary.Build(tokens)), 0o644); err != nil {
		log.Fatal(err)
	}
}
