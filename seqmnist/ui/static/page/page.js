// A model's own page: a pad, some examples, and the app's views of a reading. export/page.py
// gives the data.
import { bitmap, element, inkColour, rich, unpack, write } from "../dom.js";
import { TAP_SIZE, strokesOf } from "../ink/canvas.js";
import { SIDE } from "../ink/field.js";
import { prepare } from "../ink/strokes.js";
import { Pace } from "../live.js";
import { judge } from "../network/judge.js";
import { Network } from "../network/network.js";
import { ReadOut } from "../network/read-out.js";
import { readImage } from "../network/reading.js";
import { join, split } from "../network/vectors.js";
import Pad from "../pad.js";
import Player from "../player.js";
import { refilled } from "../refill.js";
import Verdict, { provisional } from "../verdict.js";
import { classAnswer, numberAnswer, sayer } from "./answers.js";
import { CellControls } from "./cell-controls.js";
import { choice } from "./controls.js";
import { Writer } from "./writer.js";

const MNIST = "Trained on MNIST, by Yann LeCun, Corinna Cortes and Christopher Burges. The examples are from it, under ";
const LICENCE = "https://creativecommons.org/licenses/by-sa/3.0/";
const BLANK = split(new Float32Array(SIDE * SIDE), SIDE); // it gives an empty player its shape

class Page {
  view = "reading";
  pace = new Pace();

  constructor(root, data, network, numberReader) {
    Object.assign(this, { root, data, network, numberReader, say: sayer(data.sentences) });
    this.readOut = data.readOut && new ReadOut(data.readOut);
    root.replaceChildren();
    root.className = network.readsNumbers ? "sm-page wide" : "sm-page";
    this.heading = element("h1", "", root);
    const [side, top, samples, stage] = ["sm-side", "sm-top", "sm-samples", "sm-stage"].map((name) => element("div", name, root));
    this.addPad(side);
    this.addStage(top, stage);
    const examples = this.addExamples(samples);
    this.addFooter(element("footer", "", root));
    matchMedia("(prefers-color-scheme: dark)").onchange = () => this.player.measure();
    if (examples.length) examples[Math.max(data.examples.findIndex(({ isFirst }) => isFirst), 0)].click();
    else this.take({ problem: "no_ink" });
  }

  addPad(parent) {
    this.pad = new Pad(element("div", "", parent), null, (ink) => this.showPad({ ink, cover: null }));
    this.showPad({ ink: { edit: "", paths: [], cleared: [] }, covering: "An example" });
    addEventListener("sm-ink", ({ detail }) => this.follow(detail));
  }

  showPad(changes) {
    this.pad.update({ ...this.data.pad, ...this.pad.data, ...changes });
  }

  addStage(top, stage) {
    this.verdict = new Verdict(element("div", "", top));
    const views = Object.entries(this.data.views).map(([name, { title }]) => [name, title]);
    this.viewChoice = choice(top, "View", views, this.view, (view) => ((this.view = view), this.show()));
    this.words = element("p", "sm-words", stage);
    this.controls = Object.fromEntries(views.map(([name]) => [name, element("div", "sm-controls", stage)]));
    this.cell = new CellControls(this.network, this.data.gates, this.controls.cell, () => this.show());
    this.writer = this.data.writer && new Writer(this.network, this.data.writer, this.controls.reading, () => this.show());
    this.player = new Player(element("div", "", stage), (picked) => {
      if (this.view === "cell") this.cell.unit = picked;
      else this.writer.followed = picked;
      this.show();
    });
  }

  addExamples(parent) {
    if (this.data.examples.length) element("p", "", parent, "Or take an example:");
    return this.data.examples.map(({ pixels, height, label }) => {
      const image = split(Float32Array.from(unpack(pixels, Uint8Array), (value) => value / 255), height);
      const cover = bitmap(join(image), image[0].length, inkColour).toDataURL();
      const button = element("button", "", parent);
      Object.assign(element("img", "", button), { src: cover, alt: `An example of ${label}` });
      button.onclick = () => {
        this.showPad({ cover });
        this.take({ image, origin: `An example from the test set, labelled ${label}` });
      };
      return button;
    });
  }

