/** Told now and then what long work is at, and what share of that is done. */
export type OnProgress = (stage: string, share?: number) => void;
