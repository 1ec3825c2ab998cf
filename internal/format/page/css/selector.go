package css

import (
	"errors"
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/andybalholm/cascadia"
)

// Selector is one complex selector, such as "main > p.note".
type Selector struct {
	// tests are in source order, with a combinator between compounds.
	tests []test
	// Specificity counts ids, classes and tags, in 10 bits each.
	Specificity uint32
}

// ClassSpecificity is the specificity of one class.
const ClassSpecificity = 1 << 10

type testKind uint8

const (
	combinator testKind = iota // name is " ", ">", "+" or "~"
	anyTag
	tag
	id
	class
	attribute
	simple   // a pseudo-class that looks only at the element and its neighbours
	textual  // :contains and its kin, which read the element's whole text
	position // :nth-child and its kin
	dynamic  // :hover and its kin, which hold for no element at rest
	is
	not
	has
	anchor // the element that :has is asked about
)

type test struct {
	kind testKind
	// state marks what a visitor or a script turns on and off, such as ".active".
	state bool
	name  string
	*details
}

// details are what only attributes and pseudo-classes have. Most tests are of a class, and stay small.
type details struct {
	fromEnd, ofType bool
	step, offset    int // the a and b of an+b
	library         cascadia.Sel
	arguments       []Selector
}

var errSyntax = errors.New("not a selector of elements")

// ParseSelectors reads a comma-separated list of selectors.
func ParseSelectors(list string) ([]Selector, error) { return parseList(list, 0, false) }

// ParseSelector reads one selector. One of a pseudo-element is an error.
func ParseSelector(text string) (Selector, error) { return parseSelector(text, 0, false) }

func parseList(list string, depth int, relative bool) (selectors []Selector, err error) {
	for text := range Split(list) {
		selector, err := parseSelector(text, depth, relative)
		if err != nil {
			return nil, err
		}
		selectors = append(selectors, selector)
	}
	return selectors, nil
}

// maxTests bounds a selector's length, and with it the depth of a match.
const maxTests = 64

func parseSelector(s string, depth int, relative bool) (sel Selector, err error) {
	tests := make([]test, 0, 8)
	if relative {
		tests = append(tests, test{kind: anchor}, test{kind: combinator, name: " "})
	}
	for s = skipSpace(s); s != ""; {
		last := len(tests) - 1
		between := last < 0 || tests[last].kind == combinator
		switch rest := skipSpace(s); {
		case len(tests) > maxTests || depth > maxNesting:
			return sel, errSyntax
		case rest == "":
			s = ""
		case rest[0] == '>' || rest[0] == '+' || rest[0] == '~':
			if relative && last == 1 && tests[1].name == " " {
				tests = tests[:1]
			} else if between {
				return sel, errSyntax
			}
			tests, s = append(tests, test{kind: combinator, name: rest[:1]}), skipSpace(rest[1:])
		case len(rest) < len(s):
			tests, s = append(tests, test{kind: combinator, name: " "}), rest
		default:
			var t test
			if s, err = t.parse(s, depth); err != nil || t.kind <= tag && !between {
				return sel, errSyntax
			}
			tests = append(tests, t)
			sel.Specificity += t.specificity()
		}
	}
	if len(tests) == 0 || tests[len(tests)-1].kind == combinator {
		return sel, errSyntax
	}
	sel.tests = slices.Clone(tests)
	if depth == 0 {
		sel.keepIdentifyingStates()
	}
	return sel, nil
}

func (t *test) parse(s string, depth int) (rest string, err error) {
	switch s[0] {
	case '*':
		t.kind = anyTag
		return s[1:], nil
	case '#':
		t.kind = id
		t.name, rest = cutName(s[1:])
	case '.':
		t.kind = class
		t.name, rest = cutName(s[1:])
		t.state = IsStateName(t.name)
	case '[':
		_, rest = cutTop(s[1:], ']')
		t.name, _ = cutName(skipSpace(s[1:]))
		t.kind, t.name, t.details = attribute, strings.ToLower(t.name), new(details)
		t.state = isStateAttribute(t.name)
		t.library, err = cascadia.Parse(s[:len(s)-len(rest)])
	case ':':
		return t.parsePseudoClass(s, depth)
	default:
		t.name, rest = cutName(s)
		t.kind, t.name = tag, strings.ToLower(t.name)
	}
	if t.name == "" {
		err = errSyntax
	}
	return rest, err
}

