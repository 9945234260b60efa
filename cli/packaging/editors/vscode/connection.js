// @ts-check
// A running `mm lsp`, and the messages to and from it.
'use strict';
const { spawn } = require('node:child_process');

/**
 * @typedef {object} Message
 * @property {number} [id]
 * @property {string} [method]
 * @property {unknown} [params]
 * @property {unknown} [result]
 * @property {{message: string}} [error]
 */

class Connection {
  /**
   * @param {string} command
   * @param {(message: Message) => void} onNotice
   * @param {(why: string) => void} onFailure called once, unless `stop` comes first
   */
  constructor(command, onNotice, onFailure) {
    /** @type {Map<number, (message: Message) => void>} */
    this.waiting = new Map();
    this.lastId = 0;
    this.isOpen = true;
    this.onNotice = onNotice;
    this.received = Buffer.alloc(0);

    /** @param {string} why */
    const fail = (why) => {
      if (this.isOpen) onFailure(why);
      this.isOpen = false;
      for (const answer of this.waiting.values()) answer({ result: null });
    };
    this.server = spawn(command, ['lsp'], { stdio: ['pipe', 'pipe', 'ignore'] });
    this.server.on('error', (error) => fail(error.message));
    this.server.on('exit', () => fail('it has ended'));
    this.server.stdin.on('error', () => {}); // one of those two follows
    this.server.stdout.on('data', (bytes) => this.receive(bytes));
  }

  /** @param {Buffer} bytes */
  receive(bytes) {
    this.received = Buffer.concat([this.received, bytes]);
    for (;;) {
      const header = /^Content-Length: (\d+)\r\n\r\n/.exec(this.received.toString('latin1', 0, 64));
      const end = header ? header[0].length + Number(header[1]) : Infinity;
      if (!header || this.received.length < end) return;
      /** @type {Message} */
      const message = JSON.parse(this.received.toString('utf8', header[0].length, end));
      this.received = this.received.subarray(end);
      if (message.id === undefined) {
        this.onNotice(message);
      } else {
        this.waiting.get(message.id)?.(message);
        this.waiting.delete(message.id);
      }
    }
  }

  /** @param {Message} message */
  send(message) {
    const body = JSON.stringify({ jsonrpc: '2.0', ...message });
    if (this.isOpen) this.server.stdin.write(`Content-Length: ${Buffer.byteLength(body)}\r\n\r\n${body}`);
  }

  /**
   * Gives null once the server has gone.
   * @param {string} method
   * @param {unknown} [params]
   * @returns {Promise<unknown>}
   */
  async request(method, params) {
    if (!this.isOpen) return null;
    const id = ++this.lastId;
    /** @type {Message} */
    const response = await new Promise((resolve) => {
      this.waiting.set(id, resolve);
      this.send({ id, method, params });
    });
    if (response.error) throw new Error(response.error.message);
    return response.result;
  }

  async stop() {
    await this.request('shutdown');
    this.send({ method: 'exit' });
    this.isOpen = false;
  }
}

module.exports = { Connection };
