// Keeps in view the columns that name a table's rows, when the rest scrolls sideways. html_table.c counts them in
// data-names. Those that would leave too little room for the numbers scroll away, but never the first text.
/* exported tableObserver */

const MAX_NAMES_SHARE = 0.6;

function holdNames(box) {
  const rows = box.querySelector('table').rows, names = [...rows[0].cells].slice(0, box.dataset.names);
  const widths = names.map(cell => cell.getBoundingClientRect().width);
  const widthOf = (first, end) => widths.slice(first, end).reduce((sum, width) => sum + width, 0);
  const text = names.findIndex(cell => cell.classList.contains('text')), chief = text < 0 ? names.length - 1 : text;
  let first = 0, end = names.length;
  while (widthOf(first, end) > MAX_NAMES_SHARE * box.clientWidth && end - first > 1)
    if (end > chief + 1) end--;
    else first++;
  for (const row of rows)
    names.forEach((_, i) => {
      row.cells[i].classList.toggle('name', i < end);
      row.cells[i].style.left = i < end ? `${widthOf(0, i) - widthOf(0, first)}px` : '';
    });
}

const tableObserver = new ResizeObserver(entries => {
  for (const {target} of entries)
    if (!target.isConnected) tableObserver.unobserve(target);
    else if (target.scrollWidth > target.clientWidth) holdNames(target);
});
