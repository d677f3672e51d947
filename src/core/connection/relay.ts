import * as z from 'zod';

/** `installation.json`, in which a server tells about itself. A static host serves an empty one. */
export const Installation = z.object({
  /** How this copy is started. */
  command: z.string().optional(),
  relay: z.boolean().optional(),
  /** Given only to the server's own page. */
  relaySecret: z.string().optional(),
});
export type Installation = z.infer<typeof Installation>;
