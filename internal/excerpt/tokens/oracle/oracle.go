// Package oracle counts cl100k tokens with an independent library, for tests.
// The product never links it.
package oracle

import (
	"sync"

	"github.com/pkoukk/tiktoken-go"
	loader "github.com/pkoukk/tiktoken-go-loader"
)

var encoding = sync.OnceValue(func() *tiktoken.Tiktoken {
	tiktoken.SetBpeLoader(loader.NewOfflineLoader())
	e, err := tiktoken.GetEncoding(tiktoken.MODEL_CL100K_BASE)
	if err != nil {
		panic(err)
	}
	return e
})

// Count returns the number of tokens in s. It is quadratic on long words.
func Count(s string) int { return len(encoding().EncodeOrdinary(s)) }
