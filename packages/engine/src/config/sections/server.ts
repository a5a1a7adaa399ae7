import { count, oneOf, table, text } from './parts.ts';

export const server = table({
  max_buffer_lines: count,
  socket_path: text,
  boundary_strategy: table({ method: oneOf('prompt_marker', 'timing_heuristic'), idle_threshold_ms: count }),
});
