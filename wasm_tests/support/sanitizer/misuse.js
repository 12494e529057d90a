// Calls a kernel within its buffer, past it, or with a misaligned pointer, to show what is reported.
import { PADDING } from "../../../js/generated/interface.js";
import { currentInstance } from "../../../js/core/instance.js";

const { kernels } = currentInstance("misuse");
const arena = kernels.br_open(kernels.br_new_call(), 0, 0);
const [buffer] = [kernels.br_alloc(arena, 64), kernels.br_alloc(arena, 64)];
const end = buffer + 64 + PADDING;
const pointer = { none: end - 4, overRead: end }[process.argv[2]];
if (pointer) kernels.read_word(pointer);
else kernels.clear_word(buffer + 1);
