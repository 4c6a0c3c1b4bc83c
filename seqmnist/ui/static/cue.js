// Redoes a student's lesson when the teacher has moved on. Asking so costs the server a small
// part of what a rerun would.
export default class Cue {
  constructor(_, send) {
    this.send = send;
  }

  update(data) {
    this.data = data;
    this.timer ??= setInterval(() => this.ask(), 1000 * data.seconds);
  }

  // A second rerun would cut a slow first one short, and a dead link would drop it.
  async ask() {
    const answer = await fetch(new URL(this.data.at, document.baseURI)).catch(() => null);
    const cues = answer?.ok ? await answer.text() : "";
    const { testScriptState, testConnectionState } = document.querySelector(".stApp").dataset;
    const isReady = testScriptState === "notRunning" && testConnectionState === "CONNECTED";
    if (isReady && this.timer && cues && Number(cues) > this.data.seen) this.send(cues);
  }

  destroy() {
    clearInterval(this.timer);
    this.timer = null;
  }
}
