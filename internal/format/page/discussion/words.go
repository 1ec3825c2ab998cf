package discussion

import (
	"strings"
	"unicode"

	"github.com/safefetch/safefetch/internal/ascii"
	"github.com/safefetch/safefetch/internal/format/page/meta"
)

// The most bytes in a name and in a date.
const maxAuthor, maxDate = 48, 64

func isWordless(r rune) bool { return !unicode.IsLetter(r) && !ascii.IsDigit(r) }

// mentions reports whether text, in lower case, contains one of the pieces.
func mentions(text string, pieces ...string) bool {
	return ascii.ContainsAny(strings.ToLower(text), pieces...)
}

// looksLikeDate reports whether a short text tells a time, as "3 May", "04/03/26", "9:41 pm" and "5h ago" do.
func looksLikeDate(text string) bool {
	const maxOtherWords = 3 // as in "Posted Tuesday, 9:41 Uhr"
	if len(text) > 2*maxDate || len(text) < 2 {
		return false
	}
	if !ascii.HasDigit(text) {
		return strings.HasSuffix(text, " ago") && strings.Count(text, " ") < 4 || strings.EqualFold(text, "yesterday")
	}
	text = withoutRemark(text)
	if len(text) > maxDate {
		return false
	}
	others, hasMonth := 0, false
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return !unicode.IsLetter(r) }) {
		if len(word) <= 2 {
			continue
		}
		if meta.IsMonth(word) {
			hasMonth = true
			continue
		}
		others++
		if others > maxOtherWords {
			return false
		}
	}
	return hasMonth && others < maxOtherWords || hasClock(text) || hasNumericDate(text) || isAge(text)
}

// withoutRemark returns "3 May" for "3 May (edited 4 May)".
func withoutRemark(text string) string {
	if date, _, found := strings.Cut(text, " ("); found && ascii.HasDigit(date) {
		return date
	}
	return text
}

// invitesReply reports whether text is the label of a button that only a post has.
func invitesReply(text string) bool {
	switch text {
	case "Reply", "reply", "Quote", "quote", "Reply With Quote", "Antworten", "Zitieren", "Répondre", "Citer",
		"Responder", "Ответить", "回复", "引用":
		return true
	}
	return false
}

func hasClock(text string) bool {
	for i := 1; i+2 < len(text); i++ {
		if text[i] == ':' && ascii.IsDigit(text[i-1]) && ascii.IsDigit(text[i+1]) && ascii.IsDigit(text[i+2]) {
			return true
		}
	}
	return false
}

// hasNumericDate finds 4.3.26 and 2026-03-04, but not the version 3.2.1.
func hasNumericDate(text string) bool {
	const shortest, longest = len("4.3.26"), len("2026-03-04")
	for run := range strings.FieldsFuncSeq(text, func(r rune) bool { return !ascii.IsDigit(r) && r != '.' && r != '/' && r != '-' }) {
		if len(run) < shortest || len(run) > longest {
			continue
		}
		for _, separator := range [...]string{".", "/", "-"} {
			first, rest, _ := strings.Cut(run, separator)
			middle, last, _ := strings.Cut(rest, separator)
			hasThreeParts := first != "" && middle != "" && !strings.Contains(last, separator)
			if hasThreeParts && len(middle) <= len("03") && len(last) >= len("26") {
				return true
			}
		}
	}
	return strings.Contains(text, "月") && strings.ContainsAny(text, "日年")
}

// isAge finds "2 days ago", "vor 3 Jahren", "3天前" and "5h".
func isAge(text string) bool {
	switch strings.TrimLeft(text, "0123456789 ") {
	case "h", "d", "w", "mo", "y", "yr":
		return true
	}
	return mentions(text, " ago", "il y a", "hace ", "назад", " temu", "geleden",
		"天前", "时前", "钟前", "月前", "年前", "周前", "日前") ||
		strings.HasPrefix(text, "vor ") || strings.HasSuffix(text, " her") || strings.HasSuffix(text, " fa")
}

// labelsOtherDate reports whether text introduces a date or a name that is not the post's own.
func labelsOtherDate(text string) bool {
	return mentions(text, "join", "regist", "since", "edit", "modif", "updated", "last ", "seit", "anmeld",
		"bearbeitet", "geändert", "inscri", "注册", "最后", "编辑")
}

// cleanName returns the name in a text such as "by Ada", or "" if it has none.
func cleanName(text string) string {
	text = strings.Trim(text, " \u00a0,:|·•–—»@")
	for _, lead := range [...]string{"by ", "By ", "von ", "Posted by "} {
		text = strings.TrimPrefix(text, lead)
	}
	text = strings.TrimSuffix(strings.TrimSuffix(text, " says"), " said")
	switch strings.ToLower(text) {
	case "by", "von", "par", "on", "in", "at", "says", "said", "wrote", "author", "posted by", "posted", "commented",
		"profile", "view profile", "reply", "quote", "report", "vote up", "vote down", "permalink", "original poster",
		"share", "offline", "online", "follow", "asked", "answered", "edited":
		return ""
	}
	isLabel, isLong := text == "OP" || strings.Contains(text, ": "), len(text) > maxAuthor || strings.Count(text, " ") > 4
	if isLabel || isLong || !strings.ContainsFunc(text, unicode.IsLetter) || looksLikeDate(text) {
		return ""
	}
	return strings.ReplaceAll(text, " · ", " ") // or a user could be named "ada · accepted"
}

// cleanDate returns "3 May 2026" for "» Posted on 3 May 2026 |".
func cleanDate(text string) string {
	text = strings.TrimFunc(withoutRemark(text), isWordless)
	for _, lead := range [...]string{"Posted", "posted", "on ", "On ", "发表于"} {
		text = strings.TrimLeftFunc(strings.TrimPrefix(text, lead), isWordless)
	}
	return strings.TrimSuffix(text, " by")
}

// readScore returns "417 votes" for "417", and "12 points" or "2 Likes" as they are. It returns "" for anything else.
func readScore(text, unit string) string {
	count, word, _ := strings.Cut(text, " ")
	digits := strings.TrimRight(strings.TrimLeft(count, "+-−"), "kK")
	if digits == "" || len(digits) > 8 || strings.Trim(digits, "0123456789.,") != "" || !ascii.IsDigit(digits[0]) {
		return ""
	}
	switch strings.TrimSuffix(strings.ToLower(word), "s") {
	case "":
		if count == "1" {
			return "1 " + unit
		}
		return count + " " + unit + "s"
	case "vote", "upvote", "point", "like":
		return text
	}
	return ""
}

// saysAccepted reports whether a badge's text marks the answer that solved the question.
func saysAccepted(text string) bool {
	switch strings.ToLower(strings.TrimFunc(text, isWordless)) {
	case "accepted", "accepted answer", "accepted solution", "best answer", "solution", "marked as answer", "marked as solution":
		return true
	}
	return false
}

// saysState reports whether a badge's text is the state of an issue, a change or a thread.
func saysState(text string) bool {
	switch strings.ToLower(text) {
	case "open", "closed", "merged", "draft", "resolved", "solved", "unsolved", "answered", "unanswered", "locked", "reopened", "fixed",
		"closed as not planned", "closed as duplicate", "not planned":
		return true
	}
	return false
}
