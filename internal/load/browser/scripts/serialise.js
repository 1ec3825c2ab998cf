// serialise writes the page as HTML, which nextPiece then hands over.

// These are never drawn, so that a mark would say nothing.
const METADATA = words('head title base meta link source track area col colgroup');
// These have no text of their own, but a value or a title that may be written as text.
const SPEAKS_BY_ATTRIBUTE = 'input:not([type=checkbox], [type=radio]), progress, meter, :is(span, i, div)[title]:empty';
const VERBATIM = words('pre code textarea title');

let unsent = '';

function serialise(maxLength) {
  const parts = ['<!doctype html>'];
  let length = 0;
  const write = (part) => {
    length += part.length;
    return parts.push(part) - 1;
  };
  // marks has the places in parts of the marks written so far. A mark on an
  // element replaces those inside it, so that only the outermost has one.
  const marks = [];

  function enter(element, parent) {
    const name = nameOf(element);
    if (name === 'script') write(dataScript(element));
    if (UNDRAWN.has(name) || length > maxLength || parent.tag === 'textarea' || parent.tag === 'title') return null;
    if (name === 'meta' && matches(element, '[charset], [http-equiv=content-type i], [http-equiv=refresh i]')) return null;
    if (name === 'base' && documentOf(element) !== document) return null;

    let style = styleOf(element);
    // The browser lays out none of these until it must.
    if (style.contentVisibility === 'auto') element.style?.setProperty('content-visibility', 'visible', 'important');
    if (name === 'details') element.open = true;
    if (style.contentVisibility === 'hidden' && attributeOf(element, 'hidden') === 'until-found') style = reveal(element);
    // A formula is seen or hidden as a whole, with its source.
    const exempt = METADATA.has(name) || parent.formula;
    const state = exempt ? parent.state : hidingStateOf(element, style, parent.state);
    const level = { element, style, state, exempt, formula: parent.formula || name === 'math', firstMark: marks.length };
    if ((name === 'slot' || cellFor(parent.tag)) && style.display === 'contents') {
      return { ...level, tag: parent.tag, open: parent.open, verbatim: parent.verbatim, unwritten: true };
    }

    Object.assign(level, tagFor(element, style, parent));
    level.verbatim = parent.verbatim || VERBATIM.has(level.tag);
    // A parser would run together the words of boxes that only style sets apart.
    const apart = !level.verbatim && !level.formula && /^(block|flex|grid|list-item|table)/.test(style.display);
    const byTag = ENDS_PARAGRAPH.has(level.tag) || TABLE_PARTS.has(level.tag) || level.tag === 'html' || level.tag === 'body';
    const space = apart && !byTag && style.all.cssFloat === 'none' ? ' ' : '';
    const [before, after] = (!fitsTable(level.tag, parent.tag) && cellFor(parent.tag)) || [space, space];
    write(before);
    level.start = write('<' + level.tag);
    write(attributesFor(element, state.subtreeHidden) + ownStyle(element, style, state, parent.state));
    level.mark = write('');
    write(level.tag === 'pre' && textOf(element).startsWith('\n') ? '>\n' : '>'); // A parser drops one such newline.
    level.after = after;
    if (name === 'img') level[state.ownTextHidden ? 'unseen' : 'seen'] = true;
    if (!state.subtreeHidden && matches(element, SPEAKS_BY_ATTRIBUTE)) {
      // A dot's title is read whatever its font and colour, and a field's value is not.
      level.textMark = name === 'input' ? markForText(element, style, state) : state.ownTextHidden ? markAs() : '';
      level.unseen ||= level.textMark !== '';
    }
    return level;
  }

  function text({ data }, level) {
    if (VOID.has(level.tag)) return;
    if (length + data.length > maxLength) {
      length = Infinity;
      return;
    }
    let written = escapeHTML(data);
    if (!/\S/.test(data)) {
      write(written);
      return;
    }
    if (!level.verbatim && data.includes('\n') && /^(preserve|preserve-breaks|break-spaces)$/.test(level.style.all.whiteSpaceCollapse)) {
      written = written.replaceAll('\n', '<br>');
    }
    const [before, after] = cellFor(level.tag) ?? ['', ''];
    if (level.exempt) level.textMark = level.formula && level.state.ownTextHidden ? markAs() : '';
    level.textMark ??= level.state.subtreeHidden ? '' : markForText(level.element, level.style, level.state);
    write(before);
    if (level.textMark) {
      level.unseen = true;
      marks.push(write(`<span${level.textMark}>`));
      write(written);
      marks.push(write('</span>'));
    } else {
      level.seen ||= !level.state.subtreeHidden;
      write(written);
    }
    write(after);
  }

  function leave(level, parent) {
    parent.seen ||= level.seen && !level.state.subtreeHidden;
    parent.unseen ||= level.unseen;
    parent.holdsBlock ||= level.holdsBlock || (!level.unwritten && ENDS_PARAGRAPH.has(level.tag));
    if (level.unwritten) return;
    // Only an element that hides by its own style answers for all that it holds.
    const whole = level.state.subtreeHidden || (level.unseen && !level.seen && (level.state.ownTextHidden || level.textMark));
    if (whole && !level.exempt) {
      for (const place of marks.splice(level.firstMark)) parts[place] = '';
      parts[level.mark] = level.state.slides ? markAs(HIDING.sliding) : level.textMark || markAs();
      marks.push(level.mark);
    }
    if (level.tag === 'p' && level.holdsBlock) {
      level.tag = 'div';
      parts[level.start] = '<div';
    }
    write((VOID.has(level.tag) ? '' : `</${level.tag}>`) + level.after);
  }

  const whole = walk(document.documentElement, { state: TOP_STATE, open: [] }, { enter, text, leave });
  const huge = !whole || length > maxLength;
  unsent = huge ? '' : parts.join('');
  return { url: location.href, huge };
}

// reveal opens an element as a search of the page would, and returns its new style.
function reveal(element) {
  method(Element, 'removeAttribute')(element, 'hidden');
  return styleOf(element);
}

// ownStyle returns the attribute that says that an element is struck out, and how one inside an unseen
// one hides itself. The unseen one may be a closed tab, whose text is kept as a plain fetch would keep it.
function ownStyle(element, style, state, around) {
  const isHidden = ({ subtreeHidden, ownTextHidden }) => subtreeHidden || ownTextHidden;
  let declared = '';
  if (isHidden(around) && isHidden(state)) {
    declared = (attributeOf(element, 'style') ?? '') + (style.display === 'none' ? ';display:none' : '');
  }
  if (style.all.textDecorationLine.includes('line-through')) declared += (declared && ';') + 'text-decoration:line-through';
  return declared ? ` style="${escapeHTML(declared)}"` : '';
}

function nextPiece(length) {
  if (unsent.codePointAt(length - 1) > 0xffff) length--; // Keep a surrogate pair whole.
  const text = unsent.slice(0, length);
  unsent = unsent.slice(length);
  return { text, more: unsent !== '' };
}
