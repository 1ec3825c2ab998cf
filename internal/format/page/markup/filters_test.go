package markup

import (
	"os"
	"regexp"
	"testing"

	"golang.org/x/net/html/atom"

	"github.com/safefetch/safefetch/internal/format/page/tree"
)

// A word that is added to a switch would never match if the quick test before it did not know the word. So the words
// are taken from the source, and each one and each pair must pass the quick test if the switch reads it.
func TestQuickTestsPassEveryWord(t *testing.T) {
	words := map[string]bool{"x": true}
	for _, file := range []string{"attributes.go", "gutter.go", "../tree/notes.go"} {
		source, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		for _, quoted := range regexp.MustCompile(`"([a-z]+)"`).FindAllSubmatch(source, -1) {
			words[string(quoted[1])] = true
		}
	}
	link := tree.NewElement(atom.A, "")
	for first := range words {
		for second := range words {
			name := first + "-" + second
			named := readNameParts(name)
			if named != 0 && !hasTellingPart(name) {
				t.Errorf("hasTellingPart rejects %s", name)
			}
			if named&namedNote != 0 && !mayBeNamed(link, name) {
				t.Errorf("mayBeNamed rejects %s", name)
			}
			if hasGutterWords(name) && !mayHaveGutterWords(name) {
				t.Errorf("mayHaveGutterWords rejects %s", name)
			}
		}
	}
}
