// Runs one case. The same code serves a Node process and a page.
/** @import { Case, Contender, Context, Kind, Measured, NativeWork } from "../types.js" */
/** @import { Settings, TimedCase, Timing, Work } from "../types.js" */
import { CASES } from "../cases/index.js";

const FULL = { warmUpMs: 80, sampleMs: 12, rounds: 11, budgetMs: 300 };
// Code that runs once a call takes tens of thousands of calls to be compiled.
const PER_CALL = { ...FULL, warmUpMs: 400 };
const TINY = { warmUpMs: 0, sampleMs: 0, rounds: 2, budgetMs: 0 };
const FEWEST_ROUNDS = 3;
// A call as slow as this gets one round. A peer is far behind by then, so its limit is lower.
const SLOW_MS = { peer: 400, binrank: 3000 };

/**
 * @typedef {object} Runner
 * @property {string} name
 * @property {Kind} kind
 * @property {number} count
 * @property {boolean} [detaches]
 * @property {number} [first]  Nanoseconds for each element of its first call.
 * @property {(calls: number) => Promise<number>} time  Milliseconds for that many calls.
 * @property {() => Promise<void>} verify
 */

/**
 * @param {Contender} contender
 * @param {number} count
 * @returns {Runner}
 */
function localRunner({ name, kind, run, check, count: ownCount, detaches }, count) {
  /** @type {unknown} */
  let answer;
  return {
    name,
    kind,
    detaches,
    count: ownCount ?? count,
    async time(calls) {
      const start = performance.now();
      for (let i = 0; i < calls; i++) {
        answer = run();
        if (answer instanceof Promise) answer = await answer;
      }
      return performance.now() - start;
    },
    verify: async () => check(answer),
  };
}

/**
 * Hands the work's own bytes to the Python process, which times its peers when asked.
 * @param {NativeWork} work
 * @param {number} count
 * @param {string} origin
 * @returns {Promise<Runner[]>}
 */
async function nativeRunners({ operation, arrays, parameters, check }, count, origin) {
  /** @param {object} request */
  const ask = async (request) => {
    const reply = await fetch(`${origin}/python`, {
      method: "POST",
      body: JSON.stringify(request),
    });
    if (!reply.ok) throw new Error(await reply.text());
    return reply.json();
  };
  /** @type {Record<string, string>} */
  const dtypes = {};
  for (const [name, array] of Object.entries(arrays)) {
    await fetch(`${origin}/scratch/${name}`, { method: "PUT", body: /** @type {any} */ (array) });
    dtypes[name] = array.constructor.name.replace("Array", "").toLowerCase();
  }
  /** @type {string[]} */
  const names = await ask({ command: "prepare", operation, dtypes, parameters });
  return names.map((name) => ({
    name,
    kind: "native",
    count,
    time: (calls) => ask({ command: "time", name, calls }),
    async verify() {
      await ask({ command: "save_answer", name });
      check(new Float64Array(await (await fetch(`${origin}/scratch/answer`)).arrayBuffer()));
    },
  }));
}

/**
 * Lets the compilers finish, and gives the milliseconds that a call then takes.
 * @param {Runner} runner
 * @param {number} warmUpMs
 */
async function warmUp(runner, warmUpMs) {
  let perCall = await runner.time(1);
  runner.first ??= (perCall * 1e6) / runner.count;
  for (let spent = 0, calls = 1; spent < warmUpMs && perCall < 2 * warmUpMs;) {
    const elapsed = await runner.time(calls);
    spent += elapsed;
    perCall = elapsed / calls;
    if (elapsed < warmUpMs / 8) calls *= 2;
  }
  return perCall;
}

/**
 * Contenders take turns, so that a slow spell of the machine falls on all of them.
 * @param {Runner[]} runners
 * @param {typeof FULL} plan
 * @returns {Promise<Timing[]>}
 */
