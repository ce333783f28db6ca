/** An option as a flag that can be pasted into a shell. */
export function asFlag(name: string, value?: string): string {
  const flag = `--${name.replace(/[A-Z]/g, "-$&").toLowerCase()}`;
  if (value === undefined) return flag;
  // Without the equals sign, a value that starts with a dash would be taken for a flag.
  return `${flag}${value.startsWith("-") ? "=" : " "}${shellWord(value)}`;
}

/** Double quotes where they will do, since Windows knows no others. */
function shellWord(text: string): string {
  if (/^[\w.,+-]+$/.test(text)) return text;
  if (!/["$`\\!]/.test(text)) return `"${text}"`;
  return `'${text.replaceAll("'", "'\\''")}'`;
}
