// Reads the ink in the browser while the pen moves, and until the server has answered for it.
//
// The verdict and the player are each given `live`: the addresses of a network and its read-out,
// and the edit of the ink that they answer for. They show the browser's reading while theirs is older.
import { TAP_SIZE, strokesOf } from "./ink/canvas.js";
import { prepare } from "./ink/strokes.js";
import { Network } from "./network/network.js";
import { ReadOut } from "./network/read-out.js";
import { readImage } from "./network/reading.js";

const MOST_KEPT = 4;
const SLOW_MS = 80;
const MOST_SLOW = 3; // readings in a row, after which the rest of a stroke waits for pen-up

// Whether this device keeps up. A slow reading would make the ink itself lag.
export class Pace {
  slow = 0;

  allows({ isDown, stroke }) {
    if (stroke !== this.stroke) [this.stroke, this.slow] = [stroke, Math.min(this.slow, MOST_SLOW - 1)];
    return this.slow < MOST_SLOW || !isDown;
  }

  timed(work) {
    const started = performance.now();
    work();
    this.slow = performance.now() - started > SLOW_MS ? this.slow + 1 : 0;
  }
}

class Live {
  pace = new Pace();
  loaded = new Map();
  watchers = new Set();

  constructor() {
    addEventListener("sm-ink", ({ detail }) => this.follow(detail));
  }

  // The last few are kept, since a number is handed to another network and back.
  async use(offer) {
    if (!offer) return;
    const address = (this.address = offer.network);
    if (this.loaded.has(address)) return;
    const own = {};
    this.loaded = new Map([...this.loaded, [address, own]].slice(-MOST_KEPT));
    const fetched = async (path) => (await fetch(new URL(path, document.baseURI))).json();
    try {
      own.reader = await Network.of(await fetched(address));
      if (offer.readOut) own.readOut = new ReadOut(await fetched(offer.readOut));
    } catch {
      this.loaded.delete(address); // the server answers meanwhile, and its next offer is taken up
    }
  }

  // With no ink, the pad has gone, or has been given another drawing.
  follow(ink) {
    const { address, pace } = this;
    const { reader, readOut } = this.loaded.get(address) ?? {};
    this.edit = ink?.edit;
    if (!ink || !reader) return this.tell(null);
    if (!pace.allows(ink)) return;
    pace.timed(() => {
      const { image, problem } = prepare(strokesOf(ink.paths, ink.sheet), TAP_SIZE, reader);
      this.tell({ address, readOut, problem, ...(image && readImage(reader, image)) });
    });
  }

  tell(reading) {
    this.reading = reading;
    for (const watcher of this.watchers) watcher();
  }

  // The reading that stands in for what the server has sent with this offer, if any.
  newerThan(offer) {
    return offer && this.reading?.address === offer.network && this.edit !== offer.edit ? this.reading : null;
  }
}

export const live = new Live();
