// Chooses the tags that an element is written with. A script can build trees
// that HTML cannot spell, and a parser would then move their content about, out
// of a hidden parent for one. Such elements get tags that stay where they are.

const words = (list) => new Set(list.split(' '));
const VOID = words('area base br col embed hr img input link meta source track wbr');
const ENDS_PARAGRAPH = words(
  'address article aside blockquote center dd details dialog dir div dl dt fieldset figcaption figure footer form ' +
    'h1 h2 h3 h4 h5 h6 header hgroup hr li main menu nav ol p pre search section summary table ul',
);
const LISTS = words('ul ol menu dl');
const ROW_GROUPS = words('thead tbody tfoot');
const TABLE_PARTS = words('caption col colgroup thead tbody tfoot tr td th');
const RENAMED = new Map([
  ['iframe', 'div'], ['frame', 'div'], ['frameset', 'div'], ['html', 'div'], ['head', 'div'], ['body', 'div'],
  ['xmp', 'pre'], ['plaintext', 'pre'], ['listing', 'pre'], ['nobr', 'span'],
]);
// Each of these ends an open element of its own kind.
const KINDS = new Map([
  ['a', 'a'], ['button', 'button'], ['form', 'form'], ['select', 'select'], ['option', 'option'],
  ['li', 'item'], ['dd', 'item'], ['dt', 'item'],
  ...[1, 2, 3, 4, 5, 6].map((level) => ['h' + level, 'heading']),
]);

const ESCAPES = { '&': '&amp;', '<': '&lt;', '"': '&quot;' };
const escapeHTML = (text) => text.replace(/[&<"]/g, (c) => ESCAPES[c]);

// cellFor returns the tags that must enclose plain content under a parent's tag.
function cellFor(parent) {
  if (parent === 'tr') return ['<td>', '</td>'];
  return parent === 'table' || ROW_GROUPS.has(parent) ? ['<tr><td>', '</td></tr>'] : null;
}

function fitsTable(tag, parent) {
  if (tag === 'td' || tag === 'th') return parent === 'tr';
  if (tag === 'tr') return parent === 'table' || ROW_GROUPS.has(parent);
  return TABLE_PARTS.has(tag) && (parent === 'table' || (tag === 'col' && parent === 'colgroup'));
}

// tagFor returns an element's tag under parent, and the kinds then open.
function tagFor(element, style, parent) {
  let tag = nameOf(element).toLowerCase();
  if (element === document.documentElement || element === document.head) return { tag, open: [] };
  if (element === document.body) return { tag: 'body', open: [] };
  tag = /^[a-z][^\s/<>]*$/.test(tag) ? (RENAMED.get(tag) ?? tag) : 'span';

  // Components often stand in for rows and cells.
  const acting = { 'table-row': 'tr', 'table-cell': 'td' }[style.display];
  if (!TABLE_PARTS.has(tag) && fitsTable(acting, parent.tag)) tag = acting;
  if (TABLE_PARTS.has(tag) && !fitsTable(tag, parent.tag)) tag = 'div';

  const kind = KINDS.get(tag);
  if (parent.open.includes(kind)) return { tag: ENDS_PARAGRAPH.has(tag) ? 'div' : 'span', open: parent.open };
  if (kind) return { tag, open: [...parent.open, kind] };
  return { tag, open: LISTS.has(tag) || tag === 'table' ? parent.open.filter((k) => k !== 'item') : parent.open };
}

// liveStateOf returns the attributes of a control as it now stands, since scripts set properties. null is an absent one.
function liveStateOf(element) {
  const name = nameOf(element);
  if (name === 'option' && typeof element.selected === 'boolean') return { selected: element.selected ? '' : null };
  if (name !== 'input' || typeof element.value !== 'string') return {};
  if (element.type === 'checkbox' || element.type === 'radio') return { checked: element.checked ? '' : null };
  return { value: element.type === 'password' ? null : element.value || null };
}

// attributesFor leaves out code, our own marks and whatever computed style has
// overruled, and makes the links of a frame independent of its address. onclick stays,
// since it tells package visible which closed panels a visitor can open.
function attributesFor(element, subtreeHidden) {
  const live = liveStateOf(element);
  let written = Object.entries(live).map(([name, value]) => (value === null ? '' : ` ${name}="${escapeHTML(value)}"`)).join('');
  if (!hasAttributes(element)) return written;
  for (let { name, value } of attributesOf(element)) {
    name = name.toLowerCase();
    if (Object.hasOwn(live, name)) continue;
    if (!/^[^\s/<>="']+$/.test(name) || /^((style|color|text|bgcolor|srcdoc)$|on(?!click$)|data-safefetch-)/.test(name)) continue;
    if (name === 'hidden' && !subtreeHidden) continue;
    const owner = documentOf(element);
    if (name === 'href' && nameOf(element) === 'base') {
      value = document.baseURI;
    } else if ((name === 'href' || name === 'src') && owner !== document && URL.canParse(value, owner.baseURI)) {
      value = new URL(value, owner.baseURI).href;
    }
    written += ` ${name}="${escapeHTML(value)}"`;
  }
  return written;
}

// dataScript returns a script that holds metadata or a formula, and else nothing.
function dataScript(element) {
  const type = (attributeOf(element, 'type') ?? '').trim().toLowerCase();
  // Nothing in the text may end the element or open a comment.
  const lessThan = type.startsWith('application/ld+json') ? '\\u003c' : type.startsWith('math/tex') ? '< ' : null;
  if (!lessThan) return '';
  return `<script type="${escapeHTML(type)}">${textOf(element).replace(/<(?=\/|!--)/g, lessThan)}</script>`;
}
