// The page as it is drawn: shadow trees in place of their hosts' children,
// slots filled, and same-origin frames in place of their elements.
'use strict';

const MAX_NODES = 400_000;

// A form's controls shadow its properties by name, in every world, so nodes are
// read through their prototypes.
const getter = (type, name) => {
  const { get } = Object.getOwnPropertyDescriptor(type.prototype, name);
  return (node) => get.call(node);
};
const method = (type, name) => (node, ...args) => type.prototype[name].apply(node, args);
const typeOf = getter(Node, 'nodeType');
const firstChildOf = getter(Node, 'firstChild');
const nextSiblingOf = getter(Node, 'nextSibling');
const textOf = getter(Node, 'textContent');
const documentOf = getter(Node, 'ownerDocument');
const nameOf = getter(Element, 'localName');
const attributesOf = getter(Element, 'attributes');
const shadowOf = getter(Element, 'shadowRoot');
const attributeOf = method(Element, 'getAttribute');
const hasAttributes = method(Element, 'hasAttributes');
const matches = method(Element, 'matches');
const boxOf = method(Element, 'getBoundingClientRect');
const animationsOf = method(Element, 'getAnimations');

const isText = (node) => typeOf(node) === Node.TEXT_NODE || typeOf(node) === Node.CDATA_SECTION_NODE;
const isElement = (node) => typeOf(node) === Node.ELEMENT_NODE;

// styleOf reads once the few properties that every rule asks for. Reading computed
// style is most of the cost of reading a page.
function styleOf(element) {
  const all = getComputedStyle(element);
  return { all, display: all.display, position: all.position, visibility: all.visibility, contentVisibility: all.contentVisibility };
}

// These hold no text that a browser with scripts draws.
const UNDRAWN = new Set(['script', 'style', 'template', 'noscript', 'noembed', 'noframes']);

// frameBody returns the content of a frame, or nothing for another origin's.
function frameBody(element) {
  const name = nameOf(element);
  return name === 'iframe' || name === 'frame' ? element.contentDocument?.body : null;
}

function childrenOf(element) {
  if (nameOf(element) === 'slot') {
    const assigned = element.assignedNodes?.() ?? [];
    if (assigned.length > 0) return assigned;
  }
  const body = frameBody(element);
  if (body) return [body];
  const children = [];
  if (nameOf(element) === 'iframe') return children;
  for (let n = firstChildOf(shadowOf(element) ?? element); n; n = nextSiblingOf(n)) children.push(n);
  return children;
}

// walk visits the tree under root in order, without recursion. enter returns
// the value that an element's children and leave receive, or nothing to skip
// them. walk returns false if it stopped at MAX_NODES.
function walk(root, top, { enter, text, leave }) {
  const stack = [{ nodes: root ? [root] : [], next: 0, value: top }];
  for (let count = 0; stack.length > 0; ) {
    const level = stack.at(-1);
    if (level.next === level.nodes.length) {
      stack.pop();
      if (stack.length > 0) leave?.(level.value, stack.at(-1).value);
      continue;
    }
    if (++count > MAX_NODES) return false;
    const node = level.nodes[level.next++];
    if (isText(node)) {
      text(node, level.value);
    } else if (isElement(node)) {
      const value = enter(node, level.value);
      if (value) stack.push({ nodes: childrenOf(node), next: 0, value });
    }
  }
  return true;
}
