// Never a wrong answer: bad arguments, bad rows, bad messages, changes and aborts.
import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { checksum } from "../../../js/parallel/partitions/messages.js";
import { partitioned, scanPartition } from "../../../js/partitions.js";
import { currentInstance } from "../../../js/core/instance.js";
import { refusal } from "../../support/compare.js";
import { times } from "../../support/random.js";
import { here, scanHere } from "./support/here.js";

const rows = (seed) => ({
  values: times(300, (i) => Math.sin(seed + i)),
  groups: times(300, (i) => "abc"[i % 3]),
});
const PARTITIONS = times(3, (seed) => [rows(seed)]);

const CALLS = {
  quantile: (data) => data.quantile([0.1, 0.5]),
  quantileBy: (data) => data.quantileBy(0.5),
  histogram: (data) => data.histogram({ bins: "fd", range: [-0.5, 0.5] }),
  extent: (data) => data.extent(),
};

/** Partition 1's scan in one round is `meddle`. */
function meddled(round, meddle, partitions = PARTITIONS) {
  let scans = 0;
  return partitioned(partitions, (chunks, request) =>
    chunks === partitions[1] && ++scans === round
      ? meddle(request, chunks)
      : scanHere(chunks, request),
  );
}

async function roundsOf(call, partitions = PARTITIONS) {
  let scans = 0;
  await call(partitioned(partitions, (chunks, request) => (scans++, scanHere(chunks, request))));
  return scans / partitions.length;
}

test("bad arguments are refused before any scan", async () => {
  assert.throws(() => partitioned("a", scanHere), refusal(TypeError, "partitioned", /an array/));
  assert.throws(() => partitioned([]), refusal(TypeError, "partitioned", /scan is undefined/));
  assert.throws(
    () => here([], { concurrency: 0 }),
    refusal(RangeError, "partitioned", /concurrency/),
  );
  const data = partitioned([1], () => assert.fail("scanned"));
  await assert.rejects(data.quantile(50), refusal(RangeError, "quantile", /q is 50/));
  await assert.rejects(data.median({ axis: 0 }), refusal(TypeError, "median", /"axis"/));
  await assert.rejects(data.extent({ onProgress: 1 }), refusal(TypeError, "extent", /onProgress/));
  await assert.rejects(data.extent({ signal: {} }), refusal(TypeError, "extent", /signal/));
  await assert.rejects(data.histogram({ bins: [2, 1] }), refusal(RangeError, "histogram"));
  await assert.rejects(
    data.median({ signal: AbortSignal.abort("no") }),
    (reason) => reason === "no",
  );
  await assert.rejects(scanPartition({}, []), refusal(TypeError, "scanPartition", /request/));
});

test("bad rows are refused, by partition, chunk and element", async () => {
  const long = new Float32Array(70_001).fill(NaN, 70_000);
  const weighted = { values: [1], weights: [1] };
  for (const [chunks, method, argument, Class, says] of [
    [Float64Array.of(1), "median", {}, TypeError, /chunks is a Float64Array/],
    [[[1], long], "median", { missing: "throw" }, RangeError, /chunks\[1\]\[70000\] is missing/],
    [[[null]], "extent", { missing: "throw" }, RangeError, /chunks\[0\]\[0\] is missing/],
    [[{ values: [1, "2"] }], "extent", {}, TypeError, /chunks\[0\].values\[1\] is the string/],
    [[{ values: [1], weight: [1] }], "median", {}, TypeError, /unknown option "weight"/],
    [[{ values: [1], mask: [] }], "median", {}, RangeError, /mask has 0 entries/],
    [[[1], [1n]], "median", {}, TypeError, /chunks\[1\] is int64, but others are float64/],
    [[[1n]], "extent", {}, TypeError, /partition 1 is int64, but others are float64/],
    [[{ values: [1], weights: [-1] }], "median", {}, RangeError, /chunks\[0\].weights\[0\] is -1/],
    [[weighted], "histogram", {}, TypeError, /partition 1 has weights, unlike others/],
    [[weighted], "histogram", { bins: "fd" }, TypeError, /cannot take weights/],
    [[[1]], "quantileBy", 0.5, TypeError, /must be { values, groups }/],
    [
      [{ values: [1], groups: [1] }],
      "quantileBy",
      0.5,
      TypeError,
      /numbers, but others are strings/,
    ],
  ]) {
    const pending = here([PARTITIONS[0], chunks], { concurrency: 1 })[method](argument);
    await assert.rejects(pending, refusal(Class, method, says));
    await assert.rejects(pending, /partition 1\b/);
  }
});

