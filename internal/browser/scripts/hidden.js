// Decides what a visitor cannot see, from computed style and layout.

function hidesAll(element, style) {
  return style.display === 'none' || style.visibility !== 'visible';
}
