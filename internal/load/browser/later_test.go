package browser

import (
	"net/http"
	"strconv"
	"testing"
)

func TestWhatTimersBringLater(t *testing.T) {
	s := newSite(t)
	s.file("/stock", "text/plain", "In stock: 14")
	s.HandleFunc("/endless", func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() })
	s.app("/next", draw)
	const setup = draw + `const line = root.appendChild(document.createElement('p')), say = (text) => { line.textContent = text };`
	const recall = "Recall: batch 7731 must not be used."
	const warn = `say('` + recall + `');`
	cases := []struct{ name, script, want, wantNo string }{
		{"a value", `setTimeout(say, 3000, '$49')`, "$49", ""},
		{"in place of a stand-in", `say('$0.00'); setTimeout(say, 3000, '$9.99')`, "$9.99", "$0.00"},
		{"by a chain of timers", `setTimeout(() => setTimeout(say, 1500, '$49'), 2500)`, "$49", ""},
		{"by an interval", `setInterval(say, 3000, '$49')`, "$49", ""},
		{"after an error", `setTimeout(() => { throw 1 }, 3000); setTimeout(say, 4000, '$49')`, "$49", ""},
		{"before an endless request", `setTimeout(() => { say('$49'); fetch('/endless') }, 3000)`, "$49", ""},
		{"by a request under a watchdog", `const dog = setTimeout(say, 4500, 'Sold out');
			setTimeout(() => fetch('/stock').then((r) => r.text()).then((text) => { clearTimeout(dog); say(text) }), 3000)`,
			"In stock: 14", "Sold out"},
		{"beside a clock", `say('Adding up your order, one moment…'); setTimeout(say, 3000, '$49');
			const clock = root.appendChild(document.createTextNode('Last updated at second 0 of the day'));
			setInterval(() => clock.data = 'Last updated at second ' + Math.round(performance.now() / 1000) + ' of the day', 2500)`, "$49", ""},
		{"a number that counts up", `const start = performance.now(); (function frame() {
			const share = Math.min(1, (performance.now() - start) / 1500);
			say('$' + Math.round(98000 * share)); if (share < 1) requestAnimationFrame(frame) })()`, "$98000", ""},
		{"a number that is set when it is scrolled to", `say('0'); line.style.marginTop = '3000px';
			new IntersectionObserver(([entry]) => entry.isIntersecting && say('8,400')).observe(line)`, "8,400", ""},
		{"a poll under way", `say('Operational'); setTimeout(() => { say('Checking…'); fetch('/endless') }, 3000)`, "Operational", "Checking"},
		{"a code that expires", `say('483 921'); setTimeout(say, 3000, 'Expired')`, "483 921", "Expired"},
		{"a carousel", warn + `setTimeout(say, 4000, 'Free delivery on all orders over fifty pounds')`, recall, "Free delivery"},
		{"a notice that expires", warn + `setTimeout(() => { line.remove(); root.append('Join us. '.repeat(9)) }, 4000)`, recall, ""},
		{"another route", warn + `setTimeout(() => { history.pushState(0, '', '/home'); root.textContent = 'Welcome. '.repeat(99) }, 4000)`,
			recall, "Welcome"},
		{"a redirect", `say('$49'); setTimeout(() => location = '/next', 3000); setTimeout(say, 4000, 'Redirect failed')`, "$49", "failed"},
		{"a hang", warn + `setTimeout(() => { for (;;) {} }, 4000)`, recall, ""},
	}
	urls := make([]string, len(cases))
	for i, c := range cases {
		urls[i] = s.app("/case/"+strconv.Itoa(i), setup+c.script)
	}
	onBothPrograms(t, func(t *testing.T, program string) {
		for i, c := range cases {
			t.Run(c.name, func(t *testing.T) {
				html := s.render(t, sharedBrowser(t, program), urls[i])
				wantText(t, html, story, c.want)
				if c.wantNo != "" {
					wantNoText(t, html, c.wantNo)
				}
			})
		}
	})
}
