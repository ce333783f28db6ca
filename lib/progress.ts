/**
 * Lets a long computation report how far it has come. There is one listener for
 * the whole process, so that no algorithm has to pass one along. A program sets it
 * if standard error is a terminal. The library never does.
 */

/** `stage` is a few words, such as "joining". `share` is from 0 to 1, if it is known. */
type ProgressListener = (stage: string, share?: number) => void;

let listener: ProgressListener | undefined;

/** Sends all later reports to `next`. */
export function watchProgress(next: ProgressListener): void {
  listener = next;
}

/** Reports to the listener, if there is one. It is meant for an outer loop. */
export function progress(stage: string, share?: number): void {
  listener?.(stage, share);
}
