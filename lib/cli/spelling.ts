/** An option as a flag that can be pasted into a shell. */
export function asFlag(name: string, value?: string): string {
  const flag = `--${name.replace(/[A-Z]/g, "-$&").toLowerCase()}`;
  if (value === undefined) return flag;
  return `${flag}${value.startsWith("-") ? "=" : " "}${shellWord(value)}`;
}

/** Double quotes where they will do, since Windows knows no others. */
function shellWord(text: string): string {
  if (/^[\w.,+-]+$/.test(text)) return text;
  if (!/["$`\\!]/.test(text)) return `"${text}"`;
  return `'${text.replaceAll("'", "'\\''")}'`;
}
