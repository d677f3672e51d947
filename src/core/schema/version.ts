/**
 * Of `web.json` and of the browser's database. An older reader would take a value that it does not
 * know for damage and drop it, so it must refuse a newer version.
 */
export const FORMAT_VERSION = 2;
