import { TYPES } from "../../js/core/dtype.js";
import { withWorkspace } from "../../js/core/workspace.js";

/**
 * The indices that selection samples in a row of this length.
 * @param {number} length
 */
export const sampledPlaces = (length) =>
  withWorkspace("sample", (workspace) => {
    const { kernels, arena } = workspace;
    const goal = kernels.br_rank_goal(arena, 0);
    const selection = kernels.br_begin_selection(
      arena,
      goal,
      TYPES.float64.storage,
      0,
      1,
      false,
      length,
      0,
      0,
    );
    const count = kernels.br_sample_rows(selection);
    const places = kernels.br_sample_places(arena, count, length) / 8;
    return workspace.doubles.slice(places, places + count);
  });
