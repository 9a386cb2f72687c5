// Zooms a Gantt chart along its time, and marks one signal in every lane. svg_gantt.c describes the elements.
/* exported Gantt */
/* global place, shape, svgPoint, hideTip, onDrag */

const MAX_GANTT_ZOOM = 2 ** 20;

// Returns round times from `low` to `high`, with at most `most` intervals between them.
function roundTimes([low, high], most) {
  const least = (high - low) / most, unit = 10 ** Math.floor(Math.log10(least));
  const step = [1, 2, 5, 10].map(factor => factor * unit).find(each => each >= least);
  const first = Math.ceil(low / step);
  return Array.from({length: Math.floor(high / step) - first + 1},
    (_, i) => Number(((first + i) * step).toPrecision(14)));
}

// Lists a signal's visits. Boxes that adjoin in one lane are one visit, in which a blocking or a breakdown is named.
function routeText(boxes) {
  return boxes.map((box, i) => {
    const {from, phase, period} = box.dataset, before = boxes[i - 1];
    const continues = before?.parentNode === box.parentNode && before.dataset.to === from;
    const opening = continues ? '; ' : `${before ? ' → ' : ''}${box.parentNode.dataset.lane}: `;
    return opening + (phase ? `${phase} ${period}` : period);
  }).join('');
}

// This is one <svg> of the figure.
class GanttDrawing {
  constructor(group) {
    this.group = group;
    this.svg = group.ownerSVGElement;
    this.frame = group.dataset.frame.split(' ').map(Number);
    this.axis = group.querySelector('.axis');
    this.wholeAxis = [...this.axis.childNodes];
    this.boxes = [...group.querySelectorAll('rect')];
    this.numbers = group.querySelector('.numbers');
  }

  drawAxis(view) {
    const [left, top, right, bottom] = this.frame, centred = {'text-anchor': 'middle', fill: '#222'};
    this.axis.replaceChildren();
    const digits = Math.max(...roundTimes(view, 10).map(time => String(time).length));
    for (const time of roundTimes(view, Math.max(2, (right - left) / (7 * digits + 24)))) {
      const x = place(time, view, left, right);
      shape(this.axis, 'path', {d: `M${x} ${top}V${bottom + 5}`, stroke: '#e3e3e3'});
      shape(this.axis, 'text', {x, y: bottom + 18, ...centred}, time);
    }
    shape(this.axis, 'path', {d: `M${left} ${bottom}H${right}`, stroke: '#666'});
    shape(this.axis, 'text', {x: (left + right) / 2, y: bottom + 36, ...centred}, this.group.dataset.title);
  }

  drawBox(box, view) {
    const [left, , right] = this.frame, {from, to, signal, phase} = box.dataset;
    const start = Math.max(left, place(+from, view, left, right));
    const end = Math.min(right, place(+to, view, left, right));
    box.style.display = end > start ? '' : 'none';
    box.setAttribute('x', start);
    box.setAttribute('width', Math.max(end - start - 0.7, 0.5));
    if (signal && !phase && 5.6 * signal.length + 4.7 < end - start)
      shape(this.numbers, 'text', {x: (start + end) / 2, y: box.y.baseVal.value + 12.5, fill: '#fff',
                                   'text-anchor': 'middle', 'font-size': 10}, signal);
  }

  draw(view, whole) {
    const isWhole = view[0] === whole[0] && view[1] === whole[1];
    this.svg.classList.toggle('zoomed', !isWhole);
    if (isWhole) this.axis.replaceChildren(...this.wholeAxis);
    else this.drawAxis(view);
    this.numbers.replaceChildren();
    for (const box of this.boxes) this.drawBox(box, view);
    for (const arrow of this.group.querySelectorAll('.cut')) arrow.style.display = view[1] < whole[1] ? 'none' : '';
  }

