// The names that the page knows: the variables of the last model that compiled, and the words of the language.
import {fillList} from './dom.js';

export const LETTER = '[\\p{L}\\p{N}_]';

export const keyOf = name => name.normalize().toUpperCase().replace(/[\s_]+/g, '_');

// Each has its `typed` and its `shown` name, its `description`, its `units` and, if it is an array, its
// `shape`. The keys are from keyOf.
export const variables = new Map();

// Each has its `word`, its `kind`, its `usage` and its `help`.
export const vocabulary = new Map();

let pattern = null;

export function setVocabulary(entries) {
  for (const [word, kind, usage, help] of entries)
    if (!vocabulary.has(keyOf(word))) vocabulary.set(keyOf(word), {word, kind, usage, help});
  fillList('words', [...vocabulary.values()].filter(entry => entry.help).map(entry => entry.word));
}

export function setVariables(entries) {
  variables.clear();
  for (const [typed, shown, description, units, shape] of entries)
    variables.set(keyOf(shown), {typed, shown, description, units, shape});
  pattern = null;
  fillList('variables', entries.map(([typed]) => typed));
}

// Names may have blanks, so the longest that fits is taken. What follows a point is a time index.
function patternOfNames() {
  const names = [...variables.keys()].sort((a, b) => b.length - a.length)
    .map(key => key.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&').replaceAll('_', '[\\s_]+'));
  return new RegExp(`(?<!${LETTER}|\\.)(?:${names.join('|') || '(?!)'})(?!${LETTER})`, 'giu');
}

// Returns the `start`, the `end` and the `variable` of each name in a text, and its `subscripts` if they are numbers.
export function findVariables(text) {
  pattern = pattern ?? patternOfNames();
  return [...text.matchAll(pattern)].flatMap(({0: name, index: start}) => {
    const variable = variables.get(keyOf(name)), end = start + name.length;
    const subscripts = variable?.shape && text.slice(end).match(/^(?:\.\p{L}+)?(\([\d, ]+\))/u)?.[1];
    return variable ? [{start, end, variable, subscripts: subscripts || ''}] : [];
  });
}
