// Runs in the page's own world before its scripts, to learn two things that the
// DOM does not show: which timers are pending, and which elements are waiting
// to be scrolled to. A page can falsify both, but only to its own cost.
(() => {
  const watch = (owner, name, after) => {
    owner[name] = new Proxy(owner[name], {
      apply(original, self, args) {
        const result = Reflect.apply(original, self, args);
        after(args, result);
        return result;
      },
    });
  };

  const now = performance.now.bind(performance);
  const timers = new Map();
  const note = (repeats) => ([, delay], id) => timers.set(id, { due: now() + (Number(delay) || 0), repeats });
  watch(window, 'setTimeout', note(false));
  watch(window, 'setInterval', note(true));
  watch(window, 'clearTimeout', ([id]) => timers.delete(id));
  watch(window, 'clearInterval', ([id]) => timers.delete(id));

  const observed = new Set();
  watch(IntersectionObserver.prototype, 'observe', ([element]) => observed.add(element));

  // A timer that has just fired has yet to show its effect.
  const GRACE = 50;
  // An interval that has run for this long is a clock or a poll.
  const TICKING = 1500;
  Object.defineProperty(window, Symbol.for('safefetch'), {
    value: {
      timerDue(within) {
        for (const [id, { due, repeats }] of timers) {
          const left = due - now();
          if (left < -(repeats ? TICKING : GRACE)) timers.delete(id);
          else if (left <= within) return true;
        }
        return false;
      },
      markObserved() {
        for (const element of observed) element.setAttribute('data-safefetch-observed', '');
      },
    },
  });

  // The blank page that the tab began with is no part of the page's history.
  const go = history.go.bind(history);
  const entries = window.navigation;
  History.prototype.go = (steps) => {
    if ((entries?.currentEntry?.index ?? 0) + (steps | 0) >= 0) go(steps);
  };
  History.prototype.back = () => history.go(-1);

  // A browser without a network says that it is offline, and apps then stop fetching.
  Object.defineProperty(Navigator.prototype, 'onLine', { get: () => true });
})();
