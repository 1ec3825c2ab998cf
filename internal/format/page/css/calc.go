package css

import (
	"cmp"
	"strconv"
	"strings"
)

// quantity is a number and its unit, which is "" for a plain number.
type quantity struct {
	amount float64
	unit   string
}

// fold replaces each calc(), min(), max() and clamp() in a clean value with its
// result. One that mixes units depends on the screen, and is left as it is.
func fold(value string) string {
	var out strings.Builder
	done := 0
	for i := 0; i < len(value); {
		name, rest := cutName(value[i:])
		if isMath(name) && strings.HasPrefix(rest, "(") {
			c := calculator{rest: value[i:]}
			result := c.operand()
			if c.failed {
				break
			}
			out.WriteString(value[done:i] + strconv.FormatFloat(result.amount, 'g', -1, 32) + result.unit)
			rest, done = c.rest, len(value)-len(c.rest)
		}
		i = max(i+1, len(value)-len(rest))
	}
	if done == 0 {
		return value
	}
	return out.String() + value[done:]
}

func isMath(name string) bool {
	return name == "calc" || name == "min" || name == "max" || name == "clamp"
}

// calculator evaluates the start of rest. The length of a clean value bounds its recursion.
type calculator struct {
	rest   string
	failed bool
}

// take consumes the next byte if it is one of these, and returns it, or else 0.
func (c *calculator) take(these string) (found byte) {
	c.rest = skipSpace(c.rest)
	if !c.failed && c.rest != "" && strings.IndexByte(these, c.rest[0]) >= 0 {
		found, c.rest = c.rest[0], c.rest[1:]
	}
	return found
}

func (c *calculator) need(condition bool) { c.failed = c.failed || !condition }

func (c *calculator) sum() quantity {
	total := c.product()
	for sign := c.take("+-"); sign != 0; sign = c.take("+-") {
		term := c.product()
		c.need(term.unit == total.unit)
		if sign == '-' {
			term.amount = -term.amount
		}
		total.amount += term.amount
	}
	return total
}

func (c *calculator) product() quantity {
	total := c.operand()
	for sign := c.take("*/"); sign != 0; sign = c.take("*/") {
		factor := c.operand()
		if sign == '/' {
			c.need(factor.unit == "" && factor.amount != 0)
			factor.amount = 1 / factor.amount
		}
		c.need(total.unit == "" || factor.unit == "")
		total = quantity{total.amount * factor.amount, cmp.Or(total.unit, factor.unit)}
	}
	return total
}

func (c *calculator) operand() (q quantity) {
	var isNumber bool
	q.amount, c.rest, isNumber = cutNumber(skipSpace(c.rest))
	if isNumber {
		q.unit, c.rest = cutName(c.rest)
		if q.unit == "" && strings.HasPrefix(c.rest, "%") {
			q.unit, c.rest = "%", c.rest[1:]
		}
		return q
	}
	var name string
	name, c.rest = cutName(c.rest)
	c.need((name == "" || isMath(name)) && c.take("(") != 0)
	if c.failed {
		return q
	}
	q = c.sum()
	for i := 1; c.take(",") != 0; i++ {
		next := c.sum()
		c.need(next.unit == q.unit)
		if name == "max" || name == "clamp" && i == 1 {
			q.amount = max(q.amount, next.amount)
		} else {
			q.amount = min(q.amount, next.amount)
		}
	}
	c.need(c.take(")") != 0)
	return q
}