  addFooter(footer) {
    element("p", "", footer, `${this.data.about} It runs in this page, and sends nothing anywhere. Made with seqmnist.`);
    if (!this.data.creditsMnist) return;
    const credit = element("p", "", footer, MNIST);
    Object.assign(element("a", "", credit, "CC BY-SA 3.0"), { href: LICENCE, target: "_blank", rel: "noreferrer" });
    credit.append(".");
  }

  // Doubt and the hand-over of a number wait for pen-up.
  follow(ink) {
    if (!ink || (ink.isDown && !(this.data.followsThePen && this.pace.allows(ink)))) return;
    const reader = ink.isDown && this.inHand.handedOver ? this.numberReader : this.network;
    const prepared = prepare(strokesOf(ink.paths, ink.sheet), TAP_SIZE, reader);
    const inHand = { ...prepared, origin: this.say("drawn"), isDrawn: true, isDown: ink.isDown, isLive: this.data.followsThePen };
    if (prepared.image && reader !== this.network) inHand.handedOver = readImage(reader, prepared.image);
    else if (prepared.image && this.numberReader && !ink.isDown) {
      Object.assign(inHand, judge(this.numberReader, prepared.line(), readImage(this.network, prepared.image).confidence));
    }
    this.pace.timed(() => this.take(inHand));
    if (inHand.isLive && !ink.isDown) this.show(); // as it stays, no longer following the pen
  }

  take(inHand) {
    this.inHand = inHand;
    this.show(inHand.isLive);
  }

  frame(view) {
    this.framed = view;
    this.words.replaceChildren();
    rich(this.words, this.data.views[view].words);
    for (const [name, controls] of Object.entries(this.controls)) controls.hidden = name !== view;
  }

  show(isLive = false) {
    const { image, problem, handedOver } = this.inHand;
    const view = handedOver ? "reading" : this.view;
    if (view !== this.framed) this.frame(view);
    this.viewChoice.hidden = Boolean(handedOver);
    write(this.heading, (handedOver ? this.data.judge : this.data).headline);

    const free = handedOver ?? this.writer?.write(image) ?? (image && readImage(this.network, image));
    const shown = free || readImage(this.network, BLANK);
    const reading = view === "cell" ? this.inTheCell(shown) : { ...shown, readOut: this.readOut };
    const scene = handedOver ? this.data.judge.scene : this.data.views[view].scenes[view === "cell" ? this.cell.layer : 0];
    this.player.update({ ...refilled(scene, reading, reading.more), reading: free?.image ?? null, isLive, embedding: { row: null } });
    const nothing = () => ({ answer: "", headline: this.say(problem, this.data.pad), details: this.data.hints });
    this.verdict.show(free ? this.answerFor(reading, free) : nothing(), Boolean(this.inHand.isDown));
  }

  inTheCell(free) {
    const { change, held } = this.cell;
    const unit = this.cell.unitFor(free.image === BLANK ? null : free);
    if (!change) return { ...free, unit };
    const changed = this.writer ? { trace: this.network.read(free.trace.rows, held) } : readImage(this.network, free.image, held);
    return { ...free, ...changed, rest: free.rest, unit, change };
  }

  answerFor(reading, free) {
    const { say, inHand } = this;
    if (this.writer) {
      const headline = say(reading.cut ? "finished" : "wrote", { whose: inHand.isDrawn ? "your digit" : "this example" });
      const hint = inHand.image ? "Choose an ending, to follow it row by row." : "Draw a digit, for it to finish.";
      return { answer: "✎", headline, details: [say("by_chance"), hint] };
    }
    if (inHand.isDown) return provisional(reading);
    const answer = (reading.number ? numberAnswer : classAnswer)(say, reading, { ...inHand, line: this.data.line });
    const last = reading.change ? `That is with ${reading.change}. Untouched, it says ${free.label}.` : `${inHand.origin}.`;
    return { ...answer, details: [...answer.details, last] };
  }
}

export default async function page(root, data) {
  new Page(root, data, await Network.of(data.network), data.judge && (await Network.of(data.judge.network)));
}
