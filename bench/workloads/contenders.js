/** @import { Contender, Kind, Work } from "../types.js" */
import { expectValues } from "./checks.js";

/**
 * @param {Kind} kind
 * @returns {(name: string, run: Contender["run"], check: Contender["check"]) => Contender}
 */
const ofKind = (kind) => (name, run, check) => ({ name, kind, run, check });

export const peer = ofKind("js");
export const baseline = ofKind("baseline");

/**
 * @param {Contender["run"]} run
 * @param {Contender["check"]} check
 */
export const subject = (run, check) => ofKind("subject")("binrank", run, check);

/**
 * Two ways to the same numbers, each of which is checked against the second.
 * @param {number} count
 * @param {Contender["run"]} run
 * @param {Contender["run"]} loop
 * @param {(answer: any) => ArrayLike<number | string>} [numbersOf]
 * @param {number} [tolerance]
 * @returns {Work}
 */
export function againstLoop(count, run, loop, numbersOf = (answer) => answer, tolerance = 0) {
  /** @param {unknown} answer */
  const check = (answer) => expectValues(numbersOf(answer), numbersOf(loop()), tolerance);
  return { count, contenders: [subject(run, check), peer("loop", loop, check)] };
}

/**
 * Adds binrank's call from another piece of work, to be timed in the same rounds.
 * @param {Work} work
 * @param {string} name
 * @param {Work} other
 * @returns {Work}
 */
export function withBaseline(work, name, { contenders: [{ run, check }], count }) {
  return { ...work, contenders: [...work.contenders, { ...baseline(name, run, check), count }] };
}

/**
 * @param {Work} work
 * @returns {Work}
 */
export const withoutPeers = ({ count, contenders }) => ({ count, contenders: [contenders[0]] });

/** @type {(work: Work) => Work} For work at which JavaScript is too slow to be worth timing. */
export const onlyNative = (work) => ({ ...withoutPeers(work), native: work.native });

/** @type {(work: Work) => Work} */
export const withoutNative = ({ count, contenders }) => ({ count, contenders });

/**
 * Times many small calls as one. Their data differ, so that the processor cannot learn the branches.
 * @param {Work[]} works
 * @returns {Work}
 */
export function inTurn(works) {
  const contenders = works[0].contenders.map(({ name, kind }, index) => {
    const calls = works.map((work) => work.contenders[index]);
    return ofKind(kind)(
      name,
      () => calls.map((call) => call.run()),
      (answers) => calls.forEach((call, i) => call.check(answers[i])),
    );
  });
  return { count: works.length, contenders };
}
