import * as xlsx from "@e965/xlsx";
import { BlobReader, ZipReader } from "@zip.js/zip.js/lib/zip-core.js";
import { max, range, sum } from "d3-array";
import { DAY, LIMITS, ReadError, checkSize, checkUnpacked, damaged, quoted } from "./dataset.js";
import { readGrid } from "./grid.js";
import { unmerge } from "./merges.js";
import { setting } from "./report.js";
import { EPOCH_SERIAL } from "./types.js";
import { converted } from "./units.js";

/** @import { CellObject } from "@e965/xlsx" */
/** @typedef {object} Archive A ZIP's files, as SheetJS holds them. */
/** @import { Report } from "./report.js" */
/** @import { Table } from "./table.js" */

/** From 1900, where Excel starts to count days, to 1904, where it may instead. */
const DAYS_TO_1904 = 1462;
const OPTIONS = { dense: true, cellNF: true, cellText: false, cellHTML: false, cellFormula: false };
/** The built-in formats for East Asian and Thai dates, which SheetJS reads as plain numbers. */
const ASIAN_DATE = /(<(?:\w+:)?xf [^>]*numFmtId=")(?:2[7-9]|3[0-6]|5[0-8]|7[1-7]|81)"/g;
/** The cell of a formula that has no result. One of type "str" has the empty string for one. */
const NO_RESULT = /<c(?![^<>]*"str")([^<>]*)><f[^<>]*>(?:[^<]*<\/f>)?(?:<v ?\/>|<v><\/v>)?<\/c>/g;

/** Reads one sheet of an Excel or OpenDocument workbook. @param {Blob} file @param {Report} report @returns {Promise<Table>} */
export async function read(file, report) {
  const archive = (await file.slice(0, 2).text()) === "PK" ? await unzip(file) : undefined;
  /** @type {xlsx.WorkBook} */
  const { SheetNames, Sheets, Workbook } = archive
    ? /** @type {any} */ (xlsx).parse_zip(archive, { ...OPTIONS })
    : xlsx.read(await file.arrayBuffer(), OPTIONS);
  /** @param {string} name @returns {(CellObject | undefined)[][]} */
  const rowsOf = (name) => Sheets[name]?.["!data"] ?? [];
  /** @param {string} name @returns {{ Hidden?: number, id?: string }} */
  const factsOf = (name) => Workbook?.Sheets?.[SheetNames.indexOf(name)] ?? {};
  const filled = SheetNames.filter((name) => rowsOf(name).length > 0);
  if (filled.length === 0) throw new ReadError("It is empty.");
  // A cover or a sheet of notes has no numbers.
  const shown = filled.filter((name) => !factsOf(name).Hidden);
  const tables = shown.filter((name) => rowsOf(name).some((row) => row.some((c) => c?.t === "n")));
  const question = tables.length > 1 ? `${tables.length} sheets hold numbers. Which is meant?` : "";
  const guess = tables[0] ?? filled[0];
  const sheet = report.offer(setting("sheet", "Sheet", filled), guess, question, tables);
  if (filled.length > 1) report.notes.push(`Read the sheet ${quoted(sheet)}.`);

  const firstDay = Workbook?.WBProps?.date1904 ? DAYS_TO_1904 : 0;
  // A sheet stores no cells after a row's last, so no row is too short or too long.
  const places = range(max(rowsOf(sheet), (cells) => cells?.length) ?? 0);
  checkSize(rowsOf(sheet).filter(Boolean).length, places.length);
  const rows = rowsOf(sheet).map((cells) => places.map((i) => cellValue(cells[i], firstDay)));
  unmerge(rows, Sheets[sheet]["!merges"] ?? []);
  const table = readGrid(rows.flatMap((cells, i) => ({ line: i + 1, cells })).values(), report);
  for (const field of table.fields) field.typed = "numbers";
  return { ...table, totalLines: archive && totalLines(archive, factsOf(sheet).id) };
}

/** SheetJS checks no checksums, and so would read a damaged file as other figures. @param {Blob} file */
async function unzip(file) {
  const fail = () => Promise.reject(damaged("it is cut off, or its checksums do not match"));
  const checks = { checkCrc32: true, checkLocalFilename: true, useWebWorkers: false };
  const entries = await new ZipReader(new BlobReader(file), checks).getEntries().catch(fail);
  if (!entries.some(({ filename }) => /^(?:xl\/|content\.xml$)/.test(filename))) {
    throw new ReadError("It is a ZIP archive, but not a workbook. Open a file from inside it.");
  }
  const size = sum(entries, (entry) => entry.uncompressedSize);
  checkUnpacked(size, LIMITS.workbookBytes);
  const archive = xlsx.CFB.utils.cfb_new();
  for (const entry of entries.filter((each) => !each.directory)) {
    const bytes = new Uint8Array(await entry.arrayBuffer().catch(fail));
    xlsx.CFB.utils.cfb_add(archive, entry.filename, bytes);
  }
  const asksToCalculate = /fullCalcOnLoad="(?:1|true)"/.test(textOf(archive, "xl/workbook.xml"));
  for (const path of entries.map(({ filename }) => filename).filter((it) => it.endsWith(".xml"))) {
    const written = textOf(archive, path);
    const xml = mended(written, asksToCalculate);
    if (xml !== written) xlsx.CFB.utils.cfb_add(archive, `/${path}`, new TextEncoder().encode(xml));
  }
  return archive;
}

/** Rewrites what SheetJS would misread or drop. @param {string} xml @param {boolean} asksToCalculate */
function mended(xml, asksToCalculate) {
  // XlsxWriter saves 0 for every formula, and leaves the true results to whatever opens the file.
  const hasOnlyZeros = asksToCalculate && !/<\/f><v>(?!0?<)/.test(xml);
  // Of two types on a cell, SheetJS takes the last.
  return (hasOnlyZeros ? xml.replaceAll("</f><v>0</v>", "</f>") : xml)
    .replace(NO_RESULT, '<c$1 t="str"><v>#Formula with no saved result</v></c>')
    .replace(ASIAN_DATE, (_, start) => `${start}14"`);
}

/** @param {Archive} archive @param {string} path */
function textOf(archive, path) {
  return new TextDecoder().decode(xlsx.CFB.find(archive, `/${path}`)?.content);
}

/** The totals rows of a sheet's tables, which SheetJS does not read. @param {Archive} archive @param {string} [id] */
function totalLines(archive, id) {
  const links = textOf(archive, "xl/_rels/workbook.xml.rels").split("<");
  const sheet = links.find((link) => link.includes(`"${id}"`))?.match(/[^/"]+\.xml/);
  const tables = textOf(archive, `xl/worksheets/_rels/${sheet}.rels`).match(/tables\/[^"]+/g) ?? [];
  return tables.flatMap((path) => {
    const tag = /<(?:\w+:)?table [^>]*totalsRowCount="1"[^>]*/.exec(textOf(archive, `xl/${path}`));
    return tag ? Number(/ ref="[^"]*?(\d+)"/.exec(tag[0])?.[1]) : [];
  });
}

/** A time or a percentage is a number with a format; it is spelled out, to be read as any other. @param {CellObject | undefined} cell @param {number} firstDay */
function cellValue(cell, firstDay) {
  if (cell?.t === "e") return xlsx.utils.format_cell(cell);
  if (typeof cell?.v === "string") return cell.v.trim() ? cell.v : null;
  const format = String(cell?.z ?? "General");
  if (typeof cell?.v !== "number" || format === "General") return cell?.v ?? null;
  const letters = format.replace(/"[^"]*"|[\\_*].|\[(?![hms]+\])[^\]]*\]/gi, "");
  // A fourth decimal keeps 1.234% from looking like thousands.
  if (letters.includes("%")) return `${converted(cell.v, 100)}%`.replace(/\.\d{3}(?=%)/, "$&0");
  if (!xlsx.SSF.is_date(format)) return cell.v;
  const milliseconds = Math.round(cell.v * DAY);
  const isDate = /[dyeg]|^[^hs]*$/i.test(letters.replace(/\[m+\]/i, "s"));
  const isClock = /^[^[]*h/i.test(letters) && cell.v >= 0 && (cell.v < 1 || cell.v >= 1000);
  if (!isDate && !isClock) return `${milliseconds} ms`;
  const time = new Date(milliseconds + (firstDay - EPOCH_SERIAL) * DAY).toJSON();
  return time?.slice(cell.v > 0 && cell.v < 1 ? 11 : isDate || cell.v ? 0 : 11, -1) ?? cell.v;
}
