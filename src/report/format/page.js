// The script of a report's page. It shows the values under the pointer, and zooms a diagram on a click. The build
// leaves out each line that is only a comment.
//
// In each <figure> that has lines, html.c writes a JSON object with these members:
//   frame   [left, top, right, bottom] of the data, in the SVG's coordinates
//   x       [low, high] of the x axis
//   xTitle  the title of that axis, or null
//   path    true in a phase portrait, where x may decrease
//   stacked true if each line is an area on top of those before it, and otherwise absent
//   lines   objects with title, colour, scale [low, high], and points, low and high as flat lists x, y, x, y…;
//           observations also have scatter, which is true
const tip = document.getElementById('tip');
// Rounds a number to the 6 digits that the tables show.
const brief = value => String(Number(value.toPrecision(6)));
// Maps a value from the limits of an axis to a coordinate of the SVG.
const place = (value, [low, high], from, to) => from + (value - low) / (high - low) * (to - from);

// Returns the [x, y] of the point for which distance(x, y) is least.
function nearest(points, distance) {
  let best = 0;
  for (let i = 2; i < points.length; i += 2)
    if (distance(points[i], points[i + 1]) < distance(points[best], points[best + 1])) best = i;
  return points.slice(best, best + 2);
}

// Appends an SVG element.
function shape(parent, name, attributes) {
  const element = parent.appendChild(document.createElementNS(parent.namespaceURI, name));
  for (const key in attributes) element.setAttribute(key, attributes[key]);
}

// Appends a row to the tooltip. A title is the user's text, so it must never reach innerHTML.
function tell(text, colour) {
  const row = tip.appendChild(document.createElement('div'));
  if (colour) row.innerHTML = `<span style='color: ${colour}'>● </span>`;
  row.append(text);
}

// Marks the point of each line that is nearest to the pointer, and lists their values in the tooltip.
function show(chart, cursor, pointer) {
  const [left, top, right, bottom] = chart.frame;
  if (pointer.x < left - 8 || pointer.x > right + 8 || pointer.y < top || pointer.y > bottom) return;
  const across = x => place(x, chart.x, left, right);
  let shownX, floor = 0;
  for (const line of chart.lines) {
    if (!line.points.length) continue;
    const down = y => place(y, line.scale, bottom, top);
    const distance = (x, y) => Math.hypot(across(x) - pointer.x, chart.path || line.scatter ? down(y) - pointer.y : 0);
    const [x, y] = nearest(line.points, distance);
    if (x !== shownX) tell(`${chart.xTitle ?? 'x'} = ${chart.path ? brief(x) : Number(x.toPrecision(12))}`);
    if (shownX === undefined && !chart.path)
      shape(cursor, 'path', {d: `M${across(x)} ${top}V${bottom}`, stroke: '#888'});
    shownX = x;
    const band = line.low.length ? [line.low, line.high].map(edge => brief(nearest(edge, distance)[1])) : null;
    tell(`${line.title} = ${brief(y)}${band ? ` (${band.join(' … ')})` : ''}`, line.colour);
    const cy = down(floor + y);
    if (chart.stacked) floor += y;
    if (cy > top - 1 && cy < bottom + 1)
      shape(cursor, 'circle', {cx: across(x), cy, r: 4, fill: line.colour, stroke: '#fff'});
  }
}

for (const data of document.querySelectorAll('figure script')) {
  const chart = JSON.parse(data.textContent), svg = data.parentNode.querySelector('svg');
  shape(svg, 'g', {class: 'cursor', 'pointer-events': 'none'});
  const cursor = svg.lastChild;
  svg.onpointerleave = () => { cursor.replaceChildren(); tip.replaceChildren(); tip.hidden = true; };
  svg.onpointermove = svg.onpointerdown = ({clientX: x, clientY: y}) => {
    svg.onpointerleave();
    show(chart, cursor, new DOMPoint(x, y).matrixTransform(svg.getScreenCTM().inverse()));
    tip.hidden = !tip.firstChild;
    tip.style.left = Math.max(0, x + 32 + tip.offsetWidth < innerWidth ? x + 16 : x - 16 - tip.offsetWidth) + 'px';
    tip.style.top = Math.max(0, Math.min(y + 16, innerHeight - tip.offsetHeight)) + 'px';
  };
}

for (const diagram of document.querySelectorAll('.diagram'))
  diagram.onclick = () => diagram.classList.toggle('zoomed');
