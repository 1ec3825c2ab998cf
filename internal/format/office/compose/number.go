package compose

import (
	"strconv"
	"strings"
)

// Numeral writes the number of an item in the system that has first as its number one:
// "1", "01", "a", "A", "i", "I", "①" or "一". Other systems, and numbers beyond a system's reach, get digits.
func Numeral(number int, first string) string {
	const lettersReach, romanReach, circledReach, chineseReach = 26 * 10, 3999, 20, 99
	switch {
	case number < 1:
	case first == "01" && number < 10:
		return "0" + strconv.Itoa(number)
	case (first == "a" || first == "A") && number <= lettersReach: // After z come aa, bb and cc.
		return strings.Repeat(string(first[0]+byte((number-1)%26)), (number-1)/26+1)
	case first == "I" && number <= romanReach:
		return roman(number)
	case first == "i" && number <= romanReach:
		return strings.ToLower(roman(number))
	case first == "①" && number <= circledReach:
		return string('①' + rune(number-1))
	case first == "一" && number <= chineseReach:
		return chinese(number)
	}
	return strconv.Itoa(number)
}

func roman(number int) string {
	signs := [...]string{"M", "CM", "D", "CD", "C", "XC", "L", "XL", "X", "IX", "V", "IV", "I"}
	var text strings.Builder
	for i, value := range [...]int{1000, 900, 500, 400, 100, 90, 50, 40, 10, 9, 5, 4, 1} {
		text.WriteString(strings.Repeat(signs[i], number/value))
		number %= value
	}
	return text.String()
}

func chinese(number int) string {
	digits := [...]string{"", "一", "二", "三", "四", "五", "六", "七", "八", "九"}
	switch tens := number / 10; tens {
	case 0:
		return digits[number]
	case 1:
		return "十" + digits[number%10]
	default:
		return digits[tens] + "十" + digits[number%10]
	}
}
