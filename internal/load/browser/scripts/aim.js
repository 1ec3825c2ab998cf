// Scrolls to a pixel offset or, if that is 0, to the URL's fragment, and says
// where the window then is. It runs in the isolated world.
(top) => {
  // An element with a name or id can stand in for a property of the document, so these go to the prototype.
  const get = (name) => Reflect.get(Document.prototype, name, document);
  const all = (selector) => Document.prototype.querySelectorAll.call(document, selector);
  const range = (element) => element.scrollHeight - element.clientHeight;

  // An app often keeps the window still, and scrolls a panel that fills most of it.
  const page = get('scrollingElement') ?? get('documentElement');
  let scroller = page;
  if (range(page) < innerHeight / 10) {
    for (const element of all('*')) {
      const fills = element.clientWidth * element.clientHeight > (innerWidth * innerHeight) / 3;
      if (fills && range(element) > range(scroller) && /auto|scroll/.test(getComputedStyle(element).overflowY)) scroller = element;
    }
  }

  const named = (name) => name && all(`[id="${CSS.escape(name)}"], a[name="${CSS.escape(name)}"]`)[0];
  const fragment = location.hash.slice(1);
  const decoded = new URLSearchParams(`=${fragment.replace(/[+&]/g, encodeURIComponent)}`).get('');
  const target = top === 0 && (named(fragment) || named(decoded));
  if (target) {
    target.scrollIntoView({ behavior: 'instant' });
    // Room for a fixed header.
    const ABOVE = 100;
    top = Math.max(0, Math.round(scroller.scrollTop + target.getBoundingClientRect().top) - ABOVE);
  }
  scroller.scrollTo({ top, behavior: 'instant' });

  // What fades or slides in is shown where it ends up.
  for (const animation of get('getAnimations').call(document)) {
    if (animation.playbackRate !== 0 && Number.isFinite(animation.effect?.getComputedTiming().endTime)) animation.finish();
  }
  const [scrolled, windowY] = [scroller.scrollTop, scrollY].map(Math.round);
  return { url: location.href, window: innerHeight, height: innerHeight + Math.max(0, range(scroller)), top, scrolled, windowY };
}