func (t *test) parsePseudoClass(s string, depth int) (rest string, err error) {
	t.name, rest = cutName(s[1:])
	t.name = strings.ToLower(t.name)
	var argument string
	if strings.HasPrefix(rest, "(") {
		end := 1 + indexTop(rest[1:], ')', ')')
		if end == len(rest) {
			return "", errSyntax
		}
		argument, rest = rest[1:end], rest[end+1:]
	}
	t.details = &details{fromEnd: strings.Contains(t.name, "last"), ofType: strings.HasSuffix(t.name, "of-type")}
	switch t.name {
	case "", "before", "after", "first-line", "first-letter":
		err = errSyntax
	case "is", "where":
		t.kind = is
		t.arguments, err = parseList(argument, depth+1, false)
	case "not":
		t.kind = not
		t.arguments, err = parseList(argument, depth+1, false)
	case "has":
		t.kind = has
		t.arguments, err = parseList(argument, depth+1, true)
	case "first-child", "last-child", "first-of-type", "last-of-type":
		t.kind, t.offset = position, 1
	case "only-child", "only-of-type":
		t.kind = is
		among := strings.TrimPrefix(t.name, "only")
		t.arguments, err = parseList(":first"+among+":last"+among, depth+1, false)
	case "nth-child", "nth-last-child", "nth-of-type", "nth-last-of-type":
		t.kind = position
		t.step, t.offset, err = parseNth(argument)
	case "hover", "focus", "focus-within", "focus-visible", "active", "target", "visited", "open", "popover-open", "defined":
		t.kind, t.state = dynamic, true
	case "contains", "containsown":
		t.kind = textual
		t.library, err = cascadia.Parse(s[:len(s)-len(rest)])
	case "checked", "empty", "root", "link", "lang", "disabled", "enabled":
		t.kind, t.state = simple, t.name == "checked"
		t.library, err = cascadia.Parse(s[:len(s)-len(rest)])
	default:
		err = errSyntax
	}
	return rest, err
}

func parseNth(formula string) (step, offset int, err error) {
	switch formula = strings.ToLower(strings.Join(strings.Fields(formula), "")); formula {
	case "odd":
		return 2, 1, nil
	case "even":
		return 2, 0, nil
	}
	if a, b, found := strings.Cut(formula, "n"); found {
		if a == "" || a == "+" || a == "-" {
			a += "1"
		}
		if step, err = strconv.Atoi(a); err != nil || b == "" {
			return step, 0, err
		}
		formula = b
	}
	offset, err = strconv.Atoi(formula)
	return step, offset, err
}

func (t *test) specificity() (most uint32) {
	switch t.kind {
	case anyTag:
		return 0
	case tag:
		return 1
	case id:
		return ClassSpecificity * ClassSpecificity
	case is, not, has:
		for _, argument := range t.arguments {
			if t.name != "where" {
				most = max(most, argument.Specificity)
			}
		}
		return most
	}
	return ClassSpecificity
}

// subject returns the tests of the last compound.
func (s *Selector) subject() []test {
	i := len(s.tests)
	for i > 0 && s.tests[i-1].kind != combinator {
		i--
	}
	return s.tests[i:]
}

// AncestorNames yields the ids and classes that some ancestor of every matching element
// has, whatever its state: "a" and "b" for "#a > .b.open .c + p".
func (s *Selector) AncestorNames() iter.Seq[string] {
	return func(yield func(string) bool) {
		isAncestor := false
		for _, t := range slices.Backward(s.tests) {
			if t.kind == combinator {
				isAncestor = t.name == " " || t.name == ">"
			} else if isAncestor && (t.kind == id || t.kind == class) && !t.state && !yield(t.name) {
				return
			}
		}
	}
}
