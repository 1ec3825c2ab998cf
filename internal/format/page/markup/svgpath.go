package markup

import (
	"strconv"
	"strings"

	"github.com/safefetch/safefetch/internal/ascii"
)

// pathReader holds the rest of a path's data, such as "M4 12l5 5L20 6".
type pathReader struct {
	data   string
	failed bool
}

// readPath returns the figures of a path, or none if it is malformed. Of a curve it keeps only the ends.
func readPath(data string) (outlines []outline) {
	r := pathReader{data: data}
	var at point
	for command := byte(0); r.skipSeparators(); {
		if ascii.IsLetter(r.data[0]) {
			command, r.data = r.data[0], r.data[1:]
		}
		kind := command | ('a' - 'A')
		if kind != 'm' && outlines == nil {
			return nil
		}
		from := at
		if kind == 'z' {
			at, command = outlines[len(outlines)-1][0], 0
		} else {
			at = r.end(command, at)
		}
		switch last := len(outlines) - 1; {
		case r.failed:
			return nil
		case kind == 'm':
			outlines, command = append(outlines, outline{at}), command-('m'-'l') // Further pairs draw lines.
		case strings.IndexByte("lhvz", kind) >= 0:
			outlines[last] = append(outlines[last], stroke{from, at}.points()...)
		default:
			outlines[last] = append(outlines[last], at)
		}
	}
	return outlines
}

// end reads the arguments of a command, and returns where it leads from a point.
func (r *pathReader) end(command byte, from point) point {
	origin := point{}
	if ascii.IsLower(command) {
		origin = from
	}
	switch command | ('a' - 'A') {
	case 'h':
		return point{origin.x + r.number(), from.y}
	case 'v':
		return point{from.x, origin.y + r.number()}
	case 'm', 'l', 't':
	case 's', 'q': // one control point
		r.skipNumbers(2)
	case 'c': // two
		r.skipNumbers(4)
	case 'a': // two radii and an angle, then two flags that need nothing between them
		r.skipNumbers(3)
		for flags := 0; flags < 2 && r.skipSeparators(); flags++ {
			r.data = r.data[1:]
		}
	default:
		r.failed = true
	}
	return point{origin.x + r.number(), origin.y + r.number()}
}

// skipSeparators reports whether anything follows them.
func (r *pathReader) skipSeparators() bool {
	r.data = strings.TrimLeft(r.data, " \t\n,")
	return r.data != ""
}

func (r *pathReader) skipNumbers(count int) {
	for range count {
		r.number()
	}
}

// number reads one, which ends where a sign or a second point starts the next: "1.5.5-2" has three.
func (r *pathReader) number() float64 {
	const digits = "0123456789"
	r.skipSeparators()
	rest := strings.TrimLeft(strings.TrimLeft(r.data, "+-"), digits)
	rest = strings.TrimLeft(strings.TrimPrefix(rest, "."), digits)
	if exponent, found := strings.CutPrefix(rest, "e"); found {
		rest = strings.TrimLeft(strings.TrimPrefix(exponent, "-"), digits)
	}
	value, err := strconv.ParseFloat(r.data[:len(r.data)-len(rest)], 64)
	r.data, r.failed = rest, r.failed || err != nil
	return value
}
