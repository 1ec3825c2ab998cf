package secrets

import (
	"math/rand/v2"
	"regexp"
	"strconv"
	"strings"
	"testing"
)

// issued lists keys as their issuers write them, where {x32} is 32 random hex digits. The prefixes of GitHub and
// GitLab are as they document, and the others as public secret scanners, such as gitleaks, match them.
const issued = `
	ghp_{a36} gho_{a36} ghu_{a36} ghs_{a36} ghr_{a76} github_pat_{a22}_{a59} ghs_{d7}_eyJhbGciOiJFUzI1NiIsInR5cCI6IkpXVCJ9.eyJ{u300}.{u86}
	glpat-{u20} glpat-{u40}.01.{x9} gldt-{u20} glrt-{u20} glrtr-{u20} glptt-{x40} gloas-{x64} glcbt-{x2}_{u20}
	glagent-{u50} glimt-{a25} glsoat-{u20} glwt-{u20}
	sk-ant-api03-{u93}AA sk-ant-admin01-{u93}AA sk-proj-{u74}T3BlbkFJ{u74} sk-svcacct-{u58}T3BlbkFJ{u58} sk-admin-{u58}T3BlbkFJ{u58}
	sk-None-{a20}T3BlbkFJ{a20} sk-{a20}T3BlbkFJ{a20} sk-or-v1-{x64} sk-{x32} hf_{l34} gsk_{a52} xai-{a80} pplx-{a48} pplx-{x48} r8_{a37}
	AIzaSy{u33} AQ.Ab8RN6{u44} GOCSPX-{u28} ya29.{u160} aws_secret_access_key={b40} ABSKQmVkcm9ja0FQSUtleS{b100} AccountKey={b86}==
	sk_live_{a24} rk_live_{a99} sk_test_{a99} whsec_{a32}
	xoxb-{d12}-{d13}-{a24} xoxb-{d10}-{a24} xoxp-{d10}-{d10}-{d12}-{x32} xoxs-{d10}-{d10}-{d12}-{x64} xoxe-1-{A146} xoxe.xoxp-1-{A164}
	xapp-1-A{A10}-{d13}-{x64} hooks.slack.com/services/T{A8}/B{A8}/{a24} hooks.slack.com/triggers/T{A8}/{d13}/{x32}
	hooks.slack.com/workflows/T{A8}/A{A10}/{d18}/{a24}
	npm_{a36} pypi-AgEIcHlwaS5vcmc{u150} rubygems_{x48} dckr_pat_{u27} dckr_oat_{u32} SG.{u22}.{u43} shpat_{x32} dop_v1_{x64} dapi{x32}-2
	hvs.{a24} hvs.CAESI{u90} hvb.AAAAAQ{u130} {a14}.atlasv1.{a67} ATATT3xFfGF0{u171}={A8} ATCTT3xFfGN0{u171}={A8}
	lin_api_{a40} ntn_{d11}{a35} PMAK-{x24}-{x34} glsa_{a32}_{x8} glc_eyJ{b120} sntrys_eyJpYXQiO{b120}_{b43} sntryu_{x64}
	sb_secret_{u22}_{u8} sbp_{x40} sbp_oauth_{x40} sbp_v0_{x40} tskey-auth-{a12}CNTRL-{a32} ops_eyJ{b250} AGE-SECRET-KEY-1{A58}`

func TestKeysAreFoundAsTheyAreIssued(t *testing.T) {
	alphabets := map[byte]string{
		'a': base62, 'l': base62[:52], 'A': base62[26:], 'd': base62[52:], 'x': hexDigits, 'u': base62 + "-_", 'b': base62 + "+/",
	}
	random, run, finder := rand.New(rand.NewPCG(9, 10)), regexp.MustCompile(`\{\w\d+\}`), New(nil)
	// By chance, a few short keys in a thousand are broken up as words are.
	const tries, mostMissed = 100, 2
	for form := range strings.FieldsSeq(issued) {
		missed := 0
		for range tries {
			key := run.ReplaceAllStringFunc(form, func(run string) string {
				count, _ := strconv.Atoi(run[2 : len(run)-1])
				return some(random, count, alphabets[run[1]])
			})
			if len(finder.Find("https://site.example/?k="+key)) == 0 {
				missed++
			}
		}
		if missed > mostMissed {
			t.Errorf("%d of %d keys like %s are missed", missed, tries, form)
		}
	}
}
