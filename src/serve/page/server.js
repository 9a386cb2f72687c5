// Sends jobs to the server. http.h and worker/tasks.h describe them.
import {workQueue} from './dom.js';
import {Cancellation, Failure, hasErrors} from './messages.js';
import {fill, language, words} from './words.js';

const MIB = 2 ** 20;

// This is the answer to the task "start".
export const workbench = {};

// Returns the values that an option has among the words of a command line.
export const optionValues = (given, option) => given.filter((_, i) => given[i - 1] === option);

export const randomNumber = () => String(crypto.getRandomValues(new BigUint64Array(1))[0]);

const page = randomNumber(), controllers = {};
let number = 0;

export const tooLargeText = () => fill(words.request, workbench.requestBytes / MIB);

function failureOf(status, refusal) {
  if (refusal === 'cancelled') return new Cancellation();
  const limit = {time: workbench.seconds, memory: workbench.memory, request: workbench.requestBytes / MIB,
                 answer: workbench.answerBytes / MIB}[refusal];
  if (limit) return new Failure(fill(words[refusal], limit));
  return new Failure(status === 403 ? words.forbidden : refusal === 'busy' ? words.busy
    : refusal ? words.crashed : status === 413 ? tooLargeText() : words.unreachable);
}

async function exchange(channel, body, signal) {
  try {
    const response = await fetch(`job?page=${page}&channel=${channel}&number=${++number}`,
                                 {method: 'POST', body, signal});
    return {response, bytes: new Uint8Array(await response.arrayBuffer())};
  } catch (error) {
    throw signal.aborted ? new Cancellation() : new Failure(words.unreachable);
  }
}

// A Blob would join them too, but Chromium takes milliseconds longer to send one.
function joined(arrays) {
  const whole = new Uint8Array(arrays.reduce((sum, array) => sum + array.length, 0));
  let end = 0;
  for (const array of arrays) whole.set(array, (end += array.length) - array.length);
  return whole;
}

export function cancel(channel) {
  controllers[channel]?.abort();
}

// Cancels the channel's earlier job. Returns the answer, whose `payload` is an array of bytes.
export async function ask(channel, request, payload = []) {
  cancel(channel);
  const {signal} = controllers[channel] = new AbortController();
  const body = joined([new TextEncoder().encode(`${JSON.stringify({...request, language})}\n`), ...payload]);
  if (body.length > workbench.requestBytes) throw failureOf(413, 'request');
  const {response, bytes} = await exchange(channel, body, signal);
  if (signal.aborted) throw new Cancellation();
  const end = bytes.indexOf(10), line = new TextDecoder().decode(bytes.subarray(0, end));
  if (!response.ok) throw failureOf(response.status, line.match(/^\{"refusal":"(\w+)"/)?.[1]);
  return {...JSON.parse(line), payload: bytes.subarray(end + 1)};
}

const fileQueue = workQueue();

// Jobs on files wait for each other, since none makes another needless. An error among the messages is a failure.
export function askInTurn(request, payload) {
  return fileQueue(async () => {
    const answer = await ask('file', request, payload);
    if (hasErrors(answer.messages)) throw new Failure(answer.messages);
    return answer;
  });
}

export const payloadText = answer => new TextDecoder().decode(answer.payload);
