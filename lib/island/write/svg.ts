/** Text and coordinates in SVG, for the map and the figures alike. */

/** Text as the content of an XML element. It must hold no control character. */
export function escaped(text: string): string {
  return text.toWellFormed().replace(/[\ufffe\uffff]/g, "\ufffd")
    .replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
}

/** In pixels. Fonts differ, so this errs on the wide side, most for capitals and other scripts. */
export function widthOf(text: string, size: number): number {
  const wide = text.match(/[^ -~]|[A-Zmw@%]/gu)?.length ?? 0;
  return size * (0.68 * [...text].length + 0.4 * wide);
}

/** A coordinate, to a tenth of a pixel. */
export function rounded(length: number): number {
  return Math.round(length * 10) / 10;
}
