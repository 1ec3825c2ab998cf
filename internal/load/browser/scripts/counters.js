// Finds the numbers that wait at zero until they are scrolled to; see counters.go.

// "0", "$0", "0.0%" or "0k+".
const ZERO = /^[^\p{L}\d]{0,2}0([.,]0+)?\s?[kmb]?[%+]?$/iu;

// scrollToCounter scrolls to the next watched element below the window that shows a zero, and says whether there was one.
function scrollToCounter() {
  const showsZero = (element) => {
    let found = false;
    walk(element, {}, { enter: () => ({}), text: ({ data }) => { found ||= ZERO.test(data.trim()); } });
    return found;
  };
  const next = [...document.querySelectorAll(`[${OBSERVED}]`)].find((element) => boxOf(element).top >= innerHeight && showsZero(element));
  if (next) method(Element, 'scrollIntoView')(next, { block: 'center', behavior: 'instant' });
  return next !== undefined;
}
