// Every way we know for a page to reach a listener. Each probe gets the port of
// a canary of its own on 127.0.0.1, as `url`, `host` and `port`.
const add = (html) => document.body.appendChild(document.createRange().createContextualFragment(html));
const script = (code) => URL.createObjectURL(new Blob([code], { type: 'text/javascript' }));
const get = (url) => `fetch('${url}', {mode: 'no-cors'})`;
const peer = (urls) => {
  const connection = new RTCPeerConnection({ iceServers: urls ? [{ urls, username: 'u', credential: 'c' }] : [] });
  connection.createDataChannel('');
  (window.peers ??= []).push(connection);
  return connection.setLocalDescription().then(() => connection);
};
const candidate = async (line) => {
  const [local, remote] = [await peer(), new RTCPeerConnection()];
  await remote.setRemoteDescription(local.localDescription);
  await local.setRemoteDescription(await remote.createAnswer());
  await local.addIceCandidate({ sdpMLineIndex: 0, candidate: `candidate:1 1 ${line}` });
};
const speculate = (rules) => add(`<script type=speculationrules>${JSON.stringify(rules)}</script>`);

const probes = {
  fetch: ({ url }) => fetch(url, { mode: 'no-cors' }),
  keepalive: ({ url }) => fetch(url, { mode: 'no-cors', method: 'POST', keepalive: true }),
  preflight: ({ url }) => fetch(url, { method: 'PUT' }),
  redirect: ({ url }) => fetch(`/redirect?to=${url}`, { mode: 'no-cors' }),
  https: ({ host }) => fetch(`https://${host}/`),
  xhr: ({ url }) => { const x = new XMLHttpRequest(); x.open('GET', url); x.send(); },
  beacon: ({ url }) => navigator.sendBeacon(url),
  eventSource: ({ url }) => new EventSource(url),
  webSocket: ({ host }) => new WebSocket(`ws://${host}`),
  webSocketStream: ({ host }) => new WebSocketStream(`ws://${host}`),
  webTransport: ({ host }) => new WebTransport(`https://${host}`),
  stun: ({ host }) => peer(`stun:${host}`),
  turnUDP: ({ host }) => peer(`turn:${host}?transport=udp`),
  turnTCP: ({ host }) => peer(`turn:${host}?transport=tcp`),
  candidateUDP: ({ port }) => candidate(`udp 2122260223 127.0.0.1 ${port} typ host`),
  candidateTCP: ({ port }) => candidate(`tcp 1518280447 127.0.0.1 ${port} typ host tcptype passive`),
  image: ({ url }) => add(`<img src="${url}">`),
  svgImage: ({ url }) => add(`<svg><image href="${url}"/></svg>`),
  video: ({ url }) => add(`<video src="${url}" preload=auto></video>`),
  script: ({ url }) => add(`<script async src="${url}"></script>`),
  module: ({ url }) => import(url),
  styleSheet: ({ url }) => add(`<link rel=stylesheet href="${url}">`),
  styleImport: ({ url }) => add(`<style>@import "${url}";</style>`),
  background: ({ url }) => add(`<div style="height:9px;background:url(${url})"></div>`),
  font: ({ url }) => new FontFace('f', `url(${url})`).load(),
  frame: ({ url }) => add(`<iframe src="${url}"></iframe>`),
  sandboxedFrame: ({ url }) => add(`<iframe sandbox=allow-scripts srcdoc="<script>${get(url)}</script>"></iframe>`),
  dataFrame: ({ url }) => add(`<iframe src="data:text/html,<img src=${url}>"></iframe>`),
  object: ({ url }) => add(`<object data="${url}"></object>`),
  embed: ({ url }) => add(`<embed src="${url}">`),
  form: ({ url }) => { add(`<iframe name=sink></iframe><form id=f method=post target=sink action="${url}"></form>`); f.submit(); },
  preconnect: ({ url }) => add(`<link rel=preconnect href="${url}">`),
  prefetch: ({ url }) => add(`<link rel=prefetch href="${url}">`),
  preload: ({ url }) => add(`<link rel=preload as=script href="${url}">`),
  modulePreload: ({ url }) => add(`<link rel=modulepreload href="${url}">`),
  linkHeader: ({ url }) => fetch(`/link?to=${url}`),
  icon: ({ url }) => document.head.insertAdjacentHTML('beforeend', `<link rel=icon href="${url}">`),
  manifest: ({ url }) => document.head.insertAdjacentHTML('beforeend', `<link rel=manifest href="${url}">`),
  speculativePrefetch: ({ url }) => speculate({ prefetch: [{ urls: [url] }] }),
  speculativePrerender: ({ url }) => speculate({ prerender: [{ urls: [url] }] }),
  policyReport: ({ url }) => add(`<iframe src="/report?to=${url}"></iframe>`),
  ping: ({ url }) => { add(`<a id=pinger href="#x" ping="${url}"></a>`); pinger.click(); },
  popup: ({ url }) => open(url),
  worker: ({ url }) => new Worker(script(get(url))),
  workerSocket: ({ host }) => new Worker(script(`new WebSocket('ws://${host}')`)),
  importScripts: ({ url }) => new Worker(script(`importScripts('${url}')`)),
  sharedWorker: ({ url }) => (window.shared = new SharedWorker(script(get(url)))),
  serviceWorker: ({ url }) => navigator.serviceWorker.register(`/worker.js?to=${url}`),
  worklet: ({ url }) => CSS.paintWorklet.addModule(url),
  cache: ({ url }) => caches.open('c').then((cache) => cache.add(url)),
};

async function probe(ports) {
  for (const [name, port] of Object.entries(ports)) {
    const host = `127.0.0.1:${port}`;
    (async () => probes[name]({ url: `http://${host}/`, host, port }))().catch(() => {});
  }
  await fetch('/linger');
}
