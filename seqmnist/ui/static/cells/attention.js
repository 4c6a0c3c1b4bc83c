import { SCAN, Surface, bitmap, element, inkColour, percent, unpack } from "../dom.js";
import { Tape } from "../tape.js";
import { add, join, range, ranking, relu, softmax, split, sum, times, weigh } from "../network/vectors.js";

const LISTED = [[1, 64], [2, 126], [3, 188]]; // each row's rank, and its place on the sheet
const EPSILON = 1e-3; // as in Keras's LayerNormalization
const SUM = [266, 126];
const FULL_BAR = 0.25; // the least share that fills the width

const rowLabel = (rank, word) => (value) => (value(`row_${rank}`) ? `${word} ${value(`row_${rank}`)}` : "None yet");

function normalised(signal) {
  const mean = sum(signal) / signal.length;
  const centred = signal.map((value) => value - mean);
  const spread = Math.sqrt(sum(times(centred, centred)) / signal.length + EPSILON);
  return centred.map((value) => value / spread);
}

// It carries no state, and looks back at all the `earlier` rows' steps.
export function step({ settings: { heads, length } }, weights, row, _, earlier) {
  const stream = weights.embedding ? add(weigh(row, weights.embedding), weights.position[earlier.length]) : row;
  const seen = normalised(stream);
  const [queries, keys, values] = [weights.query, weights.key, weights.value].map((matrix) => weigh(seen, matrix));
  const offered = [...earlier, { keys, values }];
  const size = keys.length / heads;
  const partOf = (vector, head) => vector.slice(head * size, (head + 1) * size);
  const matches = range(heads).map((head) => offered.map((one) => sum(times(partOf(queries, head), partOf(one.keys, head)))));
  const shares = split(new Float32Array(heads * length), heads); // later rows get none
  shares.forEach((own, head) => own.set(softmax(matches[head].map((match) => match / Math.sqrt(size)))));
  const gathered = join(shares.map((own, head) => weigh(own, offered.map((one) => partOf(one.values, head)))));
  const mixed = weigh(gathered, weights.mix);
  const wide = add(weigh(normalised(add(stream, mixed)), weights.widen), weights.widen_bias);
  const refined = add(weigh(relu(wide), weights.narrow), weights.narrow_bias);
  return { stream, keys, matches, shares: join(shares), values, gathered, mixed, refined, hidden: add(stream, mixed, refined) };
}

// The rows that the unit's head looks at most are numbered from 1, by their share.
export function unitValues({ heads }, steps, row, unit) {
  const now = steps[row];
  const size = now.values.length / heads;
  const [head, root] = [Math.floor(unit / size), Math.sqrt(size)];
  const [matches, shares] = [now.matches[head], split(now.shares, heads)[head]];
  const ranked = ranking(shares);
  const valueOf = (other) => (other <= row ? steps[other].values[unit] : 0);
  const terms = ranked.map((other) => shares[other] * valueOf(other));
  const found = Object.fromEntries(["stream", "gathered", "mixed", "refined", "hidden"].map((name) => [name, now[name][unit]]));
  for (const [rank] of LISTED) {
    const other = ranked[rank - 1];
    const own = { row: other <= row ? other + 1 : 0, share: shares[other], value: valueOf(other), term: terms[rank - 1] };
    for (const [name, value] of Object.entries(own)) found[`${name}_${rank}`] = value;
  }
  const [product, total] = [matches[ranked[0]], sum(matches.map((match) => Math.exp(match / root)))];
  return { ...found, product, root, match: product / root, total, others: sum(terms.slice(LISTED.length)) };
}

