// What the scripts of a report's page share: the tooltip, and helpers for SVG. The build joins this file and the
// page_*.js files into one script, and leaves out each line that is only a comment.
/* exported place, shape, svgPoint, tell, showTip, hideTip, followPointer, onDrag */
const tip = document.getElementById('tip');
// This removes whatever marks go with the tooltip that is shown.
let removeMarks = null;

// Maps a value from the limits of an axis to a coordinate of the SVG.
const place = (value, [low, high], from, to) => from + (value - low) / (high - low) * (to - from);

// Returns the place of a pointer's event in the coordinates of the SVG.
const svgPoint = (svg, event) =>
  new DOMPoint(event.clientX, event.clientY).matrixTransform(svg.getScreenCTM().inverse());

// Appends an SVG element, and returns it.
function shape(parent, name, attributes, text = '') {
  const element = parent.appendChild(document.createElementNS(parent.namespaceURI, name));
  for (const key in attributes) element.setAttribute(key, attributes[key]);
  element.textContent = text;
  return element;
}

// Appends a row to the tooltip, and returns it. A title is the user's text, so it must never reach innerHTML.
function tell(text, colour) {
  const row = tip.appendChild(document.createElement('div'));
  if (colour) row.innerHTML = `<span style='color: ${colour}'>● </span>`;
  row.append(text);
  return row;
}

function hideTip() {
  removeMarks?.();
  removeMarks = null;
  tip.replaceChildren();
  tip.hidden = true;
}

// Shows the rows that were told, beside a place in the window. `onHide` is called when they go.
function showTip(x, y, onHide) {
  removeMarks = onHide;
  tip.hidden = !tip.firstChild;
  tip.style.left = 0;
  const {clientWidth, clientHeight} = document.documentElement;
  const {width, height} = tip.getBoundingClientRect();
  tip.style.left = scrollX + Math.max(0, x + 32 + width < clientWidth ? x + 16 : x - 16 - width) + 'px';
  tip.style.top = scrollY + Math.max(0, Math.min(y + 16, clientHeight - height)) + 'px';
}

// Calls show(event) wherever the pointer goes in the element. A finger leaves as soon as it is lifted, so what it
// has shown stays until the next touch.
function followPointer(element, show) {
  for (const type of ['pointerdown', 'pointermove'])
    element.addEventListener(type, event => { hideTip(); show(event); });
  element.addEventListener('pointerleave', event => { if (event.pointerType === 'mouse') hideTip(); });
}

// Calls move(dx, dy, event) while a pointer is dragged in the element. A drag does not end in a click.
function onDrag(element, move) {
  let last = null, dragged = false;
  element.addEventListener('pointerdown', event => { last = event; dragged = false; });
  element.addEventListener('pointermove', event => {
    if (!last || !event.buttons || event.pointerId !== last.pointerId) return;
    const dx = event.clientX - last.clientX, dy = event.clientY - last.clientY;
    if (!dragged && Math.hypot(dx, dy) < 5) return;
    [last, dragged] = [event, true];
    move(dx, dy, event);
  });
  element.addEventListener('click', event => { if (dragged) event.stopImmediatePropagation(); }, true);
}

addEventListener('pointerdown', hideTip, true);
addEventListener('keydown', event => { if (event.key === 'Escape') hideTip(); });
