// Derives JavaScript's view of the kernels from src/binrank.h, so that it is stated only once.

/** @param {string} declaration A C parameter or return type. */
function javaScriptType(declaration) {
  if (declaration.includes("*")) return "number";
  if (/\bvoid\b/.test(declaration)) return "void";
  return /\bu?int64_t\b/.test(declaration) ? "bigint" : "number";
}

/**
 * @typedef {object} Export
 * @property {string} name
 * @property {string} signature
 * @property {boolean} isCore Whether every bundle has it.
 */

/**
 * @param {string} header
 * @returns {Export[]}
 */
export function readExports(header) {
  const prototypes = header.matchAll(/^API ([\w *]+[ *])(\w+)\(([^)]*)\);/gm);
  return [...prototypes].map(({ 1: result, 2: name, 3: list, index }) => {
    const parameters = (list === "void" ? [] : list.split(",")).map((parameter) => {
      const type = /^\s*bool\b/.test(parameter) ? "boolean" : javaScriptType(parameter);
      return `${parameter.match(/\w+$/)}: ${type}`;
    });
    const signature = `(${parameters.join(", ")}) => ${javaScriptType(result)}`;
    const isCore = header.startsWith("// ---- core", header.lastIndexOf("// ---- ", index));
    return { name, signature, isCore };
  });
}

/**
 * The text of a module with the header's constants and the kernels' types.
 * @param {string} header
 */
export function interfaceModule(header) {
  // `typedef enum role { ROLE_MASK = 4 }` becomes `ROLE = { mask: 4 }`.
  const enumerations = [...header.matchAll(/^typedef enum (\w+) \{([^}]*)/gm)].map(
    ([, name, body]) => {
      const members = body.matchAll(new RegExp(`${name.toUpperCase()}_(\\w+) = (\\d+)`, "g"));
      const fields = [...members].map(([, key, value]) => `  ${key.toLowerCase()}: ${value},\n`);
      return `export const ${name.toUpperCase()} = {\n${fields.join("")}};\n`;
    },
  );
  const properties = readExports(header)
    .filter(({ isCore }) => isCore)
    .map(({ name, signature }) => ` * @property {${signature}} ${name}\n`);
  const limits = [...(header.match(/enum limits \{[^}]*/)?.[0] ?? "").matchAll(/(\w+) = (\d+),/g)];
  return `${limits.map(([, name, value]) => `export const ${name} = ${value};\n`).join("")}
${enumerations.join("\n")}
/**\n * @typedef {object} Kernels\n${properties.join("")} */
`;
}
