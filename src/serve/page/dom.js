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

const sources = new WeakMap();

// Gives an element the children that `build` makes, unless it has them from an equal source already. So a control keeps
// its focus, and a screen reader does not repeat a list.
export function rebuild(parent, source, build) {
  const key = JSON.stringify(source);
  if (sources.get(parent) === key) return;
  sources.set(parent, key);
  parent.replaceChildren(...build());
}

export function fillList(id, values) {
  rebuild(document.getElementById(id), values, () => values.map(value => element('option', {value})));
}

// What is remembered in this way is no loss worth a message, so a full storage is passed over.
export function remember(storage, key, text) {
  try {
    storage.setItem(key, text);
  } catch (error) {
    if (error.name !== 'QuotaExceededError') throw error;
  }
}

// Returns a function that calls `work` once its own calls have paused for so long.
export function debounced(work, milliseconds) {
  let timer;
  return () => {
    clearTimeout(timer);
    timer = setTimeout(work, milliseconds);
  };
}

// Returns a function that starts its `work` once all that it was given before has ended, and promises the result.
export function workQueue() {
  let last = Promise.resolve();
  return work => {
    const turn = last.then(work);
    last = turn.catch(() => {});
    return turn;
  };
}

// Takes a decimal comma, and blanks between thousands. Returns NaN if the text is no number.
export function readNumber(text) {
  const plain = text.trim().replace(/(?<=\d)\s(?=\d{3}(?!\d))/g, '').replace(',', '.').replace('−', '-');
  return /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i.test(plain) && isFinite(plain) ? Number(plain) : NaN;
}

// Gives six digits, in the shorter of the plain and the exponential form.
export function shortNumber(value) {
  const near = Number(value.toPrecision(6)), plain = String(near), other = near.toExponential().replace('+', '');
  return plain.length > 7 && other.length < plain.length ? other : plain;
}

export function offerDownload(name, bytes) {
  const url = URL.createObjectURL(new Blob([bytes], {type: 'application/octet-stream'}));
  element('a', {href: url, download: name.split('/').pop()}).click();
  setTimeout(() => URL.revokeObjectURL(url), 60000);
}

// The modules tell each other of changes through these, so that none needs to know who listens.
export const announce = name => document.dispatchEvent(new Event(`imitak:${name}`));
export const listen = (name, listener) => document.addEventListener(`imitak:${name}`, listener);
