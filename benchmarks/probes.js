// Stopwatches that run in the page, for benchmarks/browser.py.
const frame = () => new Promise(requestAnimationFrame);
let started;

window.watchFor = (pattern, event) => {
  started = null;
  const start = () => (started = performance.now());
  addEventListener(event, start, true);
  window.waited = (async () => {
    await new Promise((resolve, reject) => {
      // Looking on every frame would take processor time from what is being timed.
      const watcher = new MutationObserver(() => {
        if (!(started && new RegExp(pattern).test(document.body.textContent))) return;
        watcher.disconnect();
        resolve();
      });
      watcher.observe(document.body, { childList: true, characterData: true, subtree: true });
      setTimeout(reject, 60_000, new Error(`Never saw ${pattern}`));
    });
    await frame();
    removeEventListener(event, start, true);
    return (performance.now() - started) / 1000;
  })();
};

// On the clock of the last watchFor.
window.untilGone = async (selector) => {
  while (document.querySelector(selector)) await frame();
  return (performance.now() - started) / 1000;
};

window.scrubRate = async (moving = true, frames = 90) => {
  const scrubber = document.querySelector(".sm-transport input");
  const started = await frame();
  for (let count = 0; count < frames; count++) {
    if (moving) {
      scrubber.value = 1 + (count % scrubber.max);
      scrubber.dispatchEvent(new Event("input"));
    }
    await frame();
  }
  return (1000 * frames) / (performance.now() - started);
};

// From each move of the pen to the guess that takes it in, and to the end of the frame that paints that.
window.watchThePen = () => {
  window.lags = [];
  let [waiting, isShown] = [[], false];
  new MutationObserver(() => (isShown = true)).observe(document.querySelector('[data-testid="verdict"]'), { attributeFilter: ["aria-busy"] });
  addEventListener("pointermove", (event) => {
    if (!event.buttons) return;
    waiting.push(...event.getCoalescedEvents().map(({ timeStamp }) => timeStamp));
    requestAnimationFrame(() => {
      if (!isShown) return;
      const moves = waiting.splice(0);
      isShown = false;
      const guessed = performance.now();
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = () => lags.push(...moves.map((moved) => [guessed - moved, performance.now() - moved]));
      port2.postMessage(null);
    });
  });
};
