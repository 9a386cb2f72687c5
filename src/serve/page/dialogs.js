// Modal questions. Each throws a Cancellation if the user declines.
import {button, element} from './dom.js';
import {Cancellation} from './messages.js';
import {words} from './words.js';

// Shows a dialog, which is removed when it closes.
export function showDialog(label, ...children) {
  const dialog = document.body.appendChild(element('dialog', {'aria-label': label}, ...children));
  dialog.addEventListener('close', () => dialog.remove());
  dialog.showModal();
  return dialog;
}

export function confirmWith(question, action, field) {
  return new Promise((resolve, reject) => {
    const form = element('form', {method: 'dialog'}, element('p', {}, question), field,
      element('div', {className: 'row'}, element('button', {value: 'yes'}, action),
              button(words.cancel, () => dialog.close())));
    const dialog = showDialog(question || action, form);
    dialog.addEventListener('close', () => dialog.returnValue === 'yes' ? resolve() : reject(new Cancellation()));
  });
}

// Returns what the user types. `properties` are those of the input.
export async function askForText(question, label, action, properties) {
  const input = element('input', {required: true, autofocus: true, spellcheck: false, ...properties});
  await confirmWith(question, action, element('label', {}, `${label} `, input));
  return input.value.trim();
}
