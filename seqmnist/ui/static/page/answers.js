// An answer in words, chosen as in scenes/answers.py, whose sentences these are.
import { most } from "../network/vectors.js";

function inWords(probability) {
  if (probability > 0.999) return "over 99.9%";
  return probability < 0.001 ? "under 0.1%" : `${(100 * probability).toFixed(1)}%`;
}

export const sayer = (sentences) => (name, parts) => sentences[name].replace(/{(\w+)}/g, (_, part) => parts[part]);

export function classAnswer(say, { network, trace, verdict, label, colour }, { line, doubted, isDrawn }) {
  const parts = {
    best: label,
    share: inWords(verdict.confidence),
    second: network.classes[verdict.runnerUp].name,
    second_share: inWords(verdict.runnerUpConfidence),
    row: verdict.settledRow,
    count: network.classes.length,
    line,
  };
  const isAfterInk = trace.rows.slice(0, verdict.settledRow).some((row) => most(row) > 0);
  let [headline, ...details] = verdict.isTorn ? ["torn", "shares"] : ["sure", isAfterInk ? "settled" : "settled_at_once", "next_best"];
  if (doubted) [headline, details] = ["no_digit", ["must_pick_a_digit"]];
  if (network.look === "pictures" && isDrawn) [headline, details] = ["no_picture", []];
  else if (network.look) details.push("must_pick");
  const detail = details.map((name) => say(name, parts)).join(" ");
  return { answer: label, colour, headline: say(headline, parts), details: detail ? [detail] : [] };
}

export function numberAnswer(say, { number }, { handedOver }) {
  const { digits, marks, text, confidence } = number;
  const details = handedOver ? [say("handed_over")] : [];
  let headline = "sure";
  if (!digits.length) headline = "no_digit";
  else if (number.mayBeNoDigit) {
    headline = "not_all_digits";
    if (marks.length > digits.length) details.push(say("other_marks"));
  } else if (number.unsure) {
    headline = "perhaps";
    const weakest = digits.reduce((a, b) => (b.confidence < a.confidence ? b : a));
    details.push(say("weakest", { place: digits.indexOf(weakest) + 1, best: weakest.best, share: inWords(weakest.confidence) }));
  }
  return { answer: text, headline: say(headline, { best: text, share: inWords(confidence) }), details };
}
