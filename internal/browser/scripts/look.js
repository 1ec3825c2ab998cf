// look measures the page's text, to tell when it has settled.

const FURNITURE = 'nav, header, footer, aside, dialog, [role=navigation], [role=banner], [role=contentinfo], [role=dialog]';
const PLACEHOLDER = /^(loading|please wait)\b.{0,30}(\.\.\.|…)$|^loading$/i;

// redirectsSoon reports whether a meta element is about to load another page.
function redirectsSoon() {
  const refresh = document.querySelector('meta[http-equiv=refresh i]')?.content ?? '';
  return /^\s*[0-3](\.\d*)?\s*[;,\s]\s*\S/.test(refresh);
}

function look() {
  const found = { chars: 0, content: 0, loading: document.readyState === 'loading', redirecting: redirectsSoon() };
  const whole = walk(document.body ?? document.documentElement, {}, {
    enter(element, parent) {
      if (UNDRAWN.has(nameOf(element))) return null;
      const { display, visibility } = getComputedStyle(element);
      if (display === 'none') return null;
      return { visible: visibility === 'visible', furniture: parent.furniture || matches(element, FURNITURE) };
    },
    text(node, { visible, furniture }) {
      if (!visible) return;
      const text = node.data.trim();
      found.chars += text.length;
      if (furniture) return;
      found.content += text.length;
      found.loading ||= PLACEHOLDER.test(text);
    },
  });
  return { ...found, huge: !whole };
}
