// Runs in the page's own world before its scripts, to learn two things that the
// DOM does not show: what work is pending, and which elements are waiting
// to be scrolled to. A page can falsify both, but only to its own cost.
(() => {
  const watch = (owner, name, after) => {
    if (!owner?.[name]) return; // Some exist only on HTTPS pages, or in newer browsers.
    owner[name] = new Proxy(owner[name], {
      construct(original, args, kind) {
        after(args);
        return Reflect.construct(original, args, kind);
      },
      apply(original, self, args) {
        const result = Reflect.apply(original, self, args);
        after(args, result);
        return result;
      },
    });
  };

  const watchAll = (owner, names, after) => names.split(' ').forEach((name) => watch(owner, name, after));
  const { setTimeout, requestAnimationFrame, requestIdleCallback, Promise } = window;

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
  const timerDue = (within) => {
    for (const [id, { due, repeats }] of timers) {
      const left = due - now();
      if (left < -(repeats ? TICKING : GRACE)) timers.delete(id);
      else if (left <= within) return true;
    }
    return false;
  };

  // Other work is of three kinds. Steps are over by the next idle moment after a frame.
  let steps = 0;
  watchAll(window, 'requestAnimationFrame requestIdleCallback', () => steps++);
  let frameAskedAt = -Infinity;
  watch(window, 'requestAnimationFrame', () => { frameAskedAt = now(); });
  addEventListener('message', () => steps++); // To wrap window.postMessage would change each message's source.
  watch(MessagePort.prototype, 'postMessage', () => steps++);
  // Awaited work ends with its promise.
  let awaited = 0;
  const awaitIt = (_, promise) => {
    const done = () => { awaited--; steps++; };
    awaited++;
    Promise.prototype.then.call(promise, done, done);
  };
  watch(window, 'fetch', awaitIt);
  watchAll(Response.prototype, 'json text arrayBuffer blob bytes formData', awaitIt);
  // The rest gives no sign of its end, so a page that has begun any is never taken for idle.
  let opaque = false;
  const begin = () => { opaque = true; };
  watchAll(window, 'Worker SharedWorker WebSocket EventSource BroadcastChannel', begin);
  watchAll(window, 'FileReader Image DecompressionStream createImageBitmap', begin);
  watchAll(WebAssembly, 'compile compileStreaming instantiate instantiateStreaming', begin);
  watchAll(window.SubtleCrypto?.prototype, 'decrypt deriveBits deriveKey digest generateKey importKey sign verify', begin);
  watchAll(window.Scheduler?.prototype, 'postTask yield', begin);
  watchAll(window.CacheStorage?.prototype, 'open match', begin);
  watchAll(ReadableStream.prototype, 'getReader pipeTo pipeThrough', begin);
  watchAll(Blob.prototype, 'text arrayBuffer', begin);
  watch(XMLHttpRequest.prototype, 'send', begin);
  watch(IDBFactory.prototype, 'open', begin);
  watch(window.ServiceWorkerContainer?.prototype, 'register', begin);
  watch(window.LockManager?.prototype, 'request', begin);
  watch(Document.prototype, 'createElement', ([name]) => /^(script|link)$/i.test(name) && begin());

  const isBusy = (within) =>
    opaque || awaited > 0 || timerDue(within) || document.readyState !== 'complete' || window.length > 0 ||
    document.getAnimations().length > 0 || document.fonts.status !== 'loaded';

  Object.defineProperty(window, Symbol.for('safefetch'), {
    value: {
      timerDue,
      askedForFrame: (within) => now() - frameAskedAt <= within,
      isIdle: (within) => !isBusy(within) && new Promise((answer) => {
        const before = steps;
        requestAnimationFrame(() => requestIdleCallback(() => answer(steps === before && !isBusy(within))));
        setTimeout(() => answer(false), GRACE);
      }),
      markObserved(attribute) {
        for (const element of observed) element.setAttribute(attribute, '');
        return observed.size > 0;
      },
    },
  });

  // The blank page that the tab began with is no part of the page's history.
  const go = history.go.bind(history);
  const entries = window.navigation;
  History.prototype.go = (count) => {
    if ((entries?.currentEntry?.index ?? 0) + (count | 0) < 0) return;
    begin();
    go(count);
  };
  History.prototype.back = () => history.go(-1);

  // A browser without a network says that it is offline, and apps then stop fetching.
  Object.defineProperty(Navigator.prototype, 'onLine', { get: () => true });
})();