test("quantileBy refuses more than 65,536 groups times quantiles in its first round", async () => {
  const chunk = (from, length) => ({
    values: new Uint8Array(length),
    groups: times(length, (i) => from + i),
  });
  const q = times(16, (i) => i / 16);
  assert.equal((await here([[chunk(0, 4096)], [chunk(0, 9)]]).quantileBy(q)).size, 4096);
  for (const partitions of [
    [[], [chunk(0, 4097)]],
    [[chunk(0, 4096)], [chunk(4096, 1)]],
  ]) {
    const onProgress = ({ round }) => assert.equal(round, 1);
    const pending = here(partitions, { concurrency: 1 }).quantileBy(q, { onProgress });
    await assert.rejects(
      pending,
      refusal(RangeError, "quantileBy", /partition 1.* more than 4096 groups/),
    );
  }
});

for (const name of ["quantile", "quantileBy", "histogram"]) {
  test(`${name} names a partition that differs in any one round`, async () => {
    const [{ values, groups }] = PARTITIONS[1];
    const changes = [
      [{ values: values.with(2, 0.99), groups }],
      [{ values: values.with(2, null), groups }],
      [...PARTITIONS[1], { values: [7], groups: ["a"] }],
      [],
    ];
    if (name === "quantileBy") changes.push([{ values, groups: groups.with(0, "new") }]);
    for (let round = await roundsOf(CALLS[name]); round > 0; round--) {
      for (const chunks of changes) {
        const pending = CALLS[name](meddled(round, (request) => scanHere(chunks, request)));
        await assert.rejects(pending, refusal(RangeError, name, /partition 1 changed/));
      }
    }
  });
}

test("a row that moves to another group is a change, and so are new weights or a new type", async () => {
  const [{ values, groups }] = PARTITIONS[1];
  const changed = (round, chunk) => meddled(round, (request) => scanHere([chunk], request));
  await assert.rejects(
    changed(3, { values, groups: groups.with(0, "b") }).quantileBy(0.5),
    /1 changed/,
  );
  // Two rows swap their groups for good after the round that lists the keys.
  let scans = 0;
  const swapping = (_, request) =>
    scanHere([{ values: [1, 2], groups: scans++ ? ["a", "b"] : ["b", "a"] }], request);
  await assert.rejects(partitioned([0], swapping).quantileBy(0.5), /0 changed/);
  await assert.rejects(changed(2, { values, weights: values }).histogram(), /1 changed/);
  await assert.rejects(changed(2, [5n]).histogram(), /1 changed/);
});

test("the same rows in another order, type or chunks are no change", async () => {
  const partitions = [[[0.5]], [Int16Array.of(1, 2, 3, 4)]];
  const data = meddled(
    2,
    (request) => scanHere([[4, null], [null], [1, 3, 2]], request),
    partitions,
  );
  assert.equal(await data.median(), 2);
});

test("a reply to another request, or of another version, is refused", async () => {
  const replies = [];
  const recording = async (chunks, request) => {
    replies.push(await scanHere(chunks, request));
    return replies.at(-1);
  };
  await partitioned(PARTITIONS, recording, { concurrency: 1 }).median();
  const another = refusal(RangeError, "median", /partition 1 was made for another request/);
  await assert.rejects(meddled(1, () => replies[1]).median(), another);
  const mixedUp = (chunks, request) =>
    chunks === PARTITIONS[1] ? replies.at(-1) : recording(chunks, request);
  await assert.rejects(partitioned(PARTITIONS, mixedUp, { concurrency: 1 }).median(), another);
  await assert.rejects(meddled(1, (request) => request).median(), /reply for partition 1/);

  const later = (message) => message.replace(/\d+/, "99");
  const old = meddled(2, async (request, chunks) => later(await scanHere(chunks, request)));
  await assert.rejects(
    old.median(),
    refusal(RangeError, "median", /partition 1 .* another version/),
  );
  const young = meddled(2, (request, chunks) => scanHere(chunks, later(request)));
  await assert.rejects(young.median(), refusal(RangeError, "median", /request .* another version/));
  for (const junk of [undefined, 7, {}, ""]) {
    await assert.rejects(
      meddled(1, () => junk).median(),
      refusal(RangeError, "median", /partition 1/),
    );
  }
});

// FUZZ_RUNS=100000 node --test wasm_tests/parallel/partitions/refusals.test.js
const numRuns = Number(process.env.FUZZ_RUNS ?? 400);

