// Decides whether text has the colour of what lies behind it.

const WHITE = [255, 255, 255, 255];
const MAX_PAINTERS = 2000;

const colours = new Map();
let palette;

// rgba lets a canvas read the colour, whatever space it is written in.
function rgba(colour) {
  if (!colours.has(colour)) {
    palette ??= new OffscreenCanvas(1, 1).getContext('2d', { willReadFrequently: true });
    palette.clearRect(0, 0, 1, 1);
    palette.fillStyle = colour;
    palette.fillRect(0, 0, 1, 1);
    colours.set(colour, palette.getImageData(0, 0, 1, 1).data);
  }
  return colours.get(colour);
}

const paints = (style) => style.backgroundImage !== 'none' || rgba(style.backgroundColor)[3] > 0;

// backdropOf returns the nearest colour behind an element's text, given its parent's.
function backdropOf(style, inherited) {
  const colour = rgba(style.all.backgroundColor);
  return colour[3] > 0 ? colour : inherited;
}

// isPlain reports whether nothing but its backdrop lies behind the text of a state's element.
function isPlain(state) {
  for (; state.style; state = state.parent) {
    const { all, position } = state.style;
    if (all.backgroundImage !== 'none' || all.mixBlendMode !== 'normal' || all.boxShadow.includes('inset')) return false;
    const alpha = rgba(all.backgroundColor)[3];
    if (alpha > 0) return alpha === 255;
    if (position === 'absolute' || position === 'fixed' || all.colorScheme.includes('dark')) return false;
  }
  return !document.querySelector('meta[name=color-scheme][content*=dark]');
}

// showsBackground reports whether a background is drawn in the shape of the text of a state's element.
function showsBackground(state) {
  while (state.style && !state.style.all.backgroundClip.includes('text')) state = state.parent;
  return Boolean(state.style);
}

let painters;

// findPainters lists the boxes that can lie behind text without being its ancestors.
function findPainters() {
  const boxes = [];
  walk(document.documentElement, {}, {
    enter(element) {
      const style = getComputedStyle(element);
      if (style.display === 'none' || boxes.length > MAX_PAINTERS) return null;
      const decorated = () => ['::before', '::after'].some((part) => paints(getComputedStyle(element, part)));
      const placed = style.position === 'absolute' || style.position === 'fixed';
      if (matches(element, 'img, video, canvas, svg') || (placed && paints(style)) || (style.position !== 'static' && decorated())) {
        boxes.push(boxOf(element));
      }
      return {};
    },
    text() {},
  });
  return boxes;
}

// blendsIn reports whether an element's own text leaves no trace.
function blendsIn(element, { all }, state) {
  const colour = rgba(all.webkitTextFillColor);
  const clear = colour[3] <= Math.round(255 * HIDING.faintOpacity);
  if (!clear && [0, 1, 2].some((channel) => Math.abs(colour[channel] - state.backdrop[channel]) > HIDING.sameColour)) return false;
  if (all.textShadow !== 'none' || parseFloat(all.webkitTextStrokeWidth) > 0) return false;
  if (clear) return !showsBackground(state);
  if (!isPlain(state)) return false;
  const box = boxOf(element);
  painters ??= findPainters();
  return !painters.some((p) => p.left < box.right && box.left < p.right && p.top < box.bottom && box.top < p.bottom);
}
