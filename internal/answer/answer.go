// Package answer lets a server keep a call's memory reserved until its answer
// has been written. Otherwise large documents would pile up behind a slow reader.
package answer

import "context"

type key struct{}

// Pending marks ctx as one that ends once its call has been answered.
func Pending(ctx context.Context) context.Context { return context.WithValue(ctx, key{}, ctx) }

// After runs release when the call of ctx has been answered, or at once if ctx
// does not come from [Pending].
func After(ctx context.Context, release func()) {
	if call, ok := ctx.Value(key{}).(context.Context); ok {
		context.AfterFunc(call, release)
	} else {
		release()
	}
}
