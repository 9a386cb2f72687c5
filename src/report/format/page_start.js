// Brings a report to life. The workbench does the same for each piece of a report that it shows.
/* global Graph, setUpGraphs, setUpBoxes, Gantt, DiagramView, tableObserver */

// Returns the graphs within the element, which are of the class `Kind`.
function setUpReport(root, Kind = Graph) {
  const all = selector => [...root.querySelectorAll(selector)];
  for (const controls of all('.controls')) controls.hidden = false;
  for (const svg of all('figure:not(:has(script)) > svg')) setUpBoxes(svg);
  for (const box of all('.diagram')) new DiagramView(box);
  for (const figure of all('figure:has(.gantt)')) new Gantt(figure);
  for (const box of all('.scroll')) if (box.dataset.names > 1) tableObserver.observe(box);
  return all('figure script').flatMap(data => setUpGraphs(data, Kind));
}

setUpReport(document);
