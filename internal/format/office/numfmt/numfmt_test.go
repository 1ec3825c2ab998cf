package numfmt

import "testing"

type example struct {
	code  string
	value float64
	want  string
}

func examples() []example {
	const accounting = `_("$"* #,##0.00_);_("$"* \(#,##0.00\);_("$"* "-"??_);_(@_)`
	const moment = 45678.6789
	return []example{
		{"", 0.1 + 0.2, "0.3"}, {"General", 4e-7, "0.0000004"}, {"", 1.5e-12, "1.5E-12"}, {"", 123456789012345, "123456789012345"},
		{"0.00", 2.675, "2.68"}, {"0.00", 0.999, "1.00"}, {"0.00", -0.001, "0.00"}, {"0", 0.5, "1"}, {"0.0#", 2, "2.0"},
		{"#.0", 0.25, ".3"},
		{"#,##0", -9876543, "-9,876,543"}, {`#,##0,"k"`, 45678, "46k"}, {`0.0,,"M"`, 1250000, "1.3M"}, {"00000", 42, "00042"},
		{"0.0%", 0.155, "15.5%"}, {`0"%"`, 15, "15%"}, {"(000) 000-0000", 5551234567, "(555) 123-4567"},
		{"0.00E+00", 45678, "4.57E+04"}, {"0.0E+00", 0.000999, "1.0E-03"}, {"##0.0E+0", 45678, "45.7E+3"},
		{"# ?/?", 2.75, "2 3/4"}, {"# ??/??", 0.256, "21/82"}, {"?/8", 1.25, "10/8"}, {"# ?/?", 0, "0"}, {"# ?/?", 2.99, "3"},
		{"#,##0;[Red](#,##0)", -1234, "(1,234)"}, {"0;;", -1, ""}, {`0;-0;"nil"`, 0, "nil"}, {`0;@`, -3, "-3"},
		{accounting, 1234.5, "$1,234.50"}, {accounting, -2, "$(2.00)"}, {accounting, 0, "$-"},
		{`[$€-407] #,##0.00`, 5, "€ 5.00"}, {`General" kg"`, -1.5, "-1.5 kg"}, {"@", 7, "7"},
		{`[>=1000]0,"k";0`, 2000, "2k"}, {`[>=1000]0,"k";0`, -5, "-5"}, {`[<0]"owes "0;0`, -5, "owes 5"},
		{"0.0;[Red]0.0", -1.5, "-1.5"},
		{Builtin(14), moment, "2025-01-21"}, {Builtin(14), 1, "1900-01-01"}, {Builtin(14), 61, "1900-03-01"},
		{Builtin(31), 61, "1900-03-01"},
		{`ddd, d mmmm yy`, moment, "Tue, 21 January 25"}, {"DD.MM.YYYY hh:mm", moment, "21.01.2025 16:17"},
		{`yyyy"年"m"月"`, moment, "2025年1月"},
		{"h:mm:ss AM/PM", moment, "4:17:37 PM"}, {"mm:ss.00", moment, "17:36.96"}, {"h:mm", 0.7499999999, "18:00"},
		{"[h]:mm:ss", 1.104340277777778, "26:30:15"}, {"[mm]:ss", -0.5, "-720:00"}, {"yyyy", 1e9, "1000000000"},
	}
}

func TestNumber(t *testing.T) {
	for _, e := range examples() {
		if got := Parse(e.code).Number(e.value, false); got != e.want {
			t.Errorf("%v as %s: got %q, want %q", e.value, e.code, got, e.want)
		}
	}
}

func TestText(t *testing.T) {
	for code, want := range map[string]string{"": "a", "0.00": "a", `"No. "@`: "No. a", ";;;": "", "0;0;0;[Red]General": "a"} {
		if got := Parse(code).Text("a"); got != want {
			t.Errorf("%s: got %q, want %q", code, got, want)
		}
	}
}

func FuzzNumber(f *testing.F) {
	for _, e := range examples() {
		f.Add(e.code, e.value)
	}
	f.Fuzz(func(t *testing.T, code string, value float64) {
		if got := Parse(code).Number(value, false); len(got) > 500*(len(code)+1) {
			t.Fatalf("got %d bytes", len(got))
		}
	})
}