  // Returns the signal's boxes in the order of time.
  mark(signal) {
    const marked = this.boxes.filter(box => box.classList.toggle('marked', box.dataset.signal === signal));
    this.group.classList.toggle('marking', marked.length > 0);
    return marked.sort((a, b) => a.dataset.from - b.dataset.from);
  }
}

class Gantt {
  constructor(figure) {
    this.drawings = [...figure.querySelectorAll('.gantt')].map(group => new GanttDrawing(group));
    this.view = this.whole = this.drawings[0].group.dataset.time.split(' ').map(Number);
    this.input = figure.querySelector('input');
    this.output = figure.querySelector('output');
    this.actions = {in: () => this.zoom(2), out: () => this.zoom(0.5), whole: () => this.zoom(0),
                    earlier: () => this.pan(-0.5), later: () => this.pan(0.5)};
    for (const button of figure.querySelectorAll('button')) button.onclick = this.actions[button.name];
    this.input.oninput = () => this.reveal(this.mark(this.input.value && String(this.input.valueAsNumber)));
    for (const drawing of this.drawings) this.listen(drawing);
  }

  get span() { return this.view[1] - this.view[0]; }

  listen({svg, frame: [left, , right]}) {
    const timeAt = event => place(svgPoint(svg, event).x, [left, right], ...this.view);
    svg.tabIndex = 0;
    onDrag(svg, dx => this.pan(-dx / svg.getScreenCTM().a / (right - left)));
    svg.addEventListener('click', event => this.choose(event.target.dataset.signal ?? ''));
    svg.addEventListener('dblclick', event => this.zoom(2, timeAt(event)));
    svg.addEventListener('keydown', event => this.press(event));
    svg.addEventListener('wheel', event => {
      if (!event.ctrlKey) return;
      event.preventDefault();
      this.zoom(2 ** (-event.deltaY / 200), timeAt(event));
    }, {passive: false});
  }

  show(start, span) {
    const [low, high] = this.whole;
    this.view = span >= high - low ? this.whole : start <= low ? [low, low + span]
      : start + span >= high ? [high - span, high] : [start, start + span];
    hideTip();
    for (const drawing of this.drawings) drawing.draw(this.view, this.whole);
  }

  // The time `fixed` keeps its place. Unless it is given, it is that of the marked signal, or else the middle.
  zoom(factor, fixed) {
    const [low, high] = this.view, whole = this.whole[1] - this.whole[0];
    const time = fixed ?? (this.markedTime >= low && this.markedTime <= high ? this.markedTime : (low + high) / 2);
    const span = Math.min(whole, Math.max(this.span / factor, whole / MAX_GANTT_ZOOM));
    this.show(time - (time - low) * span / this.span, span);
  }

  pan(share) { this.show(this.view[0] + share * this.span, this.span); }

  // Marks the signal, lists its boxes in words, and returns them.
  mark(signal) {
    const [boxes] = this.drawings.map(drawing => drawing.mark(signal));
    this.markedTime = boxes.length ? (+boxes[0].dataset.from + Math.max(...boxes.map(box => box.dataset.to))) / 2 : NaN;
    this.output.textContent = signal && !boxes.length ? this.output.dataset.missing : routeText(boxes);
    return boxes;
  }

  // A second choice of the same signal unmarks it.
  choose(signal) {
    this.input.value = signal === this.input.value ? '' : signal;
    this.mark(this.input.value);
  }

  reveal(boxes) {
    if (boxes.length && !boxes.some(box => +box.dataset.to > this.view[0] && +box.dataset.from < this.view[1]))
      this.show(boxes[0].dataset.from - this.span / 4, this.span);
  }

  press(event) {
    const name = {'+': 'in', '=': 'in', '-': 'out', 0: 'whole', ArrowLeft: 'earlier', ArrowRight: 'later'}[event.key];
    if (event.key === 'Escape') this.choose('');
    if (!name || event.ctrlKey || event.altKey || event.metaKey) return;
    event.preventDefault();
    this.actions[name]();
  }
}
