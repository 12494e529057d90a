import { measure } from "./measure.js";

const [name, settings] = process.argv.slice(2);
const timings = await measure(name, JSON.parse(settings));
console.log(JSON.stringify(timings));
