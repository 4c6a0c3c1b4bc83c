// All that is shown of one image: its trace, its answer, and the row to rest at.
import { numberOf } from "./number.js";
import { restingRow, verdictOf } from "./verdict.js";

export function readImage(network, image, held) {
  const trace = network.read(network.sequenceOf(image), held);
  if (network.readsNumbers) {
    const number = numberOf(trace.probabilities);
    const rest = number.digits.at(-1)?.column ?? trace.rows.length - 1;
    return { network, image, trace, number, rest, label: number.text, confidence: number.confidence };
  }
  const verdict = verdictOf(trace.probabilities);
  const { name, colour } = network.classes[verdict.best];
  return { network, image, trace, verdict, rest: restingRow(trace, network.order.length), label: name, colour, confidence: verdict.confidence };
}
