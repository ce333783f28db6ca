/** Text and coordinates in SVG, for the map and the figures alike. */

/** Text as the content of an XML element. It must hold no control character. */
export function escaped(text: string): string {
  return text.toWellFormed().replace(/[\ufffe\uffff]/g, "\ufffd")
    .replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
}

/**
 * Estimates the text's width in pixels. Fonts differ, so it errs on the wide
 * side: 0.68 of the font's size for each character, and 0.4 more for a wide one.
 */
export function widthOf(text: string, size: number): number {
  const wide = text.match(/[^ -~]|[A-Zmw@%]/gu)?.length ?? 0;
  return size * (0.68 * [...text].length + 0.4 * wide);
}

/** A coordinate, to a tenth of a pixel. */
export function rounded(length: number): number {
  return Math.round(length * 10) / 10;
}
