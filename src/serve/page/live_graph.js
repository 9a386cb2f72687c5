// A graph of the present run. To that of a report it adds the earlier runs, and the question why.
/* global Graph, place, shape, svgPoint, tell, hideTip */
import {curveKey, earlierRuns} from './earlier_runs.js';
import {askWhy, runOfSection} from './why.js';

// A tooltip gives the earlier values of every curve if there are at most so many curves, and else of the nearest.
const MAX_COMPARED = 2;

// This is in pixels.
const LEAST_GAP = 4;

export class LiveGraph extends Graph {
  // Returns each earlier run that has the line, with its points.
  earlierOf(line) {
    return earlierRuns().map(run => ({run, points: run.curves.get(curveKey(this.chart, line))?.points}))
      .filter(({points}) => points);
  }

  // A run's number stands where its curve is farthest from the present one. A curve that has not moved has none.
  drawEarlierCurve(layer, line, {run, points}) {
    const [left, top, right, bottom] = this.frame, present = this.pixels(line);
    const pixels = Array.from({length: points.length / 2}, (_, i) =>
      [place(points[2 * i], this.x, left, right), place(points[2 * i + 1], line.scale, bottom, top)]);
    const group = shape(layer, 'g', {'data-earlier': run.number, color: line.colour});
    shape(group, 'path', {d: `M${pixels.map(pixel => pixel.map(value => value.toFixed(1))).join('L')}`});
    let farthest = null, most = LEAST_GAP, next = 0;
    for (const [x, y] of pixels) {
      while (next < present.length - 1 && present[next][0] < x) next++;
      const gap = y - present[next][1];
      if (Math.abs(gap) <= most || y < top + 10 || y > bottom - 10) continue;
      most = Math.abs(gap);
      farthest = {x: Math.min(Math.max(x, left + 6), right - 6), y: gap > 0 ? y + 11 : y - 3};
    }
    if (farthest) shape(group, 'text', farthest, run.number);
  }

  // The earlier curves lie under the present ones, which are in the first inner <svg>, and are cut off as those are.
  drawEarlier() {
    const curves = this.svg.querySelector('svg');
    if (!curves) return;
    const layer = shape(curves, 'g', {class: 'earlier'});
    curves.prepend(layer);
    for (const line of this.lines) for (const each of this.earlierOf(line)) this.drawEarlierCurve(layer, line, each);
  }

  tellValues(readings, most, stressed) {
    super.tellValues(readings, most, stressed);
    const compared = readings.filter(({line}) => readings.length <= MAX_COMPARED || line === stressed);
    for (const {line, x} of this.chart.path ? [] : compared)
      for (const {run, points} of this.earlierOf(line)) {
        const index = points.findIndex((value, i) => i % 2 === 0 && value === x);
        if (index >= 0) tell(`${run.number}: ${line.title} = ${points[index + 1]}`).className = 'note';
      }
  }

  // The x of a phase portrait is no time, and a graph that compares runs belongs to none of them.
  get canExplain() { return !this.chart.path && this.svg.closest('section')?.parentNode.matches('.view'); }

  explain(line, time) {
    hideTip();
    askWhy({name: line.title, time, run: runOfSection(this.svg)});
  }

  click(event) {
    const point = svgPoint(this.svg, event);
    if (!this.canExplain || !this.isInFrame(point)) return super.click(event);
    const named = this.lines.find(line => line.number === +event.target.closest('[data-line]')?.dataset.line);
    const near = named ?? this.picked ?? this.lineAt(point);
    const [{line, x}] = (near ? [near] : this.lines).map(each => this.read(each, point))
      .sort((a, b) => a.distance - b.distance);
    this.explain(line, x);
  }

  press(event) {
    const line = this.picked ?? this.lines[0];
    if (event.key === 'Enter' && this.canExplain) this.explain(line, line.points[Math.max(0, this.index)]);
    else super.press(event);
  }
}
