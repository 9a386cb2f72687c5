// The pane of help, which shows what `imitak help` prints. Each word that has help of its own leads to it.
import {button, listen, one} from './dom.js';
import {guarded, showMessages} from './messages.js';
import {keyOf, LETTER, vocabulary} from './names.js';
import {ask} from './server.js';
import {shownPane, showPane} from './tabs.js';

const pane = one('#help'), text = pane.querySelector('pre'), field = pane.querySelector('input');
const tell = messages => showMessages(pane.querySelector('.messages'), messages);

// A single letter in a sentence is seldom a statement's type.
function linked(help, isList) {
  return help.split(new RegExp(`(${LETTER}+)`, 'u')).map(piece => {
    const entry = vocabulary.get(keyOf(piece));
    const isLink = entry?.help && entry.word === piece && (isList || piece.length > 1);
    return isLink ? button(piece, () => { field.focus(); showHelp(piece); }, {className: 'link'}) : piece;
  });
}

export const showHelp = guarded(async word => {
  field.value = word;
  if (shownPane !== 'help') showPane('help');
  const answer = await ask('help', {task: 'help', word});
  tell(answer.messages);
  text.replaceChildren(...linked(answer.text, !word));
}, tell);

export function setUpHelp() {
  pane.querySelector('form').onsubmit = event => {
    event.preventDefault();
    showHelp(field.value.trim());
  };
  field.oninput = () => { if (!field.value) showHelp(''); };
  listen('tab', () => { if (shownPane === 'help' && !text.firstChild && !field.value) showHelp(''); });
}
