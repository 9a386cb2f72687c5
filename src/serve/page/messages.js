// Shows messages, which are as worker/answer.h describes them, and the failures of what the user asked for.
import {button, element, one, rebuild} from './dom.js';
import {fill, words} from './words.js';

export class Failure extends Error {
  // The cause is a text, or a list of messages.
  constructor(cause) {
    super();
    this.messages = typeof cause === 'string' ? [{severity: 'error', text: cause}] : cause;
  }
}

// Newer work, or the user, has made this work needless.
export class Cancellation extends Error {}

export const hasErrors = messages => messages.some(message => message.severity === 'error');

// The editor sets this to a function that gives a way to go to a message's place, or null if that is in another file.
export const places = {goTo: () => null};

function placeOf(message) {
  const onclick = places.goTo(message);
  if (onclick) return button(fill(words.line, message.start[0]), onclick, {className: 'link'});
  return message.file && (message.file.startsWith('--') ? message.file : `${message.file}:${message.start[0]}`);
}

function itemOf(message) {
  const place = placeOf(message);
  // A message that was a text already, as a study's failed run is, has its own label and layout.
  const isLaidOut = message.text.includes('\n');
  return element('li', {className: message.severity}, place, place && ': ',
    !isLaidOut && element('b', {}, `${words[message.severity]}: `),
    isLaidOut ? element('pre', {}, message.text) : message.text,
    message.hint && element('div', {className: 'hint'}, `${words.hint}: ${message.hint}`));
}

export function showMessages(list, messages) {
  rebuild(list, messages, () => messages.map(itemOf));
}

export function notify(text) {
  one('#notice').textContent = one('#notice').title = text;
}

export function showFailure(messages) {
  showMessages(one('#failure ul'), messages);
  one('#failure').hidden = !messages.length;
}

// Returns a listener that does the work, and passes the messages of a failure to `show`.
export const guarded = (work, show = showFailure) => async (...given) => {
  try {
    await work(...given);
  } catch (error) {
    if (error instanceof Failure) show(error.messages);
    else if (!(error instanceof Cancellation)) throw error;
  }
};

one('#failure button').onclick = () => showFailure([]);
