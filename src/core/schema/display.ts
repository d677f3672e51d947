import * as z from 'zod';

/** How Android shows an app. The page and the docs call these the conditions of a capture. */
export const DisplaySettings = z.object({
  dark: z.boolean(),
  /** The text size. 2 is 200%. */
  fontScale: z.number(),
  /** The display size, as the length of its shorter side. 0 is the size that the phone was made with. */
  widthDp: z.number(),
  landscape: z.boolean(),
  /** The app's own language, as a BCP 47 tag. Empty if it follows the phone's. */
  language: z.string(),
});
export type DisplaySettings = z.infer<typeof DisplaySettings>;
export type SettingName = keyof DisplaySettings;

/** Settings to switch to, within the limits in which a phone stays usable. */
export const DisplayChange = z
  .object({
    dark: z.boolean(),
    fontScale: z.number().min(0.5).max(3),
    widthDp: z
      .int()
      .max(1200)
      .refine((dp) => dp === 0 || dp >= 240, 'must be at least 240, or 0'),
    landscape: z.boolean(),
    language: z.string().regex(/^([a-z]{2,3}(-[a-z\d]{2,8}){0,3})?$/i, 'not a tag such as de-DE'),
  })
  .partial();
export type DisplayChange = z.infer<typeof DisplayChange>;
