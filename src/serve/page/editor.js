// The editor, with the marks of the messages in it.
/* global CodeMirror */
import {modeOf} from './colouring.js';
import {element, one} from './dom.js';
import {places} from './messages.js';
import {words} from './words.js';

// Tab is left to the browser, so that the keyboard can leave the editor.
export const editor = CodeMirror(one('#editor'), {
  lineNumbers: true, matchBrackets: true, dragDrop: false, smartIndent: false,
  gutters: ['marks', 'CodeMirror-linenumbers'], extraKeys: {Tab: false, 'Shift-Tab': false, F8: goToNextMessage}});

let fileName = null, marks = [];

// Without a text, only the name changes.
export function setEditorFile(name, text) {
  fileName = name;
  if (text !== undefined) editor.swapDoc(CodeMirror.Doc(text));
  editor.setOption('mode', modeOf(name));
}

// A message counts characters, and the editor counts the halves of those past U+FFFF.
function positionOf([line, column]) {
  const text = editor.getLine(line - 1) ?? '';
  return editor.clipPos({line: line - 1, ch: [...text].slice(0, column - 1).join('').length});
}

function goTo(position) {
  const shown = one('#show-text');
  if (!shown.checked) shown.click();
  editor.focus();
  editor.setCursor(position);
  editor.scrollIntoView(null, 60);
}

function goToNextMessage() {
  const starts = marks.map(mark => mark.find()?.from).filter(Boolean).sort(CodeMirror.cmpPos);
  const next = starts.find(start => CodeMirror.cmpPos(start, editor.getCursor()) > 0) ?? starts[0];
  if (next) goTo(next);
}

// A message about something that is missing has no width, so the character before its place is marked.
function mark(message) {
  const to = positionOf(message.end), title = [message.text, message.hint].filter(Boolean).join('\n');
  let from = positionOf(message.start);
  if (CodeMirror.cmpPos(from, to) >= 0) from = {line: to.line, ch: Math.max(0, to.ch - 1)};
  if (!editor.lineInfo(from.line).gutterMarkers?.marks || message.severity === 'error')
    editor.setGutterMarker(from.line, 'marks', element('span', {className: message.severity, title}, '●'));
  return editor.markText(from, to,
                         {className: `marked ${message.severity}`, attributes: {title}, clearWhenEmpty: false});
}

export function markMessages(messages) {
  editor.operation(() => {
    for (const old of marks) old.clear();
    editor.clearGutter('marks');
    marks = messages.filter(message => message.file === fileName).map(mark);
  });
}

// Returns the text of the message that is marked at a position, if there is one.
export const messageAt = position => editor.findMarksAt(position).find(each => marks.includes(each))?.attributes.title;

export function setUpEditor() {
  editor.setOption('screenReaderLabel', words.text);
  editor.setOption('phrases', {
    'Search:': words.search, '(Use /re/ syntax for regexp search)': words.searchHint, 'Replace:': words.replaceWhat,
    'Replace all:': words.replaceAll, 'Replace with:': words.replaceWith, 'With:': words.replaceWith,
    'Replace?': words.replaceThis, Yes: words.yes, No: words.no, All: words.all, Stop: words.stop});
  places.goTo = message => message.file === fileName ? () => goTo(positionOf(message.start)) : null;
  new ResizeObserver(() => editor.refresh()).observe(one('#editor'));
}
