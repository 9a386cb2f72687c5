// Helpers for the elements of the page. Users' text goes in only as text nodes and attributes.

export const one = selector => document.querySelector(selector);

// A property that starts with "aria-" or "data-", or is "list" or "role", becomes an attribute. A child that is false,
// null or undefined is left out.
export function element(tag, properties = {}, ...children) {
  const made = document.createElement(tag);
  for (const [key, value] of Object.entries(properties)) {
    if (value === undefined || value === null) continue;
    if (/^(aria-|data-|list$|role$)/.test(key)) made.setAttribute(key, value);
    else made[key] = value;
  }
  made.append(...children.flat().filter(child => child || child === 0));
  return made;
}

export const button = (text, onclick, properties) => element('button', {type: 'button', onclick, ...properties}, text);

// The label says in words what the symbol means.
export const symbolButton = (symbol, label, onclick) =>
  button(symbol, onclick, {className: 'symbol', title: label, 'aria-label': label});

export function fillList(id, values) {
  const list = document.getElementById(id), key = values.join('\n');
  if (list.filledWith !== key) list.replaceChildren(...values.map(value => element('option', {value})));
  list.filledWith = key;
}

// Returns a function that calls `work` once its own calls have paused for so long.
export function debounced(work, milliseconds) {
  let timer;
  return () => {
    clearTimeout(timer);
    timer = setTimeout(work, milliseconds);
  };
}

// Takes a decimal comma too. Returns NaN if the text is no number.
export function readNumber(text) {
  const plain = text.trim().replace(',', '.').replace('−', '-');
  return /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i.test(plain) && isFinite(plain) ? Number(plain) : NaN;
}

export function offerDownload(name, bytes) {
  const url = URL.createObjectURL(new Blob([bytes], {type: 'application/octet-stream'}));
  element('a', {href: url, download: name.split('/').pop()}).click();
  setTimeout(() => URL.revokeObjectURL(url), 60000);
}

// The modules tell each other of changes through these, so that none needs to know who listens.
export const announce = name => document.dispatchEvent(new Event(`imitak:${name}`));
export const listen = (name, listener) => document.addEventListener(`imitak:${name}`, listener);
