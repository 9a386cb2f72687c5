// The place of a job that the user has asked for: its sign of life with a way to stop it, and then its messages.
import {button, element} from './dom.js';
import {Cancellation, Failure, showMessages} from './messages.js';
import {cancel} from './server.js';
import {words} from './words.js';

export class JobView {
  constructor(channel) {
    this.channel = channel;
    this.state = element('p', {role: 'status', hidden: true}, `${words.working} `,
                         button(words.stop, () => cancel(channel)));
    this.list = element('ul', {className: 'messages', 'aria-live': 'polite'});
    this.element = element('div', {className: 'job'}, this.state, this.list);
    this.turn = 0;
  }

  // `work` returns an answer. So does this, or null if there is none.
  async perform(work) {
    const turn = ++this.turn;
    let answer = null, messages;
    this.state.hidden = false;
    showMessages(this.list, []);
    try {
      ({messages} = answer = await work());
    } catch (error) {
      if (!(error instanceof Failure || error instanceof Cancellation)) throw error;
      messages = error.messages ?? [{severity: 'note', text: words.stopped}];
    }
    if (turn !== this.turn) return null;
    this.state.hidden = true;
    showMessages(this.list, messages);
    return answer;
  }

  // Forgets the job, and stops it if it is still at work.
  clear() {
    if (!this.state.hidden) cancel(this.channel);
    this.turn++;
    this.state.hidden = true;
    showMessages(this.list, []);
  }
}
