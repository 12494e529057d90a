// What each of the pool's workers runs.
import { serve } from "./parallel/pool/serve.js";

serve();
