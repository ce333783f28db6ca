/** How long work says that it is alive. Only a program's terminal listens. */

/** Told what the work is at, and what share of that is done. */
export type ProgressListener = (stage: string, share?: number) => void;

let listener: ProgressListener | undefined;

/** Sends all later progress to `next`. */
export function watchProgress(next: ProgressListener): void {
  listener = next;
}

/** For an algorithm's outer loop. O(1). */
export function progress(stage: string, share?: number): void {
  listener?.(stage, share);
}
