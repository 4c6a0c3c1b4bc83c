// Delays what the page sends by `delayMs`. While `isCut`, a new socket closes before it opens.
window.WebSocket = class extends WebSocket {
  constructor(...address) {
    super(...address);
    window.socket = this;
    if (window.isCut) this.close();
  }

  send(message) {
    const copy = message.slice();
    setTimeout(() => this.readyState === this.OPEN && super.send(copy), window.delayMs);
  }
};
