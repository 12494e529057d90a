// What each of the pool's workers runs.
import { SEARCH_MAPPINGS } from "./search/searching.js";
import { ROW_SELECTIONS } from "./select/selecting.js";
import { ROW_TOP_K } from "./select/top-k.js";
import { serve } from "./parallel/pool/serve.js";

serve([...SEARCH_MAPPINGS, ROW_SELECTIONS, ROW_TOP_K]);
