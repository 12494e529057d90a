// Usage: node scripts/install.js <folder>...
import { installMissing } from "./lib/install.js";

installMissing(...process.argv.slice(2));