async function timeInRounds(runners, { warmUpMs, sampleMs, rounds, budgetMs }) {
  const entries = [];
  for (const runner of runners) {
    const perCall = Math.max(await warmUp(runner, warmUpMs), 1e-3);
    const calls = Math.max(1, Math.ceil(sampleMs / perCall));
    const isPeer = runner.kind === "js" || runner.kind === "native";
    const fewest = perCall > SLOW_MS[isPeer ? "peer" : "binrank"] ? 1 : FEWEST_ROUNDS;
    const turns = Math.max(fewest, Math.min(rounds, budgetMs / (calls * perCall)));
    entries.push({ runner, calls, turns, samples: /** @type {number[]} */ ([]) });
  }
  for (let round = 0; round < rounds; round++) {
    for (const { runner, calls, turns, samples } of entries) {
      if (samples.length >= ((round + 1) * Math.floor(turns)) / rounds) continue;
      // One untimed call brings a quick contender's data back into the cache.
      if (calls > 1) await runner.time(1);
      samples.push(((await runner.time(calls)) * 1e6) / calls / runner.count);
    }
  }
  return entries.map(({ runner: { name, kind, first }, samples }) => ({
    name,
    kind,
    samples,
    first,
  }));
}

/**
 * Times some peers in turn with binrank, whose samples each of them carries.
 * @param {Runner} subject
 * @param {Runner[]} peers
 * @param {typeof FULL} plan
 * @returns {Promise<Timing[]>}
 */
async function timeBeside(subject, peers, plan) {
  if (peers.length === 0) return [];
  const [own, ...timings] = await timeInRounds([subject, ...peers], plan);
  return timings.map((timing) => ({ ...timing, beside: own }));
}

/**
 * @param {Runner} subject
 * @param {Timing[][]} groups
 * @returns {Timing}
 */
function pooled({ name, kind, first }, ...groups) {
  return { name, kind, first, samples: groups.flatMap((group) => group[0]?.beside?.samples ?? []) };
}

/**
 * These peers are timed first. Once any buffer is detached, as fetch and wasm libraries do, V8 adds a
 * check to every typed-array access, which would slow their loops by about half.
 * @param {Runner} runner
 */
const isPlainJavaScript = ({ kind, detaches }) => kind === "js" && !detaches;

/**
 * @param {Case[]} cases
 * @param {string} name
 */
const caseNamed = (cases, name) =>
  /** @type {TimedCase} */ (cases.find((entry) => entry.name === name));

/**
 * The same call to an earlier commit, or the reason why that commit cannot answer it.
 * @param {string} name
 * @param {Context} context
 * @returns {Promise<{ runner?: Runner, omitted?: string, work?: Work }>}
 */
async function earlierRunner(name, context) {
  if (!context.earlier) return {};
  const { setup } = caseNamed((await import(context.earlier.cases)).CASES, name);
  let work;
  try {
    work = await setup({ ...context, alone: true });
    const label = { name: context.earlier.name, kind: /** @type {Kind} */ ("earlier") };
    const runner = localRunner({ ...work.contenders[0], ...label }, work.count);
    await runner.time(1);
    await runner.verify();
    return { runner, work };
  } catch (error) {
    return { omitted: /** @type {Error} */ (error).message, work };
  }
}

/**
 * @param {string} name
 * @param {Settings} settings
 * @returns {Promise<Measured>}
 */
export async function measure(name, settings) {
  const { setup, per } = caseNamed(CASES, name);
  /** @param {number} length */
  const size = (length) => (settings.tiny ? Math.min(length, 2 ** 14) : length);
  const work = await setup({ ...settings, size });
  let earlier;
  try {
    const plan = settings.tiny ? TINY : per === "call" ? PER_CALL : FULL;
    const local = work.contenders
      .filter(({ kind }) => !(settings.alone && kind === "js"))
      .map((contender) => localRunner(contender, work.count));
    const early = await timeBeside(local[0], local.filter(isPlainJavaScript), plan);
    const { native, count } = work;
    const remote =
      native && settings.native ? await nativeRunners(native, count, settings.origin) : [];
    const runners = [...local, ...remote];
    const others = runners.slice(1).filter((runner) => !isPlainJavaScript(runner));
    earlier = await earlierRunner(name, { ...settings, size });
    if (earlier.runner) {
      others.unshift(earlier.runner);
      // It catches up on the practice that binrank has had.
      if (early.length > 0) await timeInRounds([earlier.runner], plan);
    }
    const late = await timeBeside(local[0], others, plan);
    const [own] =
      early.length + late.length > 0
        ? [pooled(local[0], early, late)]
        : await timeInRounds([local[0]], plan);
    for (const runner of runners) {
      await runner.verify().catch((error) => {
        throw new Error(`wrong answer from ${runner.name}: ${error.message}`);
      });
    }
    return { timings: [own, ...early, ...late], omitted: earlier.omitted };
  } finally {
    await work.close?.();
    await earlier?.work?.close?.();
  }
}
