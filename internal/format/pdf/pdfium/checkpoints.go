package pdfium

import "slices"

// Compiled WebAssembly cannot be interrupted, by a deadline or by Go's collector,
// until it calls out. wazero's remedy, WithCloseOnContextDone, calls out on every
// turn of every loop and starts a goroutine for every call, which more than doubles
// the cost of a page. So we add a counter to PDFium's loops, and call out on one
// turn in 65,536. The counter is a global, which nothing in memory can overwrite.

// checkpoint is the import that the loops call. PDFium has it already, so no
// function's index changes.
const checkpoint = "emscripten_notify_memory_growth"

// countingCode returns, given the indexes of that import and of the counter, the code for:
//
//	if (int16)++counter == 0 { checkpoint(0) }
func countingCode(callee, counter int) []byte {
	function, global := appendNumber(nil, callee), appendNumber(nil, counter)
	return slices.Concat(
		[]byte{opGlobalGet}, global, []byte{opI32Const, 1, opAdd, opGlobalSet}, global,
		[]byte{opGlobalGet}, global, []byte{opExtend16, opIsZero, opIf, typeEmpty, opI32Const, 0, opCall}, function, []byte{opEnd})
}

// appendWithCounter appends the section of globals with one more, and returns its index.
func appendWithCounter(out []byte, globals decoder) (_ []byte, counter int) {
	counter = globals.number()
	out = append(appendNumber(out, counter+1), globals.data[globals.at:]...)
	return append(out, typeI32, mutable, opI32Const, 0, opEnd), counter
}

// appendCounted appends a function's body with some code at the head of each loop.
func appendCounted(out, function, atLoop []byte) []byte {
	copied := 0
	for body := instructionsOf(function); !body.done(); {
		if body.instruction() == opLoop {
			out = append(append(out, function[copied:body.at]...), atLoop...)
			copied = body.at
		}
	}
	return append(out, function[copied:]...)
}
