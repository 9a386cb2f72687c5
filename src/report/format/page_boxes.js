// Gives tooltips to the boxes of bar charts, heat maps and Gantt charts. A browser shows a <title> late, and never
// under a finger, so the titles go into the tooltip of the page.
/* exported setUpBoxes */
/* global tell, showTip, hideTip, followPointer */

function setUpBoxes(svg) {
  for (const title of svg.querySelectorAll('title')) {
    title.parentNode.setAttribute('aria-label', title.textContent);
    title.remove();
  }
  // A browser gives a tap's click to the nearest box, where the finger itself has missed a narrow one.
  const show = ({target, clientX: x, clientY: y, pointerType}) => {
    const box = [target, ...document.elementsFromPoint(x, y)].find(each => each.matches('figure > svg [aria-label]'));
    hideTip();
    if (!box) return;
    tell(box.getAttribute('aria-label'));
    showTip(x, pointerType === 'touch' ? y - 72 : y);
  };
  followPointer(svg, show);
  svg.addEventListener('click', show);
}
