// Completes names in the editor, and tells of the word at its cursor.
import {element, listen, one} from './dom.js';
import {editor, messageAt} from './editor.js';
import {showHelp} from './help.js';
import {findVariables, keyOf, LETTER, variables, vocabulary} from './names.js';
import {askWhy} from './why.js';

const MAX_COMPLETIONS = 50, LEAST_TYPED = 2;

// The words of a longer text are not gathered at each key.
const MAX_SEARCHED_LINES = 5000;

const WORDS = new RegExp(`${LETTER}+`, 'gu'), LAST_WORD = new RegExp(`${LETTER}*$`, 'u');

const isOurSpelling = () => ['imitak', 'dynamo'].includes(editor.getOption('mode'));

const detailOf = ({description, units}) => [description, units].filter(Boolean).join(', ');

// A name that has just been defined is in no compiled model yet, and neither are those of a scheme's objects.
function wordsOfText(cursor) {
  const found = [];
  if (editor.lineCount() > MAX_SEARCHED_LINES) return found;
  editor.eachLine(line => {
    const number = editor.getLineNumber(line);
    for (const word of line.text.matchAll(WORDS))
      if (number !== cursor.line || word.index + word[0].length !== cursor.ch)
        found.push({text: word[0], place: {line: number, ch: word.index + 1}});
  });
  return found;
}

// The model's own names come first, since they are what is usually meant. A statement's type fits only at the start.
function candidatesFor(typed, cursor, startsLine) {
  const start = keyOf(typed), fits = text => keyOf(text).startsWith(start);
  const own = [...variables.values()].filter(variable => fits(variable.shown))
    .map(variable => ({text: isOurSpelling() ? variable.typed : variable.shown, detail: detailOf(variable)}));
  if (!isOurSpelling()) return own;
  const language = [...vocabulary.values()]
    .filter(({word, kind}) => fits(word) && (kind === 'statement') === startsLine)
    .map(({word, kind, usage, help}) => ({text: word, suffix: kind === 'function' && usage.includes('(') ? '(' : '',
                                          detail: kind === 'function' ? usage : help}));
  const written = wordsOfText(cursor).filter(({text, place}) => fits(text) && !/^\d/.test(text) &&
    !vocabulary.has(keyOf(text)) && !editor.getTokenTypeAt(place));
  return startsLine ? [...language, ...own, ...written] : [...own, ...written, ...language];
}

function completions(_, {isAsked}) {
  const cursor = editor.getCursor(), before = editor.getLine(cursor.line).slice(0, cursor.ch);
  const typed = before.match(LAST_WORD)[0], lead = before.slice(0, before.length - typed.length);
  const isProse = /comment|string|header|number/.test(editor.getTokenTypeAt(cursor)) || lead.endsWith('.');
  if (!isAsked && (typed.length < LEAST_TYPED || isProse)) return null;
  const candidates = candidatesFor(typed, cursor, !lead.trim());
  const distinct = new Map();
  for (const each of candidates) if (!distinct.has(keyOf(each.text))) distinct.set(keyOf(each.text), each);
  if (!isAsked && distinct.has(keyOf(typed))) return null;
  const list = [...distinct.values()].slice(0, MAX_COMPLETIONS).map(({text, suffix = '', detail}) => ({
    text: text + suffix, render: item => item.append(text, element('small', {}, detail))}));
  return {list, from: {line: cursor.line, ch: lead.length}, to: cursor};
}

// A list that came by itself must not take the Enter that ends a line, until the user has moved in it.
function complete(isAsked) {
  let isChosen = isAsked;
  const move = count => (_, list) => {
    isChosen = true;
    list.moveFocus(count);
  };
  const enter = (_, list) => {
    if (isChosen) return list.pick();
    list.close();
    editor.execCommand('newlineAndIndent');
  };
  editor.showHint({hint: completions, isAsked, completeSingle: false, updateOnCursorActivity: false,
                   customKeys: {Up: move(-1), Down: move(1), Tab: (_, list) => list.pick(), Enter: enter,
                                Esc: (_, list) => list.close()}});
}

// The editor's own updating of the list waits for a frame, and drops an Enter that comes meanwhile.
function followTyping() {
  let hasTyped = false;
  editor.on('inputRead', (_, change) => { hasTyped = change.origin === '+input'; });
  editor.on('cursorActivity', () => {
    if (hasTyped) complete(false);
    else editor.closeHint();
    hasTyped = false;
  });
}

const nameAt = ({line, ch}) => findVariables(editor.getLine(line)).find(({start, end}) => start <= ch && ch <= end);

function wordAt({line, ch}) {
  return [...editor.getLine(line).matchAll(WORDS)]
    .find(word => word.index <= ch && ch <= word.index + word[0].length)?.[0];
}

function tellOfCursor() {
  const cursor = editor.getCursor(), variable = nameAt(cursor)?.variable, style = editor.getTokenTypeAt(cursor) ?? '';
  const entry = isOurSpelling() && /keyword|builtin|atom/.test(style) && vocabulary.get(keyOf(wordAt(cursor) ?? ''));
  const [name, text] = entry?.help ? [entry.usage ?? entry.word, entry.help]
    : variable ? [variable.shown, detailOf(variable)] : [];
  const message = messageAt(cursor);
  one('#word-help').replaceChildren(...message ? [message] : text ? [element('b', {}, name), ` — ${text}`] : []);
}

function askWhyAt(position) {
  const found = nameAt(position);
  if (found) askWhy({name: found.variable.typed + found.subscripts});
  return Boolean(found);
}

export function setUpCompletion() {
  editor.addKeyMap({'Ctrl-Space': () => complete(true), F1: () => showHelp(wordAt(editor.getCursor()) ?? ''),
                    F2: () => { askWhyAt(editor.getCursor()); }});
  followTyping();
  editor.on('cursorActivity', tellOfCursor);
  editor.on('mousedown', (_, event) => {
    const position = editor.coordsChar({left: event.clientX, top: event.clientY}, 'window');
    if ((event.ctrlKey || event.metaKey) && askWhyAt(position)) event.preventDefault();
  });
  listen('ran', tellOfCursor);
}
