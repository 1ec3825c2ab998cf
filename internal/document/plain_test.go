package document

import (
	"math/rand/v2"
	"strings"
	"testing"
	"unicode/utf8"
)

func randomText(random *rand.Rand, pieces ...string) (text string) {
	for range random.IntN(12) {
		text += pieces[random.IntN(len(pieces))]
	}
	return text
}

func TestWordsAtATimeAgreeWithCharacters(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 20_000 {
		text := randomText(random, "a", "tide", "harbour ", "~!", " ", " ", "\t", "\n", "\x1f", "\x7f", "é", "\u00a0", "潮")
		if got, want := CountChars(text), utf8.RuneCountInString(text); got != want {
			t.Fatalf("%q has %d characters, not %d", text, want, got)
		}
		want := strings.Join(strings.Fields(strings.NewReplacer("\x1f", "", "\x7f", "").Replace(text)), " ")
		if clean, _ := Visible(text); oneLine(clean) != want {
			t.Fatalf("%q gives %q", text, oneLine(clean))
		}
	}
}

func TestPlainPathsResolveAsOthersDo(t *testing.T) {
	random, b := rand.New(rand.NewPCG(1, 2)), newBase("https://a.test/b/c?d", forMarkdown)
	for range 20_000 {
		reference := randomText(random, "https://a.test", "/", "/", "/", "e", ".", "%2E", "?", "#", ":", "@", "(", `\`)
		got, ok := b.resolve(nil, reference)
		// A leading space changes nothing, but is not plain.
		if want, wantOK := b.resolve(nil, " "+reference); string(got) != string(want) || ok != wantOK {
			t.Fatalf("%q gives %q, not %q", reference, got, want)
		}
	}
}

func TestChineseAndJapaneseAreToldFromScriptsWithSpaces(t *testing.T) {
	for text, want := range map[string]bool{"⺀。あア㇀潮𠀀︒﹁！ｱ": true, "aé—한ㄱ\ufe20\uffa1": false} {
		for _, r := range text {
			if IsChineseOrJapanese(r) != want {
				t.Errorf("%U: want %v", r, want)
			}
		}
	}
}
