package excerpt

import "strings"

// synonymStrength is what a word counts for that only means much the same as the term.
const (
	synonymStrength = 0.4
)

// synonyms are words that a question and a manual use for one thing, a group to a line: one asks
// for the "maximum" and the page is called "Limits". A general thesaurus brings more noise than answers.
const synonyms = `maximum max largest biggest highest limit
minimum min smallest lowest least
delete remove drop erase purge clear
enable activate turn
disable deactivate prevent suppress
kill terminate abort cancel stop
create make generate
change modify alter edit update
show display print view list
find search locate lookup
copy duplicate clone backup
combine join merge concatenate
split divide separate
run execute launch invoke start
check verify validate test
undo revert reset rollback restore
allow permit grant
deny forbid reject block ban
ignore skip exclude omit
hide conceal suppress
replace substitute override overwrite
save store write persist
read load parse
download fetch retrieve
send transmit deliver
convert transform cast
sort order
shorten truncate trim
grow extend enlarge increase resize
wait delay sleep timeout
error failure exception
setting option parameter configuration config
directory folder dir
argument arg parameter
environment env
authentication auth login
permission privilege
size length
slow performance
parallel concurrent simultaneous
several multiple many
old previous earlier
latest newest recent last
repository repo
database db
regex regexp
history log
`

// synonymsOf returns the stems of the words that mean much the same as a stem.
func synonymsOf(root string) (stems []string) {
	for group := range strings.Lines(synonyms) {
		// A stem begins as its word does, but for its last letter: "copi".
		if len(root) < 2 || !strings.Contains(group, root[:len(root)-1]) {
			continue
		}
		var others []string
		isMember := false
		for word := range strings.FieldsSeq(group) {
			if other := stem(word); other == root {
				isMember = true
			} else {
				others = append(others, other)
			}
		}
		if isMember {
			stems = append(stems, others...)
		}
	}
	return stems
}
