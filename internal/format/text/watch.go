package text

import "context"

// stepsPerLook is how many steps of a loop over bytes go by between two looks at its context.
const stepsPerLook = 4096

// watch tells such a loop when its context has ended.
type watch struct {
	ctx       context.Context
	stepsLeft int
}

// isOver counts a step. Once true, it stays so.
func (w *watch) isOver() bool {
	w.stepsLeft--
	return w.stepsLeft < 0 && w.look()
}

func (w *watch) look() bool {
	if w.ctx.Err() != nil {
		return true
	}
	w.stepsLeft = stepsPerLook
	return false
}
