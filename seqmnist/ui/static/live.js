// Reads the ink in the browser while the pen moves, and until the server has answered for it.
//
// The verdict and the player are each given `live`: the addresses of a network and its read-out,
// and the edit of the ink that they answer for. They show the browser's reading while theirs is older.
import { TAP_SIZE, strokesOf } from "./ink/canvas.js";
import { prepare } from "./ink/strokes.js";
import { Network } from "./network/network.js";
import { ReadOut } from "./network/read-out.js";
import { readImage } from "./network/reading.js";

const SLOW_MS = 60;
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
    const result = work();
    this.slow = performance.now() - started > SLOW_MS ? this.slow + 1 : 0;
    return result;
  }
}

class Live {
  pace = new Pace();
  watchers = new Set();

  constructor() {
    addEventListener("sm-ink", ({ detail }) => this.follow(detail));
  }

  // It fetches what the page now reads with, unless it has that.
  async use(offer) {
    if (!offer || offer.network === this.wanted?.network) return;
    const wanted = (this.wanted = { network: offer.network });
    const fetched = async (address) => (await fetch(new URL(address, document.baseURI))).json();
    try {
      wanted.reader = await Network.of(await fetched(offer.network));
      if (offer.readOut) wanted.readOut = new ReadOut(await fetched(offer.readOut));
    } catch {
      wanted.network = null; // the server answers meanwhile, and its next offer is taken up
    }
  }

  // With no ink, the pad has gone, or has been given another drawing.
  follow(ink) {
    const { network, reader, readOut } = this.wanted ?? {};
    this.edit = ink?.edit;
    if (!ink || !reader) this.reading = null;
    else if (!this.pace.allows(ink)) return;
    else {
      const { image } = prepare(strokesOf(ink.paths, ink.sheet), TAP_SIZE, reader);
      this.reading = { address: network, readOut, ...(image && this.pace.timed(() => readImage(reader, image))) };
    }
    for (const watcher of this.watchers) watcher();
  }

  // The reading that stands in for what the server has sent with this offer, if any.
  newerThan(offer) {
    return offer && this.reading?.address === offer.network && this.edit !== offer.edit ? this.reading : null;
  }
}

export const live = new Live();
