// What the tests ask of the app's modules. Questions and answers are JSON, which crosses fastest.
import { strokesOf } from "./ink/canvas.js";
import { prepare } from "./ink/strokes.js";
import { judge } from "./network/judge.js";
import { Network } from "./network/network.js";
import { ReadOut } from "./network/read-out.js";
import { readImage } from "./network/reading.js";
import { unitValues } from "./network/units.js";

const asLists = (_, value) => (ArrayBuffer.isView(value) ? [...value] : value);
const asRows = (lists) => lists.map((row) => Float32Array.from(row));

function offer(name, work) {
  window[name] = async (question) => JSON.stringify(await work(JSON.parse(question)), asLists);
}

offer("readRows", async ({ network, image, held, unit, readOut }) => {
  const reader = await Network.of(network);
  const { trace, rest } = readImage(reader, asRows(image), held);
  const found = readOut && new ReadOut(readOut).foundIn(trace);
  return {
    probabilities: trace.probabilities,
    rest,
    units: trace.layers.map((_, layer) => unitValues(reader, trace, layer, unit)),
    pictures: found && trace.rows.map((_, row) => found.pictureAt(row)),
  };
});

offer("preparePaths", ({ drawings, sheet, look }) =>
  drawings.map((paths) => {
    const { problem, image, line } = prepare(strokesOf(paths, sheet), 10, { look });
    return { problem, image, line: line?.() };
  }),
);

offer("readStrokes", async ({ network, numberReader, drawings }) => {
  const [reader, judging] = [await Network.of(network), numberReader && (await Network.of(numberReader))];
  return drawings.map((strokes) => {
    const { image, line } = prepare(strokes, 0, reader);
    if (!image) return null;
    const { label, confidence } = readImage(reader, image);
    const { doubted, handedOver } = judging ? judge(judging, line(), confidence) : {};
    return { label, confidence, doubted, isNumber: Boolean(handedOver) };
  });
});
