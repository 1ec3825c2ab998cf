// Runs in the page's own world before its scripts. It notes when each timer is
// due, so that a page that is waiting can be told from one that has finished.
(() => {
  const now = performance.now.bind(performance);
  const timers = new Map();
  const watch = (name, after) => {
    window[name] = new Proxy(window[name], {
      apply(original, self, args) {
        const result = Reflect.apply(original, self, args);
        after(result, args);
        return result;
      },
    });
  };
  const delayOf = (args) => Number(args[1]) || 0;
  watch('setTimeout', (id, args) => timers.set(id, { due: now() + delayOf(args) }));
  watch('setInterval', (id, args) => timers.set(id, { due: now() + delayOf(args), every: delayOf(args) }));
  watch('clearTimeout', (_, [id]) => timers.delete(id));
  watch('clearInterval', (_, [id]) => timers.delete(id));

  // A timer that has just fired, or is about to, has yet to show its effect.
  const grace = 50;
  Object.defineProperty(window, Symbol.for('safefetch.timerDue'), {
    value(within) {
      for (const [id, { due, every }] of timers) {
        const left = due - now();
        if (left < -grace && every === undefined) timers.delete(id);
        else if (left <= within) return true;
      }
      return false;
    },
  });
})();
