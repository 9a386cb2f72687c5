// Turns a file's bytes into the editor's text, and back. A file's form is its encoding, its line ends and whether it
// has a byte-order mark, all of which a save keeps.
import {askForText} from './dialogs.js';
import {Failure} from './messages.js';
import {askInTurn} from './server.js';
import {fill, words} from './words.js';

const MARK = '\ufeff';

// A null encoding is UTF-8.
export const PLAIN_FORM = {encoding: null, lineEnd: '\n', hasMark: false};

// Returns null if the bytes are not UTF-8. A text in UTF-16 may pass for that, but for its zeros.
function readUtf8(bytes) {
  try {
    return bytes.includes(0) ? null : new TextDecoder('utf-8', {fatal: true, ignoreBOM: true}).decode(bytes);
  } catch (error) {
    return null;
  }
}

async function recode(bytes, encoding) {
  const {payload} = await askInTurn({task: 'recode', encoding}, [bytes]);
  return new TextDecoder('utf-8', {ignoreBOM: true}).decode(payload);
}

// Returns the text and the form. If the encoding is not known and is not UTF-8, the user is asked for it.
export async function decodeFile(name, bytes, encoding) {
  let text = encoding ? await recode(bytes, encoding) : readUtf8(bytes);
  for (let question = fill(words.askEncoding, name); text === null;) {
    const value = bytes.includes(0) ? 'utf-16' : 'cp1251';
    encoding = await askForText(question, words.encoding, words.openFile, {list: 'encodings', value});
    try {
      text = await recode(bytes, encoding);
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      question = `${name}: ${error.messages[0].text}`;
    }
  }
  const hasMark = text.startsWith(MARK);
  return {text: text.slice(hasMark ? 1 : 0).replace(/\r\n?/g, '\n'),
          form: {encoding: encoding ?? null, lineEnd: text.match(/\r\n?|\n/)?.[0] ?? '\n', hasMark}};
}

export async function encodeFile(text, {encoding, lineEnd, hasMark}) {
  const bytes = new TextEncoder().encode((hasMark ? MARK : '') + text.replaceAll('\n', lineEnd));
  return encoding ? (await askInTurn({task: 'recode', encoding, back: true}, [bytes])).payload : bytes;
}

export const isUtf8 = bytes => readUtf8(bytes) !== null;

// Asks the encoding of a text that is not in UTF-8.
export async function toUtf8(name, bytes) {
  if (isUtf8(bytes)) return bytes;
  const {text, form} = await decodeFile(name, bytes, null);
  return encodeFile(text, {...form, encoding: null});
}
