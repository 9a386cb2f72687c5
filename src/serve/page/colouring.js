// The editor's modes. Those of our two spellings are made from the TextMate grammars, so every editor has one set of
// rules.
/* global CodeMirror */
import {LETTER} from './names.js';
import {extensionOf, isModel, SPELLINGS} from './store.js';

const STYLES = {'comment.line': 'comment', 'entity.name': 'header', 'keyword.control': 'keyword',
                'keyword.operator': 'keyword', 'constant.language': 'atom', 'constant.numeric': 'number',
                'variable.other': 'variable-2', 'variable.language': 'atom', 'string.quoted': 'string',
                'storage.modifier': 'qualifier', 'support.function': 'builtin', 'entity.other': 'attribute'};

const WORD = new RegExp(`${LETTER}+`, 'uy');

// In JavaScript \w and \b know only the Latin letters.
function ruleOf({name, match}) {
  const boundary = `(?:(?<=${LETTER})(?!${LETTER})|(?<!${LETTER})(?=${LETTER}))`;
  const source = match.replace('(?i)', '').replace(/\[(?:\\.|[^\]])*\]|\\./g, piece =>
    piece === '\\b' ? boundary : piece === '\\w' ? LETTER : piece.replace('\\w', LETTER.slice(1, -1)));
  return {pattern: new RegExp(source, 'iuy'), style: STYLES[name.split('.', 2).join('.')]};
}

function takes(stream, pattern) {
  pattern.lastIndex = stream.pos;
  if (!pattern.test(stream.string) || pattern.lastIndex === stream.pos) return false;
  stream.pos = pattern.lastIndex;
  return true;
}

function tokenByRules(stream, rules) {
  const rule = rules.find(({pattern}) => takes(stream, pattern));
  if (!rule && !takes(stream, WORD)) stream.next();
  return rule?.style ?? null;
}

const VENSIM_RULES = [{pattern: /"(?:\\.|[^"])*"/y, style: 'variable-2'}, {pattern: /'[^']*'/y, style: 'string'},
                      {pattern: /\{[^}]*\}|^\*{3}.*/y, style: 'comment'}, {pattern: /:[A-Z ]+:/iy, style: 'keyword'},
                      {pattern: /(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?/iy, style: 'number'},
                      {pattern: /[A-Z][A-Z0-9 ]*(?=\()/y, style: 'builtin'}];

// An equation of Vensim's has up to three parts between tildes, and ends with a bar. The sketch follows them all.
function vensimToken(stream, state) {
  state.isSketch = state.isSketch || stream.string.startsWith('\\\\\\---///');
  if (state.isSketch) {
    stream.skipToEnd();
    return 'comment';
  }
  const mark = stream.eat(/[~|]/);
  if (mark) state.part = mark === '|' ? 0 : state.part + 1;
  else if (state.part) stream.eatWhile(/[^~|]/);
  else return tokenByRules(stream, VENSIM_RULES);
  return !mark && state.part === 1 ? 'qualifier' : 'comment';
}

export async function defineModes() {
  for (const name of ['imitak', 'dynamo']) {
    const rules = (await (await fetch(`${name}.json`)).json()).patterns.map(ruleOf);
    CodeMirror.defineMode(name, () => ({token: stream => tokenByRules(stream, rules)}));
  }
  CodeMirror.defineMode('vensim', () => ({startState: () => ({part: 0, isSketch: false}), token: vensimToken}));
}

export const modeOf = name => SPELLINGS[extensionOf(name)] ?? (isModel(name) ? 'imitak' : 'null');
