// Zooms the diagram inside a box that scrolls, so that neither the page nor the chosen place moves.
/* exported DiagramView */
/* global onDrag */

class DiagramView {
  constructor(box) {
    this.box = box;
    this.svg = box.querySelector('svg');
    // Graphviz gives the width in points. At this many pixels the text has its intended size.
    this.naturalWidth = this.svg.width.baseVal.value;
    const actions = {in: () => this.zoom(1.5), out: () => this.zoom(1 / 1.5), whole: () => this.zoom(0)};
    for (const button of box.previousElementSibling.querySelectorAll('button')) button.onclick = actions[button.name];
    onDrag(box, (dx, dy, event) => { if (event.pointerType === 'mouse') box.scrollBy(-dx, -dy); });
    box.addEventListener('click', event => {
      if (!this.svg.contains(event.target)) return;
      const factor = Math.max(2, this.naturalWidth / this.svg.getBoundingClientRect().width);
      this.zoom(box.classList.contains('zoomed') ? 0 : factor, event.clientX, event.clientY);
    });
    box.addEventListener('keydown', event => {
      const name = {'+': 'in', '=': 'in', '-': 'out', 0: 'whole', Escape: 'whole'}[event.key];
      if (name && !event.ctrlKey && !event.metaKey) actions[name]();
    });
  }

  // Returns the middle of the part of the box that is in the window.
  middle() {
    const {left, top, bottom} = this.box.getBoundingClientRect();
    return [left + this.box.clientWidth / 2, (Math.max(top, 0) + Math.min(bottom, innerHeight)) / 2];
  }

  // The point of the diagram that is at (x, y) in the window stays there. A factor of 0 fits the whole.
  zoom(factor, x = this.middle()[0], y = this.middle()[1]) {
    const {box, svg} = this, before = svg.getBoundingClientRect();
    box.style.height = svg.style.width = svg.style.maxWidth = svg.style.margin = '';
    const fitted = svg.getBoundingClientRect();
    const width = Math.min(before.width * factor, 8 * this.naturalWidth);
    if (!box.classList.toggle('zoomed', width > fitted.width + 1)) return;
    const height = fitted.height * width / fitted.width, corner = box.getBoundingClientRect();
    box.style.height = Math.max(fitted.height, Math.min(0.8 * innerHeight, height)) + 'px';
    const left = x - corner.left - (x - before.left) * width / before.width;
    const top = y - corner.top - (y - before.top) * height / before.height;
    // Margins fill whatever the diagram leaves of the box, so that it can be scrolled to that place.
    const margins = [top, box.clientWidth - left - width, box.clientHeight - top - height, left];
    Object.assign(svg.style, {width: width + 'px', maxWidth: 'none',
                              margin: margins.map(margin => Math.max(0, margin) + 'px').join(' ')});
    box.scrollTo(Math.max(0, -left), Math.max(0, -top));
  }
}
