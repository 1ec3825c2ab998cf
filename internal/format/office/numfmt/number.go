package numfmt

import (
	"math"
	"slices"
	"strconv"
	"strings"
)

// number shows a value that is not negative.
func (s *section) number(value float64) string {
	value *= math.Pow10(2*s.percents - 3*s.thousands)
	if math.IsInf(value, 0) || math.IsNaN(value) {
		return General(value)
	}
	if at := s.index(exponent); at >= 0 {
		return s.scientific(value, at)
	}
	if at := s.index(slash); at > 0 && s.tokens[at-1].kind == digit && value < leastInexact {
		if text, ok := s.fraction(value, at); ok {
			return text
		}
	}
	if s.index(digit) >= 0 {
		return decimal(s.tokens, value, s.grouped)
	}
	var text strings.Builder
	for _, t := range s.tokens {
		if t.kind == general || t.kind == cellText {
			t.text = General(value)
		}
		text.WriteString(t.text)
	}
	return text.String()
}

func countDigits(tokens []token) (count int) {
	for _, t := range tokens {
		if t.kind == digit {
			count++
		}
	}
	return count
}

// cutPoint divides tokens before the decimal point.
func cutPoint(tokens []token) (whole, fraction []token) {
	if at := slices.IndexFunc(tokens, func(t token) bool { return t.kind == point }); at >= 0 {
		return tokens[:at], tokens[at:]
	}
	return tokens, nil
}

// round returns the digits before the point, less leading zeros, and those after it. It
// rounds the decimal digits, half up, so that 2.675 is 2.68 although its binary value is less.
func round(value float64, places int) (whole, fraction string) {
	mantissa, power, _ := strings.Cut(strconv.FormatFloat(value, 'e', precision-1, 64), "e")
	before, _ := strconv.Atoi(power)
	before++
	digits := []byte(strings.Repeat("0", 1+max(-before, 0)) + mantissa[:1] + mantissa[2:])
	before = max(before, 0) + 1
	for len(digits) <= before+places {
		digits = append(digits, '0')
	}
	for i, carry := before+places-1, digits[before+places] >= '5'; carry; i-- {
		carry = digits[i] == '9'
		if carry {
			digits[i] = '0'
		} else {
			digits[i]++
		}
	}
	return strings.TrimLeft(string(digits[:before]), "0"), string(digits[before : before+places])
}

func decimal(tokens []token, value float64, grouped bool) string {
	wholeTokens, fractionTokens := cutPoint(tokens)
	whole, fraction := round(value, countDigits(fractionTokens))
	text := appendWhole(make([]byte, 0, 32), wholeTokens, whole, grouped)
	for _, t := range fractionTokens {
		if t.kind != digit {
			text = append(text, t.text...)
			continue
		}
		if t.text == "0" || strings.Trim(fraction, "0") != "" {
			text = append(text, fraction[0])
		}
		fraction = fraction[1:]
	}
	return string(text)
}

// appendWhole fills the placeholders from the right. The first takes all the digits that are left over.
func appendWhole(text []byte, tokens []token, digits string, grouped bool) []byte {
	// put writes the digit that has a number of others after it.
	put := func(digit byte, after int) {
		text = append(text, digit)
		if grouped && after > 0 && after%3 == 0 {
			text = append(text, ',')
		}
	}
	places := countDigits(tokens)
	for _, t := range tokens {
		if t.kind != digit {
			text = append(text, t.text...)
			continue
		}
		places--
		if len(digits) <= places && t.text == "0" {
			put('0', places)
		}
		for ; len(digits) > places; digits = digits[1:] {
			put(digits[0], len(digits)-1)
		}
	}
	return append(text, digits...)
}

// scientific shows the value in the tokens before the one at, and its power of ten in those after it.
func (s *section) scientific(value float64, at int) string {
	whole, fraction := cutPoint(s.tokens[:at])
	// With ##0.0E+0, the power is a multiple of three.
	step, power := max(countDigits(whole), 1), 0
	const nearZero, mostPower = 1e-300, 308 // Past these a float64 overflows.
	if value > nearZero {
		power = int(math.Floor(math.Log10(value)/float64(step))) * step
		if digits, _ := round(value/math.Pow10(max(power, -mostPower)), countDigits(fraction)); len(digits) > step {
			power += step
		}
	}
	power = min(max(power, -mostPower), mostPower)
	sign := s.tokens[at].text
	if power < 0 {
		sign = sign[:1] + "-"
	} else if sign[1] == '-' {
		sign = sign[:1]
	}
	mantissa := decimal(s.tokens[:at], value/math.Pow10(power), s.grouped)
	return string(appendWhole([]byte(mantissa+sign), s.tokens[at+1:], strconv.Itoa(max(power, -power)), false))
}

// fraction shows a value in a format such as "# ?/?" or "?/16", whose slash is the token at.
func (s *section) fraction(value float64, at int) (text string, ok bool) {
	start, end, below := at, at+1, ""
	for start > 0 && s.tokens[start-1].kind == digit {
		start--
	}
	for ; end < len(s.tokens) && len(s.tokens[end].text) == 1 && strings.Contains("0123456789#?", s.tokens[end].text); end++ {
		below += s.tokens[end].text
	}
	if below == "" {
		return "", false
	}
	whole := 0.0
	if countDigits(s.tokens[:start]) > 0 {
		whole, value = math.Modf(value)
	}
	denominator, err := strconv.Atoi(below)
	if err != nil || denominator == 0 {
		denominator = bestDenominator(value, int(math.Pow10(min(len(below), 3)))-1)
	}
	numerator := math.Round(value * float64(denominator))
	if countDigits(s.tokens[:start]) > 0 && numerator == float64(denominator) {
		whole, numerator = whole+1, 0
	}
	digits, _ := round(whole, 0)
	out := appendWhole(nil, s.tokens[:start], digits, s.grouped)
	if numerator > 0 {
		out = append(out, General(numerator)+"/"+strconv.Itoa(denominator)...)
	} else if whole == 0 && !slices.Contains(out, '0') {
		out = append(out, '0')
	}
	return string(appendWhole(out, s.tokens[end:], "", false)), true
}

// bestDenominator returns the least one, up to most, that comes nearest to value: 3 for 0.333 and 9.
func bestDenominator(value float64, most int) (best int) {
	const noise = 1e-12
	best, least := 1, math.Inf(1)
	for denominator := 1; denominator <= most && least > noise; denominator++ {
		if off := math.Abs(value - math.Round(value*float64(denominator))/float64(denominator)); off < least-noise {
			best, least = denominator, off
		}
	}
	return best
}