export const circuit = (input, { word }) => ({
  shares: LISTED.map(([rank]) => `share_${rank}`),
  headings: [[45, 24, "Share"], [181, 24, "Value"]],
  boxes: [
    ...LISTED.flatMap(([rank, y]) => [
      [45, y, rowLabel(rank, word), `share_${rank}`],
      [181, y, rowLabel(rank, word), `value_${rank}`],
    ]),
    [181, 250, "All others", "others"],
    [346, 126, "Gathered", "gathered"],
    [346, 204, "Mixed", "mixed"],
    [428, 34, input, "stream"],
    [514, 134, "Refinement", "refined"],
    [514, 272, "Output", "hidden"],
  ],
  signs: [...LISTED.map(([, y]) => [113, y, "×"]), [...SUM, "+"], [428, 204, "+"], [514, 204, "+"]],
  wires: [
    ["term_1", [225, 64, 266, 64, 266, 112]],
    ["term_2", [225, 126, 252, 126]],
    ["term_3", [225, 188, 261, 188, 261, 140]],
    ["others", [225, 250, 272, 250, 272, 140]],
    ["gathered", [280, 126, 302, 126]],
    [null, [346, 148, 346, 182]],
    ["mixed", [390, 204, 414, 204]],
    ["stream", [428, 56, 428, 190]],
    [null, [442, 204, 500, 204]],
    [null, [458, 204, 458, 86, 514, 86, 514, 112]],
    ["refined", [514, 156, 514, 190]],
    ["hidden", [514, 218, 514, 250]],
  ],
});

// A bar on each row read so far, as long as its share of the current row's attention.
// That is the mean of all heads, or the head of the marked unit. Beneath, each head has a strip.
export class OwnTape extends Tape {
  constructor(spec, parent, player) {
    super(spec, parent, player);
    const [{ heads, units }, rows] = [spec.settings, unpack(spec.rows)];
    this.ink = bitmap(rows, rows.length / spec.length, inkColour);
    const marked = Math.floor(spec.marked / Math.ceil(units / heads));
    this.heads = spec.marked === undefined ? [...Array(heads).keys()] : [marked];
    if (this.heads.length < heads) this.caption.textContent = `Where head ${marked + 1} looks`;
    this.now = new Surface("sm-heads", null, "Where each head looks");
    this.foot.before(this.now.canvas);
    this.surfaces.push(this.now);
    this.foot.prepend(element("span", "", null, `Each head, first ${player.data.word.toLowerCase()} at the left`));
    player.hover(this.history.canvas, (event) => this.named(this.history.cell(event, 1, spec.length)[1], this.heads));
    player.hover(this.now.canvas, (event) => {
      const [row, head] = this.now.cell(event, spec.length, heads);
      return this.named(row, [head]);
    });
  }

  take(spec) {
    bitmap(unpack(spec.rows), this.ink.width, inkColour, this.ink);
    return super.take(spec);
  }

  share(row, heads) {
    const at = (head) => this.values[this.row * this.spec.columns + head * this.spec.length + row];
    return heads.reduce((sum, head) => sum + at(head), 0) / heads.length;
  }

  named(row, heads) {
    if (row > this.row) return null;
    const whose = heads.length > 1 ? "the attention" : `head ${heads[0] + 1}'s attention`;
    return `${this.player.data.word} ${row + 1} gets ${percent(this.share(row, heads))} of ${whose}`;
  }

  drawHistory(pen, width, height, rowHeight) {
    const shares = Array.from({ length: this.row + 1 }, (_, row) => this.share(row, this.heads));
    const most = Math.max(...shares);
    pen.globalAlpha = 0.4;
    pen.drawImage(this.ink, 0, 0, this.ink.width, shares.length, 0, 0, width, shares.length * rowHeight);
    pen.globalAlpha = 0.85;
    pen.fillStyle = SCAN;
    shares.forEach((share, row) => {
      pen.fillRect(0, row * rowHeight + 0.5, (width * share) / Math.max(most, FULL_BAR), Math.max(rowHeight - 1, 1));
    });
    this.label.textContent = `Most at ${this.player.data.word.toLowerCase()} ${shares.indexOf(most) + 1}: ${percent(most)}`;
  }

  draw(row) {
    super.draw(row);
    const [pen, { width, height }] = [this.now.clear(), this.now];
    const [{ length, settings }, { panel, text }] = [this.spec, this.player.theme];
    const [cell, line] = [width / length, height / settings.heads];
    for (let head = 0; head < settings.heads; head++) {
      Object.assign(pen, { globalAlpha: 1, fillStyle: panel, strokeStyle: text }).fillRect(0, head * line, width, line - 1);
      if (this.heads.length === 1 && this.heads[0] === head) pen.strokeRect(0.5, head * line + 0.5, width - 1, line - 2);
      pen.fillStyle = SCAN;
      for (let row = 0; row <= this.row; row++) {
        pen.globalAlpha = Math.min(this.share(row, [head]) / FULL_BAR, 1);
        pen.fillRect(row * cell, head * line, cell, line - 1);
      }
    }
  }
}
