// Shows a graph's values under the pointer or at a place chosen by keys, and picks out one of its curves.
//
// In each <figure> that has lines, html_figure.c writes a JSON object with these members:
//   xTitle    the title of the x axis, or null; xUnits is likewise
//   path      true in a phase portrait, where x may decrease
//   stacked   true if each line is an area on top of those before it
//   lines     objects with title, units, points, and bands as pairs [low, high] of points, the outermost first; rounded
//             is the points as a tooltip gives them, if that differs; observations also have scatter, which is true
//   drawings  an object for each <svg>, with frame [left, top, right, bottom], x [low, high], and lines, which are
//             objects with number (in the list above), colour and scale [low, high]
//
// Points are a flat list x, y, x, y…, which keeps the page small. The index of a point is that of its x, so is even.
// In the SVG, a line's label and its entry in the legend are groups whose data-line is its number.
/* exported Graph, setUpGraphs */
/* global place, shape, svgPoint, tell, showTip, hideTip, followPointer */

// A curve is under the pointer if it passes within so many units of the SVG.
const CURVE_REACH = 12;
// A tooltip with more values than these would hide the graph.
const MAX_VALUES = 10, MAX_TOUCH_VALUES = 5;

// Returns the index in `points` of the x of the point for which distance(x, y) is least.
function nearest(points, distance) {
  let best = 0, least = Infinity;
  for (let i = 0; i < points.length; i += 2) {
    const length = distance(points[i], points[i + 1]);
    if (length < least) [best, least] = [i, length];
  }
  return best;
}

// Returns the distance from a point to the segment between two others.
function distanceToSegment(point, [x1, y1], [x2, y2]) {
  const dx = x2 - x1, dy = y2 - y1;
  const share = Math.max(0, Math.min(1, ((point.x - x1) * dx + (point.y - y1) * dy) / (dx * dx + dy * dy || 1)));
  return Math.hypot(x1 + share * dx - point.x, y1 + share * dy - point.y);
}

const withUnits = (text, units) => units ? `${text} ${units}` : text;

// This is one <svg> of a figure. `pick` picks out the line of a number in all of them, or none if that is -1.
class Graph {
  constructor(svg, chart, drawing, pick) {
    Object.assign(this, {svg, chart, pick, x: drawing.x, frame: drawing.frame, picked: null, index: -2});
    this.lines = drawing.lines.map(line => ({...chart.lines[line.number], ...line}));
    this.names = [...svg.querySelectorAll('[data-line]')];
    if (!this.lines.length) return;
    // The overlay lies above the curves and under their labels.
    this.overlay = shape(svg, 'g', {class: 'overlay', 'pointer-events': 'none'});
    this.names[0]?.before(this.overlay);
    this.cursor = shape(svg, 'g', {class: 'cursor', 'pointer-events': 'none'});
    svg.tabIndex = 0;
    followPointer(svg, event => this.point(event));
    svg.addEventListener('pointerdown', event => { this.touched = event.pointerType === 'touch'; });
    svg.addEventListener('click', event => this.click(event));
    svg.addEventListener('keydown', event => this.press(event));
  }

  // Returns the place in the SVG of each point of a line. In a stack, that is the upper edge of its area.
  pixels(line) {
    if (line.pixels) return line.pixels;
    const [left, top, right, bottom] = this.frame;
    const stack = this.chart.stacked ? this.lines.slice(0, this.lines.indexOf(line) + 1) : [line];
    line.pixels = Array.from({length: line.points.length / 2}, (_, i) => [
      place(line.points[2 * i], this.x, left, right),
      place(stack.reduce((sum, each) => sum + each.points[2 * i + 1], 0), line.scale, bottom, top)]);
    return line.pixels;
  }

  isInFrame({x, y}) {
    const [left, top, right, bottom] = this.frame;
    return x >= left - 8 && x <= right + 8 && y >= top - 4 && y <= bottom + 4;
  }

