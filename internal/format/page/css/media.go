package css

import "strings"

// Screens is a set of the screen widths that are tried, one bit for each.
type Screens uint8

var screenWidths = [...]float64{360, 600, 800, 1024, 1280, 1920}

// AllScreens holds every width from a phone's to a desktop's.
const AllScreens Screens = 1<<len(screenWidths) - 1

// Media says on which screens a rule applies. A condition other than width,
// such as a dark theme, may hold but is never sure to.
type Media struct{ Surely, Maybe Screens }

// DependsOnWidth reports whether m tells some screens from others.
func (m Media) DependsOnWidth() bool {
	return m.Surely != 0 && m.Surely != AllScreens || m.Maybe != 0 && m.Maybe != AllScreens
}

// ParseMedia reads a list of media queries. An empty one holds everywhere.
func ParseMedia(list string) (media Media) {
	for query := range Split(strings.ToLower(list)) {
		screens, known, negated := AllScreens, true, false
		for query = skipSpace(query); query != ""; query = skipSpace(query) {
			var word string
			if query[0] == '(' {
				word, query = cutTop(query[1:], ')')
				matching, ok := widthTest(word)
				screens, known = screens&matching, known && ok
				continue
			}
			switch word, query = cutName(query); word {
			case "not":
				negated = true
			case "only", "and", "screen", "all":
			case "or", "":
				screens, known, query = AllScreens, false, ""
			default:
				screens = 0
			}
		}
		if negated && known {
			screens ^= AllScreens
		} else if negated {
			screens = AllScreens
		}
		media.Maybe |= screens
		if known {
			media.Surely |= screens
		}
	}
	return media
}

// widthTest reads a condition such as "min-width: 40em" or "width <= 600px".
func widthTest(condition string) (screens Screens, known bool) {
	name, rest := cutName(skipSpace(condition))
	rest = skipSpace(rest)
	atLeast := name == "min-width" || name == "width" && strings.HasPrefix(rest, ">")
	atMost := name == "max-width" || name == "width" && strings.HasPrefix(rest, "<")
	limit, ok := pixels(strings.TrimLeft(rest, ":<>= "))
	if !ok || !atLeast && !atMost {
		return AllScreens, false
	}
	for i, width := range screenWidths {
		if atLeast && width >= limit || atMost && width <= limit {
			screens |= 1 << i
		}
	}
	return screens, true
}

// WidestScreen is the last of AllScreens.
const WidestScreen = AllScreens &^ (AllScreens >> 1)
