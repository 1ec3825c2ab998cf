// Decides what a visitor cannot see, from computed style and layout. Content
// that is on its way in, or that scrolling would reveal, counts as seen. The
// thresholds in HIDING come from the Go package of that name, and OBSERVED from reader.go.

// Libraries that reveal content on scrolling leave these words on it.
const REVEALED = /(^|[\s_-])(aos|wow|reveal|animated?|animation|fade|elementor-invisible)/i;

const isFaint = (amount) => Number(amount) <= HIDING.faintOpacity;
const isNoSize = (length) => length <= HIDING.noSize;

const scrollLeftOf = getter(Element, 'scrollLeft');
const scrollTopOf = getter(Element, 'scrollTop');

// An element passes its hiding state to its children:
//   subtreeHidden  nothing in it can be seen, whatever its children say, as with display: none
//   ownTextHidden  a child's text may still be seen, as with visibility: hidden
//   clipped        it lies in a box with no room; anchored, that box also holds absolute children
//   slides         it is such a box, and grows with a transition, as an accordion does
//   entering       it is in an element that is being revealed
//   reversed       it is in a box that scrolls from its far end
//   x, y           how far the boxes around it are scrolled; scrolls, that one of them can be sideways
const TOP_STATE = { x: 0, y: 0, backdrop: WHITE };

function hidingStateOf(element, style, parent) {
  if (parent.subtreeHidden || style.display === 'none' || style.display === '') return { subtreeHidden: true };
  const box = boxOf(element);
  const { x, y, scrolls, reversed, clipped, anchored, entering } = parent;
  const backdrop = backdropOf(style, parent.backdrop);
  const state = { element, style, parent, backdrop, x, y, scrolls, reversed, clipped, anchored, entering, ownTextHidden: false };
  const name = nameOf(element);
  if (name === 'html' || name === 'body') {
    // Sites blank the whole page while they load, and its overflow is the window's.
    const view = documentOf(element).defaultView;
    return { ...state, x: view.scrollX, y: view.scrollY, entering: parent.entering || style.visibility !== 'visible' };
  }

  const faded = isFaded(style);
  const outOfView =
    style.visibility !== 'visible' || isOffPage(isStretchedOut(box, parent) ? contentBoxOf(element) : box, style, parent);
  const revealing = (faded || (outOfView && !parent.ownTextHidden)) && isRevealing(element, style, box, parent.element);
  if ((faded && !revealing) || isClippedAway(style) || style.contentVisibility === 'hidden') return { subtreeHidden: true };
  state.entering ||= revealing && outOfView;

  if (style.position === 'fixed' || (style.position === 'absolute' && !parent.anchored)) state.clipped = false;
  if (!state.clipped && !revealing && hasNoRoom(box, style)) {
    Object.assign(state, { clipped: true, anchored: false, slides: slidesOpen(style.all) });
  }
  state.anchored ||= style.position !== 'static';
  state.ownTextHidden = state.clipped || (outOfView && !state.entering);

  if (style.all.overflow !== 'visible') {
    state.x += scrollLeftOf(element);
    state.y += scrollTopOf(element);
    state.scrolls ||= style.all.overflowX === 'auto' || style.all.overflowX === 'scroll';
    state.reversed ||= style.all.flexDirection.endsWith('reverse');
  }
  return state;
}

// markForText returns the mark of the text directly in an element, or '' if it can be read.
function markForText(element, style, state) {
  if (state.ownTextHidden) return markAs();
  if (element.namespaceURI === 'http://www.w3.org/2000/svg') return isUnpainted(style.all) ? markAs() : ''; // Its sizes follow other rules.
  const indent = style.all.textIndent;
  if (parseFloat(indent) <= -HIDING.farIndent || (indent === '100%' && style.all.overflowX === 'hidden')) return markAs();
  return parseFloat(style.all.fontSize) <= HIDING.tinyFont || blendsIn(element, style, state) ? markAs(HIDING.unreadable) : '';
}

const markAs = (how) => (how ? ` ${HIDING.mark}="${how}"` : ` ${HIDING.mark}`);

const isUnpainted = ({ fill, fillOpacity, stroke }) => stroke === 'none' && (fill === 'none' || isFaint(fillOpacity));

function isFaded({ all }) {
  if (isFaint(all.opacity) || isFaint(/opacity\(([^)]*)/.exec(all.filter)?.[1])) return true;
  if (all.scale.split(' ').some(isFaint) || isFaint(all.zoom)) return true;
  if (all.transform === 'none') return false;
  const { a, b, c, d, is2D } = new DOMMatrix(all.transform);
  const [width, area] = [Math.hypot(a, b), Math.abs(a * d - b * c)];
  return is2D && (isFaint(width) || isFaint(area / width));
}

// "margin-left: -9999px" makes a block so wide that it still ends on the page, though its text does not.
const isStretchedOut = (box, { x }) => box.left + x <= -HIDING.offScreen && box.right + x > 0;

function contentBoxOf(element) {
  const range = new Range();
  range.selectNodeContents(element);
  return range.getBoundingClientRect();
}

function isOffPage(box, style, { x, y, scrolls, reversed }) {
  if (box.width === 0 && box.height === 0) return false; // It has no box of its own.
  if (style.position === 'fixed' && Math.max(box.top, box.left) >= HIDING.pastScreen) return true; // No scrolling brings it in.
  const before = box.right + x <= 0 && box.left + x < 0;
  const placed = style.position === 'absolute' || style.position === 'fixed';
  const beyond = before || (placed && box.left + x >= HIDING.pastLayout);
  const sideways = beyond && (style.all.direction === 'ltr' || box.right + x <= -HIDING.pastLayout);
  return (sideways && !scrolls) || (box.bottom + y <= 0 && box.top + y < 0 && !reversed);
}

function isClippedAway(style) {
  if (style.position === 'absolute' || style.position === 'fixed') {
    const [top, right, bottom, left] = style.all.clip.slice('rect('.length).split(',').map(parseFloat);
    if (isNoSize(bottom - top) || isNoSize(right - left)) return true;
  }
  return /^(inset\(50%\)|inset\((\S+ ){0,3}100%|circle\(0(px|%)?[ )]|polygon\((0px 0px(, )?)+\))/.test(style.all.clipPath);
}

function hasNoRoom(box, style) {
  if (style.display === 'inline' || style.display === 'contents') return false; // Overflow does not apply.
  return (isNoSize(box.width) && style.all.overflowX !== 'visible') || (isNoSize(box.height) && style.all.overflowY !== 'visible');
}

const slidesOpen = ({ maxHeight, transitionProperty, transitionDuration }) =>
  isNoSize(parseFloat(maxHeight)) && /\b(all|max-height)\b/.test(transitionProperty) && /[1-9]/.test(transitionDuration);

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
  const nudged = style.all.transform !== 'none' || style.all.translate !== 'none';
  return isFaint(style.all.opacity) && (eased || nudged || style.all.willChange !== 'auto');
}