  // Returns the line that passes nearest to a point, or null if none is within reach.
  lineAt(point) {
    let best = null, least = CURVE_REACH;
    for (const line of this.lines)
      this.pixels(line).forEach((pixel, i, pixels) => {
        const distance = distanceToSegment(point, pixel, pixels[line.scatter || !i ? i : i - 1]);
        if (distance < least) [best, least] = [line, distance];
      });
    return best;
  }

  // Returns the attributes of a path that draws a line boldly. It has the dashes of the line's entry in the legend.
  boldPath(line) {
    const pixels = this.pixels(line), stroke = {fill: 'none', stroke: line.colour, 'stroke-linejoin': 'round'};
    if (line.scatter || pixels.length === 1)
      return {...stroke, d: pixels.map(pixel => `M${pixel}h.1`).join(''), 'stroke-width': 7, 'stroke-linecap': 'round'};
    if (this.chart.stacked) {
      const below = this.lines[this.lines.indexOf(line) - 1];
      const floor = below ? this.pixels(below) : pixels.map(([x]) => [x, this.frame[3]]);
      return {...stroke, d: `M${[...pixels, ...[...floor].reverse()].join('L')}Z`, fill: line.colour};
    }
    const dashes = this.svg.querySelector(`[data-line="${line.number}"] > path`)?.getAttribute('stroke-dasharray');
    return {...stroke, d: `M${pixels.join('L')}`, 'stroke-width': 3.5, 'stroke-dasharray': dashes ?? 'none'};
  }

  // Pales the frame and the names of the other lines, and draws the line again on top.
  pickOut(number) {
    this.picked = this.lines.find(line => line.number === number) ?? null;
    this.overlay?.replaceChildren();
    for (const name of this.names) name.classList.toggle('picked', +name.dataset.line === number);
    if (!this.svg.classList.toggle('picking', this.picked !== null)) return;
    const [left, top, right, bottom] = this.frame;
    const box = {x: left - 4, y: top - 4, width: right - left + 8, height: bottom - top + 8};
    const clipped = shape(this.overlay, 'svg', {...box, viewBox: Object.values(box).join(' ')});
    shape(clipped, 'rect', {...box, fill: '#fff', opacity: 0.8});
    shape(clipped, 'path', this.boldPath(this.picked));
  }

  // Returns the point of a line that is nearest to a place, or else the one at `index`.
  read(line, point, index) {
    const [left, top, right, bottom] = this.frame;
    const distance = (x, y) => Math.hypot(place(x, this.x, left, right) - point.x,
      this.chart.path || line.scatter ? place(y, line.scale, bottom, top) - point.y : 0);
    index = index ?? nearest(line.points, distance);
    const [x, y] = (line.rounded ?? line.points).slice(index, index + 2), [cx, cy] = this.pixels(line)[index / 2];
    const bands = line.bands.filter(([low]) => low.length)
      .map(band => band.map(edge => edge[nearest(edge, distance) + 1]));
    return {line, x, y, cx, cy, bands, distance: Math.hypot(cx - point.x, cy - point.y)};
  }

  // Marks and tells the `most` readings that are nearest. The line `stressed` is told in bold.
  tellValues(readings, most, stressed) {
    const [, top, , bottom] = this.frame;
    const shown = [...readings].sort((a, b) => a.distance - b.distance).slice(0, most);
    let shownX;
    for (const {line, x, y, cx, cy, bands} of readings.filter(reading => shown.includes(reading))) {
      if (x !== shownX) tell(withUnits(`${this.chart.xTitle ?? 'x'} = ${x}`, this.chart.xUnits));
      if (shownX === undefined && !this.chart.path)
        shape(this.cursor, 'path', {d: `M${cx} ${top}V${bottom}`, stroke: '#888'});
      shownX = x;
      const ranges = bands.map(band => ` (${band.join(' … ')})`).join('');
      const row = tell(withUnits(`${line.title} = ${y}`, line.units) + ranges, line.colour);
      row.classList.toggle('nearest', line === stressed);
      if (cy > top - 1 && cy < bottom + 1)
        shape(this.cursor, 'circle', {cx, cy, r: 4, fill: line.colour, stroke: '#fff'});
    }
    if (readings.length > most) tell(`… (+${readings.length - most})`);
  }

