// look measures the page's text, to tell when it has settled.

const FURNITURE = 'nav, header, footer, aside, dialog, [role=navigation], [role=banner], [role=contentinfo], [role=dialog]';
// verdict.isNotice lists such words in more languages, for a plain fetch. Here NOTICE and SPINNER catch those by their form.
const PLACEHOLDER = /^(loading|please wait)\b.{0,30}(\.\.\.|…)$|^loading$/i;

// These signs of work under way are less sure, and a long page may show one for
// ever, at the end of a list that grows as it is scrolled. So they count only
// on a page with less content than THIN.
const THIN = 2000;
const NOTICE = /^(loading|fetching|please wait|one moment)\b[^.]{0,40}$|^\p{L}[^.…]{1,30}(\.\.\.|…)$/iu;
// The labels of these end in dots too: "Read more…".
const CONTROLS = new Set(['a', 'button', 'label', 'option', 'summary']);
const SPINNER =
  '[aria-busy=true], [role=progressbar]:not([aria-valuenow]), progress:not([value]), ' +
  '[class*=spinner i], [class*=skeleton i], [class*=shimmer i], .loader, .loading, .animate-spin, .animate-pulse';

// A refresh that is due within this many seconds is waited for. A plain fetch, which need not wait, follows later ones too.
const REFRESH_WAIT = 3;

// redirectsSoon reports whether a meta element or the Refresh header is about to load another page: "2; url=/next".
function redirectsSoon(header) {
  const meta = document.querySelector('meta[http-equiv=refresh i]')?.content ?? '';
  return [meta, header].some((refresh) => /^\s*\d+(\.\d*)?\s*[;,\s]\s*\S/.test(refresh) && parseInt(refresh, 10) <= REFRESH_WAIT);
}

// A text up to this long may be a number that counts up: "$22,786 raised".
const LONGEST_FIGURE = 40;

// withDigitsOf adds the digits of a text to a hash.
const withDigitsOf = (text, hash) => [...text.replace(/\D/g, '')].reduce((sum, digit) => (sum * 31 + Number(digit) + 1) | 0, hash);

// onContent, if given, gets each text that counts as content.
function look(refreshHeader, onContent) {
  const found = { chars: 0, content: 0, figures: 0, loading: document.readyState === 'loading' };
  let busy = false;
  const whole = walk(document.body ?? document.documentElement, {}, {
    enter(element, parent) {
      if (UNDRAWN.has(nameOf(element))) return null;
      const { display, visibility } = getComputedStyle(element);
      if (display === 'none') return null;
      const level = { visible: visibility === 'visible', furniture: parent.furniture || matches(element, FURNITURE) };
      level.control = parent.control || CONTROLS.has(nameOf(element));
      busy ||= found.content < THIN && level.visible && !level.furniture && matches(element, SPINNER);
      return level;
    },
    text(node, { visible, furniture, control }) {
      if (!visible) return;
      const text = node.data.trim();
      found.chars += text.length;
      if (furniture) return;
      found.content += text.length;
      onContent?.(text);
      if (text.length <= LONGEST_FIGURE) found.figures = withDigitsOf(text, found.figures);
      found.loading ||= PLACEHOLDER.test(text);
      busy ||= found.content < THIN && !control && NOTICE.test(text);
    },
  });
  return { ...found, redirecting: redirectsSoon(refreshHeader), busy: busy && found.content < THIN, huge: !whole };
}
