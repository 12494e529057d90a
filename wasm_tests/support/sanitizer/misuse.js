// Calls a kernel within its buffer, past it, or with a misaligned pointer, to show what is reported.
import { PADDING } from "../../../js/generated/interface.js";
import { Workspace } from "../../../js/core/workspace.js";

const workspace = Workspace.open("misuse");
const [buffer] = [workspace.alloc(64), workspace.alloc(64)];
const end = buffer + 64 + PADDING;
const pointer = { none: end - 4, overRead: end }[process.argv[2]];
if (pointer) workspace.kernels.read_word(pointer);
else workspace.kernels.clear_word(buffer + 1);
