// serialise writes the page as HTML, which nextPiece then hands over.

const HIDDEN = 'data-safefetch-hidden';
const VOID = new Set(['area', 'base', 'br', 'col', 'embed', 'hr', 'img', 'input', 'link', 'meta', 'source', 'track', 'wbr']);
const ESCAPES = { '&': '&amp;', '<': '&lt;', '"': '&quot;' };
const escapeHTML = (text) => text.replace(/[&<"]/g, (c) => ESCAPES[c]);

let unsent = '';

function serialise() {
  const parts = ['<!doctype html>'];
  const whole = walk(document.documentElement, {}, {
    enter(element, parent) {
      let name = nameOf(element);
      if (UNDRAWN.has(name)) return null;
      if (name === 'iframe' || (name === 'body' && documentOf(element) !== document)) name = 'div';
      const head = parent.head || name === 'head';
      const hidden = !head && !parent.hidden && hidesAll(element, getComputedStyle(element));
      let tag = '<' + name;
      for (const a of attributesOf(element)) if (a.name !== HIDDEN && a.name !== 'style') tag += ` ${a.name}="${escapeHTML(a.value)}"`;
      parts.push(tag + (hidden ? ` ${HIDDEN}>` : '>'));
      return VOID.has(name) ? null : { name, head, hidden: hidden || parent.hidden };
    },
    text: (node) => parts.push(escapeHTML(node.data)),
    leave: ({ name }) => parts.push(`</${name}>`),
  });
  unsent = parts.join('').toWellFormed();
  return { url: location.href, huge: !whole };
}

function nextPiece(length) {
  if (unsent.codePointAt(length - 1) > 0xffff) length--; // Keep a surrogate pair whole.
  const text = unsent.slice(0, length);
  unsent = unsent.slice(length);
  return { text, more: unsent !== '' };
}
