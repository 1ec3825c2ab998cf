// look measures the page's text, to tell when it has settled.

const FURNITURE = 'nav, header, footer, aside, dialog, [role=navigation], [role=banner], [role=contentinfo], [role=dialog]';
const PLACEHOLDER = /^(loading|please wait)\b.{0,30}(\.\.\.|…)$|^loading$/i;

function look() {
  const found = { chars: 0, content: 0, loading: document.readyState === 'loading' };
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