const damages = fc.record({
  name: fc.constantFrom(...Object.keys(CALLS)),
  round: fc.nat(),
  toRequest: fc.boolean(),
  place: fc.noBias(fc.nat()),
  removed: fc.constantFrom(0, 1, 1, 1, 4, 50, Infinity),
  added: fc.oneof(
    fc.string({ maxLength: 1 }),
    fc.base64String({ maxLength: 4 }),
    fc.string({ unit: "binary" }),
  ),
});

function damage(text, { place, removed, added }) {
  const at = place % text.length;
  const damaged = text.slice(0, at) + added + text.slice(at + removed);
  return damaged === text ? text.slice(0, -1) : damaged;
}

/** Makes a call in which one message is altered, and gives the error, if any. */
async function errorWith({ name, round, toRequest }, alter) {
  const data = meddled(1 + (round % ROUNDS[name]), async (request, chunks) =>
    toRequest ? scanHere(chunks, alter(request)) : alter(await scanHere(chunks, request)),
  );
  const error = await CALLS[name](data).then(
    () => undefined,
    (thrown) => thrown,
  );
  assert.ok(currentInstance("test").capacity <= 2 ** 27, "the memory grew");
  return error;
}

const ROUNDS = {};
for (const [name, call] of Object.entries(CALLS)) ROUNDS[name] = await roundsOf(call);

test("a request or reply that is damaged anywhere is refused", () =>
  fc.assert(
    fc.asyncProperty(damages, async (how) => {
      const error = await errorWith(how, (message) => damage(message, how));
      refusal(RangeError, how.name, /partition 1\b.* (is damaged|another version)/)(error);
    }),
    { numRuns },
  ));

test("a message that is damaged under a right checksum makes no trap, and no large allocation", () =>
  fc.assert(
    fc.asyncProperty(damages, async (how) => {
      const error = await errorWith(how, (message) => {
        const json = damage(message.slice(message.indexOf("{")), how);
        return `${message.split(" ", 3).join(" ")} ${checksum(json)} ${json}`;
      });
      for (let each = error; each; each = each.cause) {
        assert.ok(each instanceof Error && !(each instanceof WebAssembly.RuntimeError), each.stack);
      }
    }),
    { numRuns },
  ));

test("a scan that fails rejects the call at once, and aborts the others", async () => {
  const cause = new Error("no such disk");
  const signals = [];
  const data = partitioned(
    times(100, (i) => i),
    (partition, _, { signal }) => {
      if (partition === 40) throw cause;
      signals.push(signal);
      return new Promise(() => {});
    },
  );
  await assert.rejects(data.median(), { message: /partition 40 failed: no such disk/, cause });
  assert.equal(signals.length, 63);
  assert.ok(signals.every((signal) => signal.aborted));
});

test("an aborted call lets its scans tidy up before it rejects", async () => {
  let tidied = 0;
  async function scan(_, request, { signal }) {
    await new Promise((resolve) => signal.addEventListener("abort", () => setTimeout(resolve, 5)));
    tidied++;
  }
  const controller = new AbortController();
  const pending = partitioned([0, 1], scan).median({ signal: controller.signal });
  controller.abort();
  await assert.rejects(pending, { name: "AbortError" });
  assert.equal(tidied, 2);
});

test("a scan's failure has a reason, whatever it throws", async () => {
  for (const [thrown, reason] of [
    [Object.assign(new AggregateError([]), { code: "ECONNREFUSED" }), /failed: ECONNREFUSED$/],
    ["no disk", /failed: no disk$/],
    [new Error(), /failed: an Error$/],
    [undefined, /failed: undefined$/],
  ]) {
    await assert.rejects(partitioned([0], () => Promise.reject(thrown)).median(), reason);
  }
});

test("an abort ends a call whose chunks never wait, and closes their sources", async () => {
  let closed = 0;
  function* endless() {
    try {
      for (;;) yield new Float64Array(1000);
    } finally {
      closed++;
    }
  }
  const signal = AbortSignal.timeout(30);
  await assert.rejects(here([endless(), endless()]).median({ signal }), { name: "TimeoutError" });
  await new Promise((resolve) => setTimeout(resolve, 50));
  assert.equal(closed, 2);
});

test("timers run in the middle of one long chunk", async () => {
  let [reads, readsAtTimer] = [0, 0];
  const values = new Proxy(new Array(2 ** 18).fill(1), {
    get: (array, key) => (reads++, array[key]),
  });
  function* chunks() {
    setTimeout(() => (readsAtTimer = reads));
    yield values;
  }
  await here([chunks()]).extent();
  assert.ok(readsAtTimer > 0 && readsAtTimer < reads, `${readsAtTimer} of ${reads}`);
});
