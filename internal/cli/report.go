package cli

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"
)

// report prints the findings of the self-test and of doctor, one to a line.
type report struct {
	out      *printer
	problems int
}

func newReport(cmd *cobra.Command) *report { return &report{out: newPrinter(cmd, false)} }

func (r *report) line(mark, topic, finding string) {
	for line := range strings.SplitSeq(finding, "\n") {
		r.out.write(printable(fmt.Sprintf("%-5s%-10s%s", mark, topic, line)))
		mark, topic = "", ""
	}
}

func (r *report) ok(topic, finding string) { r.line("ok", topic, finding) }

// note is for what works less well than it could.
func (r *report) note(topic, finding string) { r.line("note", topic, finding) }

func (r *report) problem(topic, finding, fix string) {
	r.problems++
	r.line("FAIL", topic, finding)
	if fix != "" {
		r.line("", "", "fix: "+fix)
	}
}

func (r *report) end(success string) error {
	if r.problems > 0 {
		return failure{fmt.Errorf("%d of the checks failed", r.problems)}
	}
	r.out.write(success)
	return r.out.verdict()
}
