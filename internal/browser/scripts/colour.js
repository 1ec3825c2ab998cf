// Decides whether text has the colour of what lies behind it.

const WHITE = [255, 255, 255, 255];
// Channels that differ by no more than this look alike.
const ALIKE = 6;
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

// backdropOf returns the plain colour behind an element's text, given that of
// its parent, or null if there is no telling.
function backdropOf(style, inherited) {
  if (style.backgroundImage !== 'none' || style.mixBlendMode !== 'normal' || style.boxShadow.includes('inset')) return null;
  const colour = rgba(style.backgroundColor);
  if (colour[3] === 255) return colour;
  const floats = style.position === 'absolute' || style.position === 'fixed';
  return colour[3] > 0 || floats || (inherited === WHITE && style.colorScheme.includes('dark')) ? null : inherited;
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

// isInkless reports whether an element's own text leaves no trace on backdrop.
function isInkless(element, style, backdrop, gradient) {
  if (gradient || style.textShadow !== 'none' || parseFloat(style.webkitTextStrokeWidth) > 0) return false;
  const ink = rgba(style.webkitTextFillColor);
  if (ink[3] <= ALIKE) return true;
  if (!backdrop || [0, 1, 2].some((channel) => Math.abs(ink[channel] - backdrop[channel]) > ALIKE)) return false;
  const box = boxOf(element);
  painters ??= findPainters();
  return !painters.some((p) => p.left < box.right && box.left < p.right && p.top < box.bottom && box.top < p.bottom);
}
