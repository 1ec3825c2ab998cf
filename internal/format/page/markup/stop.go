package markup

import "context"

// stepsPerCheck is how many elements a pass takes between two looks at its context.
const stepsPerCheck = 256

// stopper ends a pass over the tree soon after its context does.
type stopper struct {
	ctx   context.Context
	steps int
	err   error
}

// stopped counts a step, and reports whether the pass is to end.
func (s *stopper) stopped() bool {
	if s.steps%stepsPerCheck == 0 {
		s.err = s.ctx.Err()
	}
	s.steps++
	return s.err != nil
}
