// Compares the page before and after its clock is run forward; see later.go.

// A text this short may have stood in for a value: "$0.00" or "checking".
const STAND_IN = 20;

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

// hasOnlyGained reports whether the page has new content and has lost none but stand-ins. A price that has
// arrived counts. A carousel's next slide does not, nor what a page says after a redirect that we stopped.
function hasOnlyGained() {
  const texts = contentTexts();
  const lost = [...earlierTexts].filter((text) => !texts.has(text));
  const keepsMost = lost.join('').length * 2 < [...earlierTexts].join('').length;
  const hasNewText = [...texts].some((text) => !earlierTexts.has(text));
  return !hasTriedToLeave && hasNewText && keepsMost && lost.every((text) => text.length <= STAND_IN);
}
