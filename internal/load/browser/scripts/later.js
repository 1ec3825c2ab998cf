// Compares the page before and after its clock is run forward; see later.go.

// These stand in for a value that is yet to come: "$0.00", "--", "checking", "Calculating your price…".
const STAND_IN = /^[^\p{L}1-9]*(0|--|—)[^\p{L}1-9]*$|^(loading|checking|calculating|fetching|pending)$|^.{0,60}(\.\.\.|…)$/iu;

// wordingOf is the same for "Updated 9:59" and "Updated 10:00", so that a clock loses nothing by ticking.
const wordingOf = (text) => text.replace(/\d[\d.,]*/g, '#');

let earlierTexts;
// spanEnd is a promise that is kept when the clock has moved on as far as was asked.
let spanEnd;
let hasTriedToLeave = false;

function contentTexts() {
  const texts = new Set();
  look('', (text) => texts.add(text));
  return texts;
}

// beginLater notes the page's content, and keeps the page from leaving: it has shown what it was opened for.
function beginLater(span) {
  spanEnd = new Promise((done) => setTimeout(done, span));
  earlierTexts = contentTexts();
  navigation.addEventListener('navigate', (event) => {
    if (event.destination.sameDocument) return;
    hasTriedToLeave = true;
    event.preventDefault();
  });
}

// hasOnlyGained reports whether the page has new content and has lost none but stand-ins. A price that has arrived
// counts. A carousel's next slide does not, nor a poll's "Checking…", nor what a page says after a redirect that we stopped.
function hasOnlyGained() {
  const texts = contentTexts();
  const wordings = new Set([...texts].map(wordingOf));
  const added = [...texts].filter((text) => !earlierTexts.has(text));
  const keepsAll = [...earlierTexts].every((text) => wordings.has(wordingOf(text)) || STAND_IN.test(text));
  const isWaitingAgain = added.some((text) => STAND_IN.test(text));
  return !hasTriedToLeave && added.length > 0 && keepsAll && !isWaitingAgain;
}
