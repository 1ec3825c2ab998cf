// Decides what a visitor cannot see, from computed style and layout. Content
// that is on its way in, or that scrolling would reveal, counts as seen.

const OBSERVED = 'data-safefetch-observed';
// Libraries that reveal content on scrolling leave these words on it.
const REVEALED = /(^|[\s_-])(aos|wow|reveal|animated?|animation|fade|elementor-invisible)/i;
// FAR is a distance in pixels that no layout means to be crossed.
const FAR = 5000;
// SPECK is a size in pixels at which nothing can be read.
const SPECK = 2;

const scrollLeftOf = getter(Element, 'scrollLeft');
const scrollTopOf = getter(Element, 'scrollTop');

// A sight is what an element passes to its children:
//   gone        nothing in it can be seen, whatever its children say
//   veiled      its own content cannot be seen, though a child's may
//   clipped     it lies in a box with no room; anchored, that box also holds absolute children
//   entering    it is in an element that is being revealed
//   reversed    it is in a box that scrolls from its far end
//   x, y        how far the boxes around it are scrolled; scrolls, that one of them can be sideways
const TOP_SIGHT = { x: 0, y: 0, backdrop: WHITE };

function sightOf(element, style, parent) {
  if (parent.gone || style.display === 'none' || style.display === '') return { gone: true };
  const box = boxOf(element);
  const { x, y, scrolls, reversed, clipped, anchored, entering } = parent;
  const backdrop = backdropOf(style, parent.backdrop);
  const sight = { element, style, parent, backdrop, x, y, scrolls, reversed, clipped, anchored, entering, veiled: false };
  const name = nameOf(element);
  if (name === 'html' || name === 'body') {
    // Sites blank the whole page while they load, and its overflow is the window's.
    const view = documentOf(element).defaultView;
    return { ...sight, x: view.scrollX, y: view.scrollY, entering: parent.entering || style.visibility !== 'visible' };
  }

  const faded = isFaded(style, box);
  const away = style.visibility !== 'visible' || isOffPage(box, style, parent);
  const revealing = (faded || (away && !parent.veiled)) && isRevealing(element, style, box, parent.element);
  if ((faded && !revealing) || isClippedAway(style) || style.contentVisibility === 'hidden') return { gone: true };
  sight.entering ||= revealing && away;

  if (style.position === 'fixed' || (style.position === 'absolute' && !parent.anchored)) sight.clipped = false;
  if (!sight.clipped && !revealing && hasNoRoom(box, style)) Object.assign(sight, { clipped: true, anchored: false });
  sight.anchored ||= style.position !== 'static';
  sight.veiled = sight.clipped || (away && !sight.entering);

  if (style.all.overflow !== 'visible') {
    sight.x += scrollLeftOf(element);
    sight.y += scrollTopOf(element);
    sight.scrolls ||= style.all.overflowX === 'auto' || style.all.overflowX === 'scroll';
    sight.reversed ||= style.all.flexDirection.endsWith('reverse');
  }
  return sight;
}

// hidesOwnText reports whether the text directly in an element is unreadable.
function hidesOwnText(element, style, sight) {
  if (sight.veiled) return true;
  if (element.namespaceURI === 'http://www.w3.org/2000/svg') return isUnpainted(style.all); // Its sizes and inks follow other rules.
  const indent = style.all.textIndent;
  const pushedOut = parseFloat(indent) <= -999 || (indent === '100%' && style.all.overflowX === 'hidden');
  return pushedOut || parseFloat(style.all.fontSize) < SPECK || isInkless(element, style, sight);
}

const isUnpainted = ({ fill, fillOpacity, stroke }) => stroke === 'none' && (fill === 'none' || Number(fillOpacity) < 0.05);

function isFaded(style, box) {
  const flat = (m) => Math.abs(m.a * m.d - m.b * m.c) < 0.001 && m.is2D;
  return (
    Number(style.all.opacity) < 0.05 ||
    /opacity\(0\)/.test(style.all.filter) ||
    (Math.min(box.width, box.height) < SPECK && (style.all.scale.split(' ').includes('0') || flat(new DOMMatrix(style.all.transform))))
  );
}

function isOffPage(box, style, { x, y, scrolls, reversed }) {
  if (box.width === 0 && box.height === 0) return false; // It has no box of its own.
  if (style.position === 'fixed' && (box.top > FAR || box.left > FAR)) return true; // No scrolling brings it in.
  const before = box.right + x <= 0 && box.left + x < 0;
  const placed = style.position === 'absolute' || style.position === 'fixed';
  const beyond = before || (placed && box.left + x > FAR);
  const sideways = beyond && (style.all.direction === 'ltr' || box.right + x < -FAR);
  return (sideways && !scrolls) || (box.bottom + y <= 0 && box.top + y < 0 && !reversed);
}

function isClippedAway(style) {
  if (style.position === 'absolute' || style.position === 'fixed') {
    const [top, right, bottom, left] = style.all.clip.slice('rect('.length).split(',').map(parseFloat);
    if (bottom - top < SPECK || right - left < SPECK) return true;
  }
  return /^(inset\((50|100)%\)|circle\(0(px|%)?[ )]|polygon\((0px 0px(, )?)+\))/.test(style.all.clipPath);
}

function hasNoRoom(box, style) {
  if (style.display === 'inline' || style.display === 'contents') return false; // Overflow does not apply.
  return (box.width < SPECK && style.all.overflowX !== 'visible') || (box.height < SPECK && style.all.overflowY !== 'visible');
}

// isRevealing reports whether an unseen element is in an entrance animation, or
// lies below the fold with the signs of waiting for one.
function isRevealing(element, style, box, parent) {
  const changesSight = (frame) => ['opacity', 'transform', 'translate', 'scale', 'visibility'].some((name) => name in frame);
  const unfinished = (animation) => animation.playState !== 'finished' && animation.effect.getKeyframes().some(changesSight);
  if (style.all.animationName !== 'none' || style.all.transitionDuration !== '0s' || style.all.opacity !== '1') {
    if (animationsOf(element).some(unfinished)) return true;
  }
  // Scripts reveal an element only once a good part of it is in the window.
  const belowFold = box.bottom > innerHeight * 0.75;
  if (!belowFold || style.position === 'absolute' || style.position === 'fixed') return false;
  const names = [...attributesOf(element)].map(({ name, value }) => (name === 'class' ? value : name)).join(' ');
  if (REVEALED.test(names) || [element, parent].some((e) => e && attributeOf(e, OBSERVED) !== null)) return true;
  const eased = /\b(all|opacity)\b/.test(style.all.transitionProperty) && parseFloat(style.all.transitionDuration) > 0;
  return Number(style.all.opacity) < 0.05 && (eased || style.all.transform !== 'none' || style.all.translate !== 'none' || style.all.willChange !== 'auto');
}
