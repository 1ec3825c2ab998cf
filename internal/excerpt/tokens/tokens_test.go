package tokens

import (
	"math/rand/v2"
	"strings"
	"testing"

	loader "github.com/pkoukk/tiktoken-go-loader"

	"github.com/safefetch/safefetch/internal/excerpt/tokens/oracle"
	"github.com/safefetch/safefetch/internal/excerpt/tokens/vocabulary"
	"github.com/safefetch/safefetch/internal/testkit"
)

var samples = []string{
	"", "Hello, world!", "It's THEY'RE we'Ve I'LL 'd 'x 'ſ", "12345678 ½²٣", "a  b \t1 \u00a0x  ", "x \r\n \n  y\n\n", "):\n\n  \n- [a](b)",
	"港务局每小时测量一次潮位。", "👨‍👩‍👧 e\u0301 \x7f\x00\u0085\u2028", "<|endoftext|>", strings.Repeat("a", 700), strings.Repeat(" ", 300), strings.Repeat("=-", 200),
}

func TestTableHoldsTheVocabulary(t *testing.T) {
	ranks, err := loader.NewOfflineLoader().LoadTiktokenBpe("cl100k_base.tiktoken")
	if err != nil {
		t.Fatal(err)
	}
	inOrder := make([]string, len(ranks))
	for token, rank := range ranks {
		inOrder[rank] = token
	}
	for rank, token := range inOrder {
		got := table.Rank(token)
		if got == vocabulary.Unknown || rank > 0 && got <= table.Rank(inOrder[rank-1]) || len(token) > longestToken {
			t.Fatalf("%q, of rank %d, is missing or out of order", token, rank)
		}
		if _, known := ranks[token+"q"]; !known && table.Rank(token+"q") != vocabulary.Unknown {
			t.Fatalf("%q is no token", token+"q")
		}
	}
}

func check(t *testing.T, s string, budget int) {
	t.Helper()
	want := oracle.Count(s)
	if got := Count(s); got != want {
		t.Fatalf("Count(%q) = %d, want %d", s, got, want)
	}
	if !Fits(t.Context(), s, want) || want > 0 && Fits(t.Context(), s, want-1) || Fits(t.Context(), s, budget) != (want <= budget) {
		t.Fatalf("Fits(%q) is wrong about %d tokens, or a budget of %d", s, want, budget)
	}
	atLine := func(limit int) int { return strings.LastIndexByte(s[:limit], '\n') + 1 }
	for _, cut := range []func(int) int{atLine, func(limit int) int { return limit }} {
		end := Prefix(t.Context(), s, budget, cut)
		if got := oracle.Count(s[:end]); got > budget || want <= budget && end != len(s) {
			t.Fatalf("Prefix(%q, %d) = %d, which has %d tokens", s, budget, end, got)
		}
	}
}

func TestRandomTextsAgreeWithTheOracle(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	alphabet := []rune(strings.Join(samples[:10], ""))
	for range 3000 {
		var s strings.Builder
		for range random.IntN(30) {
			at := random.IntN(len(alphabet) - 4)
			s.WriteString(strings.Repeat(string(alphabet[at:at+1+random.IntN(4)]), 1+random.IntN(3)*random.IntN(5)))
		}
		check(t, s.String(), random.IntN(40))
	}
}

func TestCorpusAgreesWithTheOracle(t *testing.T) {
	texts, total := 0, 0
	for _, page := range testkit.Corpus(t) {
		text := strings.Join(page.With, "\n")
		if page.Text != nil {
			text = *page.Text
		}
		got, want := Count(text), oracle.Count(text)
		if got != want {
			t.Errorf("%s: %d tokens, want %d", page.ID, got, want)
		}
		texts, total = texts+1, total+want
	}
	t.Logf("%d texts, %d tokens", texts, total)
}

func FuzzCount(f *testing.F) {
	for i, s := range samples {
		f.Add(s, uint8(i))
	}
	f.Fuzz(func(t *testing.T, s string, budget uint8) {
		check(t, strings.ToValidUTF8(s[:min(len(s), 4000)], "\ufffd"), int(budget))
	})
}

func BenchmarkCount(b *testing.B) {
	const prose = "The harbour authority measured the tide every hour for a year, and the [record](https://harbour.example/2026/tides) shows 47 floods.\n\n"
	for _, c := range []struct{ name, text string }{
		{"prose", strings.Repeat(prose, 1000)},
		{"Chinese", strings.Repeat("港务局全年每小时测量一次潮位，记录显示大潮每月两次漫上低处的码头。", 1000)},
		{"word of 100 KB", strings.Repeat("a", 100_000)},
		{"word of 1 MB", strings.Repeat("a", 1_000_000)},
	} {
		b.Run(c.name, func(b *testing.B) {
			b.SetBytes(int64(len(c.text)))
			for b.Loop() {
				Count(c.text)
			}
		})
	}
}