  get shownLines() { return this.picked ? [this.picked] : this.lines; }

  // Shows the tooltip beside a point of the SVG.
  showAt(x, y) {
    const point = new DOMPoint(x, y).matrixTransform(this.svg.getScreenCTM());
    showTip(point.x, point.y, () => this.cursor.replaceChildren());
  }

  // A finger would cover a tooltip beside it, so that one goes under the frame.
  point(event) {
    const point = svgPoint(this.svg, event);
    if (!this.isInFrame(point)) return;
    const touch = event.pointerType === 'touch', lines = this.shownLines;
    this.tellValues(lines.map(line => this.read(line, point)), touch ? MAX_TOUCH_VALUES : MAX_VALUES,
                    lines.length > 1 ? this.lineAt(point) : null);
    this.showAt(point.x, touch ? this.frame[3] + 8 : point.y);
  }

  // A tap in the frame only reads values.
  click(event) {
    const point = svgPoint(this.svg, event), inFrame = this.isInFrame(point);
    const named = this.lines.find(line => line.number === +event.target.closest('[data-line]')?.dataset.line);
    if (this.chart.lines.length === 1 || (inFrame ? this.touched : !named)) return;
    const line = named ?? this.lineAt(point);
    this.pick(line && line !== this.picked ? line.number : -1);
    this.point(event);
  }

  press(event) {
    const position = this.lines.indexOf(this.picked), stride = event.shiftKey ? 20 : 2;
    const index = {ArrowLeft: this.index - stride, ArrowRight: this.index + stride, Home: 0, End: Infinity}[event.key];
    const next = {ArrowDown: position + 1, ArrowUp: (position < 0 ? this.lines.length : position) - 1}[event.key];
    if (event.key === 'Escape') this.pick(-1);
    if (event.altKey || event.ctrlKey || (index ?? next) === undefined) return;
    event.preventDefault();
    if (next !== undefined) this.pick(this.lines[next]?.number ?? -1);
    const line = this.picked ?? this.lines[0];
    this.index = Math.max(0, Math.min(index ?? this.index, line.points.length - 2));
    const [x, y] = this.pixels(line)[this.index / 2];
    hideTip();
    // A path can pass the same place twice, so the line that the keys follow is read by its index.
    const readings = this.shownLines.map(each => this.read(each, {x, y}, each === line ? this.index : null));
    this.tellValues(readings, MAX_VALUES);
    this.showAt(x, this.frame[1]);
  }
}

// Returns a graph of the class `Kind` for each <svg> of the figure that holds the data.
function setUpGraphs(data, Kind) {
  const chart = JSON.parse(data.textContent), figure = data.parentNode, menu = figure.querySelector('select');
  const pick = number => {
    if (!menu) return;
    hideTip();
    menu.selectedIndex = number + 1;
    for (const graph of graphs) graph.pickOut(number);
  };
  const graphs = [...figure.querySelectorAll(':scope > svg')].map((svg, i) =>
    new Kind(svg, chart, chart.drawings[i], pick));
  menu?.addEventListener('change', () => {
    pick(menu.selectedIndex - 1);
    // A graph may be split into several drawings, of which only the first is beside the menu.
    const shown = graphs.filter(graph => graph.svg.getClientRects().length);
    if (shown.length > 1) shown.find(graph => graph.picked)?.svg.scrollIntoView({block: 'nearest'});
  });
  figure.addEventListener('keydown', event => { if (event.key === 'Tab') hideTip(); });
  return graphs;
}
