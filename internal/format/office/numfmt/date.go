package numfmt

import (
	"math"
	"strconv"
	"strings"
	"time"
)

const (
	secondsPerDay = 24 * 60 * 60
	// lastDay is 31 December 9999.
	lastDay = 2958465
)

// findMinutes tells minutes from months: an m or mm is minutes after hours or before seconds.
func (s *section) findMinutes() {
	var before *token
	for i := range s.tokens {
		t := &s.tokens[i]
		if t.kind != datePart && t.kind != elapsed {
			continue
		}
		t.text = strings.ToLower(t.text)
		if before != nil {
			if t.mayBeMinutes() && before.text[0] == 'h' {
				t.kind = minutes
			} else if before.mayBeMinutes() && t.text[0] == 's' {
				before.kind = minutes
			}
		}
		before = t
	}
}

func (t *token) mayBeMinutes() bool { return t.kind == datePart && (t.text == "m" || t.text == "mm") }

// date shows a number of days as a date, a time of day or a duration.
func (s *section) date(days float64, signed, from1904 bool) string {
	if math.Abs(days) > lastDay {
		return General(days)
	}
	var text []byte
	if days < 0 && !s.showsDay() {
		days = -days
		if signed {
			text = append(text, '-')
		}
	}
	places := min(countDigits(s.tokens), 3)
	unit := int64(math.Pow10(3 - places))
	milliseconds := int64(math.Round(days * secondsPerDay * 1000))
	if s.showsSeconds() {
		milliseconds = int64(math.Round(float64(milliseconds)/float64(unit))) * unit
	}
	moment := time.UnixMilli(epoch(days, from1904).UnixMilli() + milliseconds).UTC()
	fraction := moment.Format(".000")[1:]
	for _, t := range s.tokens {
		switch t.kind {
		case datePart:
			text = s.appendPart(text, t.text, moment)
		case minutes:
			text = appendPadded(text, moment.Minute(), len(t.text))
		case elapsed:
			per := [...]int64{3_600_000, 60_000, 1000}[strings.IndexByte("hms", t.text[0])]
			text = appendPadded(text, int(milliseconds/per), len(t.text))
		case meridiem:
			text = append(text, strings.Split(t.text, "/")[moment.Hour()/12]...)
		case digit:
			if fraction != "" {
				text, fraction = append(text, fraction[0]), fraction[1:]
			}
		default:
			text = append(text, t.text...)
		}
	}
	return strings.TrimSpace(string(text))
}

func (s *section) shows(letters string) bool {
	for _, t := range s.tokens {
		if (t.kind == datePart || t.kind == elapsed && t.text[0] != 'm') && strings.IndexByte(letters, t.text[0]) >= 0 {
			return true
		}
	}
	return false
}

func (s *section) showsDay() bool     { return s.shows("ymde") }
func (s *section) showsSeconds() bool { return s.shows("s") }

// epoch returns day 0. Excel counts a 29 February 1900 that never was, so the days before that start a day later.
func epoch(days float64, from1904 bool) time.Time {
	switch {
	case from1904:
		return time.Date(1904, time.January, 1, 0, 0, 0, 0, time.UTC)
	case days >= 1 && days < 60:
		return time.Date(1899, time.December, 31, 0, 0, 0, 0, time.UTC)
	}
	return time.Date(1899, time.December, 30, 0, 0, 0, 0, time.UTC)
}

func (s *section) appendPart(text []byte, code string, moment time.Time) []byte {
	length := len(code)
	switch code[0] {
	case 'y', 'e': // The year of an era is shown as the common year, and so the era, g, is left out.
		if length <= 2 && code[0] == 'y' {
			return appendPadded(text, moment.Year()%100, 2)
		}
		return appendPadded(text, moment.Year(), 4)
	case 'm':
		return appendNamed(text, int(moment.Month()), moment.Month().String(), length)
	case 'd', 'a':
		return appendNamed(text, moment.Day(), moment.Weekday().String(), min(length, 4))
	case 'h':
		if s.index(meridiem) >= 0 {
			return appendPadded(text, (moment.Hour()+11)%12+1, length)
		}
		return appendPadded(text, moment.Hour(), length)
	case 's':
		return appendPadded(text, moment.Second(), length)
	}
	return text
}

// appendNamed writes a month or a day by the length of its code: m is 3, mm 03, mmm Mar, mmmm March and mmmmm M.
func appendNamed(text []byte, number int, name string, length int) []byte {
	switch length {
	case 1, 2:
		return appendPadded(text, number, length)
	case 3:
		name = name[:3]
	case 5:
		name = name[:1]
	}
	return append(text, name...)
}

func appendPadded(text []byte, number, width int) []byte {
	digits := strconv.Itoa(number)
	return append(append(text, "0000"[:max(min(width, 4)-len(digits), 0)]...), digits...)
}

// IsDate reports whether the format shows dates or times.
func (f Format) IsDate() bool { return len(f.sections) > 0 && f.sections[0].isDate }
