package ascii

import (
	"testing"
	"unicode"
)

func TestClassesAgreeWithUnicodeOnASCIIOnly(t *testing.T) {
	for c := rune(0); c < 0x500; c++ {
		got := [...]bool{IsDigit(c), IsLower(c), IsUpper(c), IsLetter(c), IsAlphanumeric(c)}
		var want [len(got)]bool
		if c <= unicode.MaxASCII {
			want = [...]bool{unicode.IsDigit(c), unicode.IsLower(c), unicode.IsUpper(c), unicode.IsLetter(c), unicode.IsLetter(c) || unicode.IsDigit(c)}
		}
		if got != want || c <= 0xFF && IsAlphanumeric(byte(c)) != IsAlphanumeric(c) {
			t.Errorf("%q: got %v, want %v", c, got, want)
		}
	}
}

func TestAnyOfSeveralStrings(t *testing.T) {
	if !ContainsAny("site-footer", "head", "foot") || ContainsAny("main", "head", "foot") {
		t.Error("ContainsAny is wrong")
	}
	if !HasDigit("row7") || HasDigit("row٧") {
		t.Error("HasDigit is wrong")
	}
	if !HasAnyPrefix("lang-go", "language-", "lang-") || HasAnyPrefix("golang-", "lang-") {
		t.Error("HasAnyPrefix is wrong")
	}
}
