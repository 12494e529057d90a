import Papa from "papaparse";
import { isValue, readCell } from "./cell.js";

/**
 * @template [Cell=unknown]
 * @typedef {{ line: number, cells: Cell[], isPadded?: boolean }} Row A row of a text or a sheet.
 *   Lines count from 1. In a padded one, spaces at a cell's ends are not part of it.
 */

/** A quote that is still open after so many lines is a stray one. */
const LONGEST_CELL_LINES = 10_000;
const BLOCK_CHARACTERS = 2 ** 14;
const BLOCKS_PER_PROGRESS = 128;
/** Between spaced columns, past any quotes. NumPy's savetxt starts its header with "# ". */
const SPARE_SPACES = /("[^"\n]*")|^#? +| (?= |$)/gm;
/** A cell's first quote with a space on either side, or its last quote with a space before it. */
const SPACE_BY_QUOTE =
  /"(?:(?<=(?:^|[\t,;|])")[^\S\n]|(?<=[^\S\n]") *(?:$|[\t,;|])|(?<=(?:^|[\t,;|]) +"))/m;
/** As web servers write it. */
const BRACKETED_TIME = /\[(\d\d\/\w{3}\/[\d:]{13} [-+]\d{4})\]/g;

/**
 * Splits text into rows of cells. Where a block's lines are not simply its rows, Papa Parse is
 * given one row at a time, so that a quote which never closes, or closes rows later by chance,
 * cannot swallow the rows after it.
 * @param {string} text Lines end in "\n". @param {string} separator
 * @param {object} [options]
 * @param {boolean} [options.trustsQuotes] Even around what look like rows.
 * @param {(line: number) => void} [options.onStrayQuote]
 * @param {import("./dataset.js").OnProgress} [options.onProgress]
 * @returns {Generator<Row<string>>}
 */
export function* splitRows(text, separator, { trustsQuotes, onStrayQuote, onProgress } = {}) {
  const dialect = { delimiter: separator, newline: /** @type {const} */ ("\n"), fastMode: false };
  // A quote inside quotes is doubled, or else follows a backslash.
  const parsers = ['"', "\\"].map((escapeChar) => new Papa.Parser({ ...dialect, escapeChar }));
  const lineEnd = (/** @type {number} */ from) => text.indexOf("\n", from) + 1 || text.length;
  const unpadded = unpadder(separator);
  let [position, line, width] = [0, 1, 0];

  /** @param {Papa.Parser} parser @param {string} lines @returns {string[][] | undefined} The rows that end. */
  function parse(parser, lines, keepsPadding = false) {
    const ended = lines.endsWith("\n") ? lines : `${lines}\n`;
    const { data, errors } = parser.parse(keepsPadding ? ended : unpadded(ended), 0, true);
    return errors.length === 0 ? data : undefined;
  }

  /** @returns {{ cells: string[], end: number }} */
  function nextRow() {
    const end = lineEnd(position);
    const first = text.slice(position, end);
    // Both parsers can read "a \", b", but only one gives it the width of the row above.
    const readings = parsers.flatMap((parser) => parse(parser, first) ?? []);
    const whole = readings.find((cells) => cells.length === width) ?? readings[0];
    if (whole) return { cells: whole, end };
    for (const parser of parsers.filter((each) => parse(each, first))) {
      let last = end;
      for (let i = 0, isOpen = true; isOpen && i < LONGEST_CELL_LINES && last < text.length; i++) {
        const next = text.slice(last, (last = lineEnd(last)));
        isOpen = !next.includes('"') || parse(parser, `" ${next}`)?.length === 0;
      }
      const lines = text.slice(position, last);
      const [cells] = parse(parser, lines) ?? [];
      if (!cells) continue;
      if (!areRows(lines, separator, width)) return { cells, end: last };
      onStrayQuote?.(line);
      if (trustsQuotes) return { cells, end: last };
    }
    onStrayQuote?.(line);
    const cells = unpadded(first).replace("\n", "").split(separator);
    return { cells: cells.map((cell) => cell.replace(/^"(.*)"$/, "$1")), end };
  }

  for (let count = 0; position < text.length; count++) {
    if (count % BLOCKS_PER_PROGRESS === 0) onProgress?.(position / text.length);
    const blockEnd = lineEnd(position + BLOCK_CHARACTERS);
    const block = text.slice(position, blockEnd);
    // Where no space touches a quote, trimming each cell later does as `unpadded` would, and sooner.
    const isPadded = separator !== " " && !(block.includes('"') && SPACE_BY_QUOTE.test(block));
    const rows = block.includes(`\\"${separator}`) ? undefined : parse(parsers[0], block, isPadded);
    if (rows && (!block.includes('"') || rows.length === lineCount(block))) {
      for (const cells of rows) yield { line: line++, cells, isPadded };
      [position, width] = [blockEnd, rows[rows.length - 1].length];
    }
    while (position < blockEnd) {
      const { cells, end } = nextRow();
      yield { line, cells };
      line += lineCount(text.slice(position, end));
      [position, width] = [end, cells.length];
    }
  }
}

/** Makes a function that removes the spaces around cells, but none inside their quotes. @param {string} separator @returns {(text: string) => string} */
function unpadder(separator) {
  const [space, edge] = [`[^\\S\\n${separator}]`, `(?:^|$|[${separator}])`];
  // A quoted cell is matched whole and put back, so that the search never enters it.
  const inQuotes = `"(?:["\\\\]"|[^"])*"(?=${space}*${edge})`;
  const leading = `(?<=${edge})(?:${space}*(${inQuotes})|${space}+)`;
  const padding = new RegExp(`${leading}|(?<!${space})${space}+(?=${edge})`, "gm");
  if (separator !== " ") return (text) => text.replace(padding, "$1");
  return (text) => text.replace(SPARE_SPACES, "$1").replace(BRACKETED_TIME, '"$1"');
}

/** Whether lines, split with no regard to quotes, line up as a table's rows do. @param {string} lines @param {string} separator @param {number} width */
function areRows(lines, separator, width) {
  const rows = Array.from(lines.match(/.+/g) ?? [], (line) => line.split(separator));
  const alike = rows.filter((row) => row.length === Math.max(2, width));
  if (alike.length < Math.max(2, 0.9 * rows.length)) return false;
  // With no values to line up, go by the separator: prose has commas, but seldom tabs.
  const linesUp = (/** @type {number} */ i) =>
    alike.filter((row) => isValue(row[i])).length > alike.length / 2;
  const areWords = alike.flat().every((cell) => readCell(cell).kind === "text");
  return (separator === "\t" && areWords) || alike[0].some((_, i) => linesUp(i));
}

/** The last may have no line end. @param {string} text */
function lineCount(text) {
  return text.slice(0, -1).split("\n").length;
}
