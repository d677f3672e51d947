/** Without a source the image would show its alt text. */
const EMPTY_SVG = '<svg xmlns="http://www.w3.org/2000/svg"/>';

/** Shows a blob in an `<img>`. The last picture stays up until the next has loaded. */
export function showBlob(blob: Blob | undefined): (image: HTMLImageElement) => () => void {
  return (image) => {
    const url = URL.createObjectURL(blob ?? new Blob([EMPTY_SVG], { type: 'image/svg+xml' }));
    image.src = url;
    return () => {
      // Revoking at once would fail a load that is still under way.
      setTimeout(() => URL.revokeObjectURL(url), 1000);
    };
  };
}
